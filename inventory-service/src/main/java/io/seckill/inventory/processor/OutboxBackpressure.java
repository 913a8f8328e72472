package io.seckill.inventory.processor;

import static java.util.Objects.requireNonNullElse;

import io.seckill.domain.sale.SaleState;
import io.seckill.redis.sale.SaleReader;
import io.seckill.runtime.concurrent.Futures;
import org.jspecify.annotations.Nullable;

/**
 * Tracks how many of a sale's events are in its outbox. Only the command loop's thread may call it.
 */
final class OutboxBackpressure {
  private final SaleReader saleReader;
  private final long maxBacklog;

  /** The sequence number of the last event known to be removed from the outbox. */
  private long drainedSequence;

  OutboxBackpressure(SaleReader saleReader, long maxBacklog) {
    this.saleReader = saleReader;
    this.maxBacklog = maxBacklog;
  }

  void refreshDrainedSequence(@Nullable SaleState sale) {
    if (sale != null) {
      drainedSequence =
          requireNonNullElse(Futures.await(saleReader.readLastDrainedHead()), sale.head())
              .sequence();
    }
  }

  boolean isFull(@Nullable SaleState sale) {
    return sale != null && sale.head().sequence() - drainedSequence >= maxBacklog;
  }
}
