package io.seckill.orders.repository;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import io.seckill.domain.json.Json;
import io.seckill.domain.sale.Stock;
import io.seckill.orders.jdbc.BulkSql;
import io.seckill.orders.jdbc.SqlColumns;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

@Singleton
public class ItemCountsRepository
    implements PanacheRepositoryBase<ItemCountsEntity, ItemCountsEntity.Key> {
  private final BulkSql sql;

  ItemCountsRepository(BulkSql sql) {
    this.sql = sql;
  }

  /** Returns, by SKU, the counts that Redis had at the sale's checkpoint. */
  public Map<String, Stock> findReportedStock(String saleId) {
    return findStock(saleId, ItemCountsEntity::toReportedStock);
  }

  /**
   * Stores {@code stock} and runs {@code writeOrders}. A total is raised before the orders are
   * written and lowered afterwards, so that only a real oversell violates {@code never_oversold}.
   */
  public void updateStock(String saleId, Map<String, Stock> stock, Runnable writeOrders) {
    String[] skus = stock.keySet().toArray(String[]::new);
    long[] totals = SqlColumns.toLongArray(stock.values(), Stock::total);
    sql.update(
"""
insert into item (sale, sku, total, reported_stock)
select ?, * from unnest(?::text[], ?::bigint[], ?::text[]::json[])
on conflict (sale, sku) do update
set total = greatest(item.total, excluded.total), reported_stock = excluded.reported_stock
""",
        saleId,
        skus,
        totals,
        SqlColumns.toTextArray(stock.values(), Json::toText));
    writeOrders.run();
    sql.update(
"""
update item set total = new.total from unnest(?::text[], ?::bigint[]) new (sku, total)
where item.sale = ? and item.sku = new.sku and item.total <> new.total
""",
        skus,
        totals,
        saleId);
  }

  Map<String, Stock> findCountedStock(String saleId) {
    return findStock(saleId, ItemCountsEntity::toCountedStock);
  }

  private Map<String, Stock> findStock(String saleId, Function<ItemCountsEntity, Stock> toStock) {
    Map<String, Stock> stock = new HashMap<>();
    list("saleId", saleId).forEach(item -> stock.put(item.sku, toStock.apply(item)));
    return stock;
  }
}
