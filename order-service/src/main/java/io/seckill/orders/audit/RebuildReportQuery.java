package io.seckill.orders.audit;

import io.seckill.domain.sale.AuditReport;
import io.seckill.orders.jdbc.BulkSql;
import io.seckill.orders.jdbc.SqlColumns;
import io.seckill.orders.repository.SaleHistoryEntity;
import jakarta.inject.Singleton;
import java.util.List;

/** Reports each rebuild of a sale, with the events and orders that it could not recover. */
@Singleton
final class RebuildReportQuery {
  private static final int MAX_ORDER_IDS = 1000;

  private final BulkSql sql;

  RebuildReportQuery(BulkSql sql) {
    this.sql = sql;
  }

  List<AuditReport.Rebuild> findRebuilds(String saleId) {
    return sql.queryList(
"""
with lost as (select epoch, previous_sequence, sequence, order_ids from dead_letter
              where sale = ? and status = 'unrecovered')
select occurred_at, epoch, sequence,
       (select coalesce(sum(lost.sequence - previous_sequence), 0) from lost
        where epoch = rebuild.epoch) as event_count,
       array(select distinct unnest(order_ids) from lost
             where epoch = rebuild.epoch order by 1 limit ?) as order_ids
from sale_history rebuild where sale = ? and action = ? order by number
""",
        row -> {
          long sequence = row.getLong("sequence");
          long eventCount = row.getLong("event_count");
          return new AuditReport.Rebuild(
              SqlColumns.readInstant(row, "occurred_at"),
              row.getLong("epoch"),
              sequence,
              eventCount,
              SqlColumns.readStrings(row, "order_ids"),
              formatSummary(sequence, eventCount));
        },
        saleId,
        MAX_ORDER_IDS,
        saleId,
        SaleHistoryEntity.REBUILT_ACTION);
  }

  private static String formatSummary(long sequence, long unrecoveredEventCount) {
    return "The engine lost data, and the sale was rebuilt from Postgres as it stood after event "
        + sequence
        + ". "
        + (unrecoveredEventCount == 0
            ? "No later event reached Postgres. "
            : "Later events that reached Postgres and could not be applied: "
                + unrecoveredEventCount
                + ". ")
        + "Orders and payments that were still only in the engine's outbox are lost, and cannot be listed.";
  }
}
