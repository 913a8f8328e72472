package io.seckill.orders.repository;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Table;

/** The owner of a raffle entry. */
@IdClass(RaffleEntrantEntity.Key.class)
@Entity
@Table(name = "raffle_entrant")
@SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
public class RaffleEntrantEntity {
  public record Key(String shopperId, String saleId) {}

  @Id
  @Column(name = "shopper")
  public String shopperId;

  @Id
  @Column(name = "sale")
  public String saleId;

  public long entryNumber;
}
