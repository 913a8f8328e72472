package io.seckill.orders.feed;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import io.seckill.domain.shopper.ShopperChange;
import io.seckill.orders.jdbc.BulkSql;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;

@Singleton
class FeedFanoutCursorRepository
    implements PanacheRepositoryBase<FeedFanoutCursorEntity, FeedFanoutCursorEntity.Key> {
  private static final int MAX_DUE_CURSORS = 50;

  private final BulkSql sql;

  FeedFanoutCursorRepository(BulkSql sql) {
    this.sql = sql;
  }

  /** Returns due cursors that have shoppers left to notify, most recently due first. */
  List<FeedFanoutCursorEntity> findDueCursors() {
    return find(
"""
from FeedFanoutCursorEntity c
where c.dueAt <= instant and c.lastNotifiedId < (
  select max(r.number) from ShopperRecordEntity r where r.kind = c.kind and r.recordId = c.subject)
order by c.dueAt desc
""")
        .page(0, MAX_DUE_CURSORS)
        .list();
  }

  void deleteCursorsOfOtherSales(Collection<String> saleIds) {
    delete("saleId not in ?1", saleIds);
  }

  /**
   * Replaces the sale's cursors of {@code kind} with one for each of {@code subjects}. Existing
   * cursors keep their progress.
   */
  void replaceCursors(
      String saleId, ShopperChange.Kind kind, List<String> subjects, long dueAtMillis) {
    delete("saleId = ?1 and kind = ?2 and subject not in ?3", saleId, kind.toText(), subjects);
    sql.update(
"""
insert into feed_fanout_cursor (sale, kind, subject, due_at)
select ?, ?, unnest(?::text[]), from_epoch_millis(?)
on conflict (sale, kind, subject) do update set due_at = excluded.due_at
""",
        saleId,
        kind.toText(),
        subjects.toArray(String[]::new),
        dueAtMillis);
  }
}
