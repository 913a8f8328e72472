package io.seckill.inventory.transfer;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import java.util.List;

/** A transfer of units from a product to a live sale. */
@Entity(name = "Transfer")
@SuppressWarnings("NullAway.Init") // Hibernate fills the fields.
public class StockTransferEntity extends PanacheEntityBase {
  public enum State {
    PENDING,
    APPLIED,
    /** The sale was sealed first, so settlement credited the units to the product. */
    RETURNED
  }

  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  public long number;

  public String saleId;

  /** The id by which the sale deduplicates the stock move. */
  public String moveId;

  public String sku;
  public long units;

  @Enumerated(EnumType.STRING)
  public State state;

  public static List<StockTransferEntity> listBySale(String saleId) {
    return list("saleId", saleId);
  }

  /** Retries all applied transfers after Redis lost data. The sale deduplicates them by move id. */
  public static void resetAppliedToPending(String saleId) {
    update("state = ?1 where saleId = ?2 and state = ?3", State.PENDING, saleId, State.APPLIED);
  }
}
