package io.seckill.orders.repository;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import io.seckill.domain.sale.StockReturns;
import io.seckill.orders.jdbc.BulkSql;
import jakarta.inject.Singleton;
import java.util.List;

@Singleton
public class PendingStockReturnRepository
    implements PanacheRepositoryBase<PendingStockReturnEntity, PendingStockReturnEntity.Key> {
  private static final int BATCH_SIZE = 500;

  private final BulkSql sql;

  PendingStockReturnRepository(BulkSql sql) {
    this.sql = sql;
  }

  public List<StockReturns.Entry> findNextBatch() {
    return findAll().page(0, BATCH_SIZE).list().stream()
        .map(
            entity ->
                new StockReturns.Entry(entity.returnId, entity.saleId, entity.sku, entity.units))
        .toList();
  }

  /** Uses plain SQL, since it runs in the ingest savepoint. */
  public void insertReturn(StockReturns.Entry entry) {
    sql.update(
        "insert into stock_return (sale, id, sku, units) values (?, ?, ?, ?)",
        entry.saleId(),
        entry.id(),
        entry.sku(),
        entry.units());
  }

  /** Idempotent, also if another instance deletes the same entries concurrently. */
  public void deleteReturns(List<StockReturns.Entry> entries) {
    for (StockReturns.Entry entry : entries) {
      delete("saleId = ?1 and returnId = ?2 and sku = ?3", entry.saleId(), entry.id(), entry.sku());
    }
  }
}
