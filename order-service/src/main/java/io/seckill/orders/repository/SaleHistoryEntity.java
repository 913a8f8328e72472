package io.seckill.orders.repository;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.hibernate.annotations.Immutable;
import org.jspecify.annotations.Nullable;

/** A lifecycle transition, stock move or rebuild of a sale. */
@Immutable
@Entity
@Table(name = "sale_history")
@SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
public class SaleHistoryEntity {
  public static final String REBUILT_ACTION = "rebuilt";

  @Id public long number;

  @Column(name = "sale")
  public String saleId;

  public long sequence;
  public Instant occurredAt;
  public String action;
  public @Nullable Instant endsAt;
  public @Nullable String moveId;
  public @Nullable String sku;
  public @Nullable Long units;
}
