package io.seckill.orders.webhook;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An entry of the delivery log. */
@Entity
@Table(name = "webhook_delivery")
@SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
public class WebhookDeliveryEntity {
  /** Unique across endpoints, but only indexed together with {@code endpointId}. */
  @Id public long number;

  @Column(name = "endpoint")
  public String endpointId;

  public String type;

  @Column(name = "subject")
  public String subjectId;

  public Instant occurredAt;
  public String state;
  public int failureCount;
  public @Nullable Instant nextAttemptAt;

  @Column(name = "attempts", updatable = false)
  public String attemptsJson;
}
