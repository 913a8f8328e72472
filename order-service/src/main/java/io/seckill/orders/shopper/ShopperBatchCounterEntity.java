package io.seckill.orders.shopper;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** The single row that counts the batches read from the shopper outbox. */
@Entity
@Table(name = "shopper_outbox")
@SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
public class ShopperBatchCounterEntity {
  @Id public int id;
  public long batchCount;
}
