package io.seckill.orders.recovery;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.SaleState;
import io.seckill.orders.ingest.CommitIngestor;
import io.seckill.orders.ingest.DeadLetterRepository;
import io.seckill.orders.jdbc.Transactions;
import io.seckill.orders.outbox.IngestBarrier;
import io.seckill.orders.outbox.IngestTimeouts;
import io.seckill.orders.repository.SaleCheckpoint;
import io.seckill.orders.repository.SaleHistoryEntity;
import io.seckill.orders.repository.SaleHistoryRepository;
import io.seckill.orders.repository.SaleRepository;
import io.seckill.orders.shopper.ShopperCacheRestorer;
import io.seckill.runtime.concurrent.Deadline;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.UUID;
import org.jboss.logging.Logger;

/** Prepares Postgres for the rebuild of a sale after Redis has lost data. */
@Singleton
final class SaleRebuildService {
  private static final Logger LOG = Logger.getLogger(SaleRebuildService.class);

  private final Transactions transactions;
  private final IngestBarrier barrier;
  private final CommitIngestor ingestor;
  private final ShopperCacheRestorer shopperCacheRestorer;
  private final SaleRepository sales;
  private final SaleHistoryRepository history;
  private final DeadLetterRepository deadLetters;
  private final SaleRestoreReader restoreReader;
  private final Clock clock;

  SaleRebuildService(
      Transactions transactions,
      IngestBarrier barrier,
      CommitIngestor ingestor,
      ShopperCacheRestorer shopperCacheRestorer,
      SaleRepository sales,
      SaleHistoryRepository history,
      DeadLetterRepository deadLetters,
      SaleRestoreReader restoreReader,
      Clock clock) {
    this.transactions = transactions;
    this.barrier = barrier;
    this.ingestor = ingestor;
    this.shopperCacheRestorer = shopperCacheRestorer;
    this.sales = sales;
    this.history = history;
    this.deadLetters = deadLetters;
    this.restoreReader = restoreReader;
    this.clock = clock;
  }

  /**
   * Ends {@code epoch} at the last commit that can be applied, and returns the state to restore.
   * Idempotent.
   */
  SaleState startRebuild(String saleId, long epoch) {
    if (!barrier.awaitQueueDrained(saleId, Deadline.after(IngestTimeouts.REQUIRED))) {
      throw IngestBarrier.createLagException(saleId);
    }
    ingestor.replayParkedCommits(saleId);
    shopperCacheRestorer.requestRestore();
    transactions.run(() -> endEpoch(saleId, epoch));
    return restoreReader.readState(saleId);
  }

  private void endEpoch(String saleId, long epoch) {
    SaleCheckpoint checkpoint = sales.lockCheckpoint(saleId);
    Head appliedHead = checkpoint.head();
    if (appliedHead.epoch() != epoch) {
      return;
    }
    if (deadLetters.hasFailedSuccessor(saleId, appliedHead)) {
      throw ErrorCode.UNAVAILABLE
          .withDetail(
              "The parked events of sale " + saleId + " must first be replayed or discarded")
          .toException();
    }
    // This also runs if no commit was applied: the sale then restarts, and parked commits would
    // overlap its new ones.
    deadLetters.discardParkedEntries(saleId);
    sales.setForked(saleId, false);
    if (checkpoint.hasEvents()) {
      LOG.warnf(
          "Sale %s is being rebuilt from Postgres at sequence %d", saleId, appliedHead.sequence());
      history.insertAction(
          saleId, appliedHead, clock.millis(), SaleHistoryEntity.REBUILT_ACTION, null);
      sales.advanceCheckpoint(
          saleId, new Head(epoch + 1, appliedHead.sequence(), UUID.randomUUID().toString()));
    }
  }
}
