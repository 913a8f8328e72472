package io.seckill.orders.repository;

import io.seckill.domain.sale.Stock;
import io.seckill.orders.jdbc.SqlColumns;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Table;
import org.hibernate.annotations.Immutable;

/** The unit counts of one item of a sale. Triggers maintain {@code held} and {@code sold}. */
@Immutable
@IdClass(ItemCountsEntity.Key.class)
@Entity
@Table(name = "item")
@SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
public class ItemCountsEntity {
  public record Key(String saleId, String sku) {}

  @Id
  @Column(name = "sale")
  public String saleId;

  @Id public String sku;
  public long total;
  public long held;
  public long sold;

  @Column(name = "reported_stock")
  public String reportedStockJson;

  /** Returns the counts that Redis reported with the last applied commit. */
  Stock toReportedStock() {
    return SqlColumns.parseJson(reportedStockJson, Stock.class);
  }

  /** Returns the counts that Postgres derives from the order rows. */
  Stock toCountedStock() {
    Stock reportedStock = toReportedStock();
    return new Stock(
        total,
        total - held - sold,
        held,
        sold,
        reportedStock.waitlistSize(),
        reportedStock.offerCursor());
  }
}
