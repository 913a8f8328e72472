package io.seckill.orders.repository;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Table;

/** Units that inventory-service has not yet credited to their product. */
@IdClass(PendingStockReturnEntity.Key.class)
@Entity
@Table(name = "stock_return")
@SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
public class PendingStockReturnEntity {
  public record Key(String saleId, String returnId, String sku) {}

  @Id
  @Column(name = "sale")
  public String saleId;

  @Id
  @Column(name = "id")
  public String returnId;

  @Id public String sku;
  public long units;
}
