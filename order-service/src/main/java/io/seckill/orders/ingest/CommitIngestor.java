package io.seckill.orders.ingest;

import io.quarkus.runtime.StartupEvent;
import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.IngestPosition;
import io.seckill.orders.jdbc.Transactions;
import io.seckill.orders.repository.SaleCheckpoint;
import io.seckill.orders.repository.SaleRepository;
import io.seckill.runtime.concurrent.BackgroundLoops;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;

/** Stores commits from the outbox or from Kafka in Postgres. Thread-safe; its methods block. */
@Singleton
public final class CommitIngestor {
  private static final Duration GAP_POLL_INTERVAL = Duration.ofMillis(500);

  private final Transactions transactions;
  private final CommitSequencer sequencer;
  private final SaleRepository sales;
  private final DeadLetterRepository deadLetters;

  CommitIngestor(
      Transactions transactions,
      CommitSequencer sequencer,
      SaleRepository sales,
      DeadLetterRepository deadLetters) {
    this.transactions = transactions;
    this.sequencer = sequencer;
    this.sales = sales;
    this.deadLetters = deadLetters;
  }

  void startLoop(@Observes StartupEvent event, BackgroundLoops loops) {
    loops.start("parked-commit-retry", GAP_POLL_INTERVAL, this::retryAfterClosedGaps);
  }

  /** Stores every one of {@code entries} durably, so that the queue may remove them. Idempotent. */
  public void ingestEntries(String saleId, List<byte[]> entries) {
    List<QueuedCommit> parsedEntries =
        entries.stream().map(json -> QueuedCommit.parse(saleId, json)).toList();
    transactions.run(() -> sequencer.processEntries(saleId, parsedEntries));
  }

  /** Applies the sale's parked commits until a gap or a failure. */
  public void replayParkedCommits(String saleId) {
    boolean hasAdvanced = true;
    while (hasAdvanced) {
      hasAdvanced = retryParkedBatch(saleId);
    }
  }

  /** Returns the last commit that is applied or parked. */
  public IngestPosition getPosition(String saleId) {
    return transactions.callInSnapshot(
        () -> {
          SaleCheckpoint checkpoint = sales.getCheckpoint(saleId);
          return new IngestPosition(
              deadLetters.findLastReceivedHead(saleId, checkpoint.head()), checkpoint.forked());
        });
  }

  public boolean hasParkedCommits(String saleId) {
    return transactions.callInSnapshot(
        () -> {
          Head appliedHead = sales.getCheckpoint(saleId).head();
          return !deadLetters.findLastReceivedHead(saleId, appliedHead).equals(appliedHead);
        });
  }

  private boolean retryParkedBatch(String saleId) {
    return transactions.call(() -> sequencer.retryParkedBatch(saleId));
  }

  /**
   * Retries commits that waited for a predecessor. Only an operator or a rebuild replays a failed
   * commit.
   */
  private boolean retryAfterClosedGaps() {
    boolean hasAdvanced = false;
    for (String saleId : transactions.call(deadLetters::findSalesWithClosedGap)) {
      hasAdvanced |= retryParkedBatch(saleId);
    }
    return hasAdvanced;
  }
}
