package io.seckill.orders.recovery;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Validation;
import io.seckill.orders.ingest.CommitIngestor;
import io.seckill.orders.ingest.DeadLetterEntity;
import io.seckill.orders.ingest.DeadLetterRepository;
import io.seckill.orders.jdbc.BulkSql;
import io.seckill.orders.jdbc.SqlColumns;
import io.seckill.orders.jdbc.Transactions;
import io.seckill.orders.repository.SaleRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** The operator's actions on parked commits. */
@Singleton
final class ParkedCommitService {
  private final Transactions transactions;
  private final BulkSql sql;
  private final SaleRepository sales;
  private final DeadLetterRepository deadLetters;
  private final CommitIngestor ingestor;

  ParkedCommitService(
      Transactions transactions,
      BulkSql sql,
      SaleRepository sales,
      DeadLetterRepository deadLetters,
      CommitIngestor ingestor) {
    this.transactions = transactions;
    this.sql = sql;
    this.sales = sales;
    this.deadLetters = deadLetters;
    this.ingestor = ingestor;
  }

  List<ParkedCommitSummary> listSummaries(String afterSaleId, int maxCount) {
    return querySummaries("sale > ?", afterSaleId, maxCount);
  }

  ParkedReplayResult replayParkedCommits(String saleId) {
    if (!transactions.call(() -> sales.hasSale(saleId))) {
      throw SaleRepository.createNotFoundException(saleId);
    }
    long initialSequence = getAppliedSequence(saleId);
    ingestor.replayParkedCommits(saleId);
    return new ParkedReplayResult(
        getAppliedSequence(saleId) - initialSequence, findSummary(saleId).orElse(null));
  }

  /**
   * Marks the commits as unrecovered. Redis then differs from Postgres, so the sale is marked as
   * forked, which triggers a rebuild.
   */
  void discardParkedCommits(String saleId) {
    if (!Validation.isId(saleId) || findSummary(saleId).isEmpty()) {
      throw ErrorCode.NOT_FOUND
          .withDetail("No event of sale " + saleId + " is parked")
          .toException();
    }
    transactions.run(
        () -> {
          sales.lockCheckpoint(saleId);
          deadLetters.discardParkedEntries(saleId);
          sales.setForked(saleId, true);
        });
  }

  private long getAppliedSequence(String saleId) {
    return transactions.call(() -> sales.getCheckpoint(saleId)).head().sequence();
  }

  private Optional<ParkedCommitSummary> findSummary(String saleId) {
    return querySummaries("sale = ?", saleId, 1).stream().findFirst();
  }

  private List<ParkedCommitSummary> querySummaries(
      String saleCondition, String saleId, int maxCount) {
    String query =
"""
select totals.*, sale.sequence, first.failure, first.order_ids
from (select sale, count(*) as commit_count, min(created_at) as parked_since,
             coalesce(sum(sequence - previous_sequence), 0) as event_count
      from dead_letter where status = 'parked' and %s
      group by sale order by sale limit ?) totals
join sale on sale.id = totals.sale,
lateral (select failure, order_ids from dead_letter
         where dead_letter.sale = totals.sale and dead_letter.status = 'parked'
         order by sequence, number limit 1) first
order by totals.sale
"""
            .formatted(saleCondition);
    return transactions.call(
        () ->
            sql.queryList(
                query,
                row ->
                    new ParkedCommitSummary(
                        row.getString("sale"),
                        row.getLong("sequence"),
                        row.getLong("commit_count"),
                        row.getLong("event_count"),
                        SqlColumns.readInstant(row, "parked_since"),
                        DeadLetterEntity.describeParkingReason(row.getString("failure")),
                        SqlColumns.readStrings(row, "order_ids")),
                saleId,
                maxCount));
  }
}
