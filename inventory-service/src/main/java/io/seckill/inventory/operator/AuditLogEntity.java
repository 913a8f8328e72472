package io.seckill.inventory.operator;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import io.seckill.domain.admin.AuditLogEntry;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** The Postgres row of an {@link AuditLogEntry}. */
@Entity(name = "AuditLog")
@SuppressWarnings("NullAway.Init") // Hibernate fills the fields.
public class AuditLogEntity extends PanacheEntityBase {
  @Id public String id;

  /** JSON of the entry. */
  public String entry;
}
