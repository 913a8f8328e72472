package io.seckill.orders.kafka;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The single row that identifies this installation and the Kafka topic that it last used. */
@Entity
@Table(name = "installation")
@SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
public class InstallationEntity {
  @Id public String id;
  public @Nullable String kafkaBrokers;
  public @Nullable String kafkaTopic;
  public @Nullable Instant kafkaUsedAt;
}
