package io.seckill.inventory.operator;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A person or script with an admin API key. Revoked operators are kept for the audit log. */
@Entity(name = "Operator")
@SuppressWarnings("NullAway.Init") // Hibernate fills the fields.
public class OperatorEntity extends PanacheEntityBase {
  @Id public String id;
  public String name;
  public String keyDigest;
  public Instant createdAt;
  public @Nullable Instant revokedAt;
}
