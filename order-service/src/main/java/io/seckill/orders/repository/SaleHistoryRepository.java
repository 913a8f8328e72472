package io.seckill.orders.repository;

import static java.util.Objects.requireNonNull;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import io.seckill.domain.error.Validation;
import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.sale.Head;
import io.seckill.orders.jdbc.BulkSql;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The history of each sale. Inserts use plain SQL, since they run in the ingest savepoint. */
@Singleton
public class SaleHistoryRepository implements PanacheRepositoryBase<SaleHistoryEntity, Long> {
  private final BulkSql sql;

  SaleHistoryRepository(BulkSql sql) {
    this.sql = sql;
  }

  public boolean hasEntries(String saleId) {
    return Validation.isId(saleId) && count("saleId", saleId) > 0;
  }

  public List<SaleHistoryEntity> findEntriesAfter(String saleId, long afterNumber, int maxCount) {
    return find("saleId = ?1 and number > ?2 order by number", saleId, afterNumber)
        .page(0, maxCount)
        .list();
  }

  public List<SaleEvent.StockMoved> findStockMovesIn(String saleId, SequenceRange range) {
    return list(
            "saleId = ?1 and moveId is not null and sequence > ?2 and sequence <= ?3",
            saleId,
            range.afterSequence(),
            range.lastSequence())
        .stream()
        .map(
            entry ->
                new SaleEvent.StockMoved(
                    requireNonNull(entry.moveId),
                    requireNonNull(entry.sku),
                    requireNonNull(entry.units)))
        .toList();
  }

  /** {@code position} has the epoch and sequence number of the action's event. */
  public void insertAction(
      String saleId,
      Head position,
      long occurredAtMillis,
      String action,
      @Nullable Long endsAtMillis) {
    sql.update(
"""
insert into sale_history (sale, epoch, sequence, occurred_at, action, ends_at)
values (?, ?, ?, from_epoch_millis(?), ?, from_epoch_millis(?::bigint))
""",
        saleId,
        position.epoch(),
        position.sequence(),
        occurredAtMillis,
        action,
        endsAtMillis);
  }

  public void insertStockMove(
      String saleId, Head position, long occurredAtMillis, SaleEvent.StockMoved move) {
    sql.update(
"""
insert into sale_history (sale, epoch, sequence, occurred_at, action, move_id, sku, units)
values (?, ?, ?, from_epoch_millis(?), ?, ?, ?, ?)
""",
        saleId,
        position.epoch(),
        position.sequence(),
        occurredAtMillis,
        SaleEvent.Transition.STOCK_MOVED.toText(),
        move.id(),
        move.sku(),
        move.units());
  }
}
