package io.seckill.inventory.processor;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.Metrics;
import io.micrometer.core.instrument.Timer;
import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.WarmupSale;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Records the batch metrics of one sale, except a warm-up sale. Only the command loop's thread may
 * call it.
 */
final class BatchMetrics {
  private static final DistributionSummary BATCH_SIZES =
      DistributionSummary.builder("seckill.batch.commands")
          .description("Commands decided in one commit")
          .serviceLevelObjectives(1, 4, 16, 64, 256, 1024)
          .register(Metrics.globalRegistry);
  private static final Timer BATCH_DURATIONS =
      Timer.builder("seckill.batch")
          .description("Time from dequeuing a batch to its durable commit")
          .serviceLevelObjectives(
              LongStream.of(1, 2, 5, 10, 25, 50, 100, 250, 1000, 3000)
                  .mapToObj(Duration::ofMillis)
                  .toArray(Duration[]::new))
          .register(Metrics.globalRegistry);
  private static final Counter LOCK_HANDOVERS =
      Counter.builder("seckill.lock.handovers")
          .description("Commits by this instance that followed a commit by another lock owner")
          .register(Metrics.globalRegistry);

  private final boolean enabled;
  private @Nullable Head lastCommittedHead;

  BatchMetrics(String saleId) {
    this.enabled = !WarmupSale.isWarmupId(saleId);
  }

  /** {@code previousHead} is null for a sale's first commit. */
  void recordCommit(@Nullable Head previousHead, Head newHead, int commandCount, long startNanos) {
    if (enabled) {
      BATCH_DURATIONS.record(System.nanoTime() - startNanos, TimeUnit.NANOSECONDS);
      BATCH_SIZES.record(commandCount);
      if (previousHead != null && !previousHead.equals(lastCommittedHead)) {
        LOCK_HANDOVERS.increment();
      }
      lastCommittedHead = newHead;
    }
  }
}
