package io.seckill.inventory.processor;

import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.IngestPosition;
import io.seckill.domain.sale.SaleDefinition;
import io.seckill.domain.sale.SaleState;
import io.seckill.redis.keys.SaleKeys;
import io.seckill.redis.sale.SaleReader;
import io.seckill.redis.sale.SaleSnapshot;
import io.seckill.redis.topology.RedisTopology;
import io.seckill.runtime.concurrent.BackgroundLoop;
import io.seckill.runtime.concurrent.Futures;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Verifies before a commit that Redis has lost none of the sale's data, since an older state would
 * sell the same units again. Only the lock owner may call it.
 */
final class DataLossDetector {
  private static final Duration VERIFICATION_TTL = Duration.ofSeconds(1);

  private final ProcessorContext context;
  private final SaleKeys keys;
  private final SaleReader saleReader;
  private final SaleLock lock;
  private final FencedCommit commit;
  private long verifiedAtNanos = System.nanoTime() - VERIFICATION_TTL.toNanos();

  /** The last commit that Redis acknowledged to this process. */
  private Head acknowledgedHead = Head.NONE;

  DataLossDetector(ProcessorContext context, SaleKeys keys, SaleLock lock, FencedCommit commit) {
    this.lock = lock;
    this.context = context;
    this.keys = keys;
    this.saleReader = new SaleReader(context.redis(), keys.saleId());
    this.commit = commit;
  }

  boolean isRecentlyVerified() {
    return System.nanoTime() - verifiedAtNanos < VERIFICATION_TTL.toNanos();
  }

  void recordCommit(Head head) {
    acknowledgedHead = head;
  }

  /**
   * Returns the state in {@code snapshot}, or the rebuilt state if data was lost. Null for a new
   * sale.
   */
  @Nullable SaleState verifyOrRebuild(SaleSnapshot snapshot) {
    RedisTopology.ServerRun server = context.durabilityChecker().requireDurableServer(keys.head());
    commit.setRequiredReplicas(server.requiredReplicas());
    SaleState sale = snapshot.sale();
    boolean isDataLost =
        sale == null
            ? context.recoverySource().wasPrewarmed(keys.saleId())
            : sale.head().isMissingCommit(acknowledgedHead);
    // Skip the comparison with order-service while the Redis run_id equals the last verified one.
    if (isDataLost || !isVerifiedOn(server)) {
      List<RedisWriteBuilder.Write> writes =
          new ArrayList<>(
              List.of(RedisWriteBuilder.Write.of("SET", keys.verifiedRunId(), server.runId())));
      if (isDataLost || sale != null) {
        BackgroundLoop renewal = lock.startRenewal();
        try (renewal) {
          sale = compareWithIngestPosition(sale, isDataLost);
        }
        writes.add(buildOrderNumberSkip(sale.definition(), snapshot.nowMillis()));
      }
      commit.applyOrThrow(sale == null ? null : sale.head(), writes);
    }
    verifiedAtNanos = System.nanoTime();
    return sale;
  }

  private boolean isVerifiedOn(RedisTopology.ServerRun server) {
    return server.runId().equals(Futures.await(saleReader.readVerifiedRunId()));
  }

  private SaleState compareWithIngestPosition(@Nullable SaleState sale, boolean isDataLost) {
    IngestPosition position = context.recoverySource().getIngestPosition(keys.saleId());
    if (sale != null
        && !isDataLost
        && !position.forked()
        && !sale.head().isMissingCommit(position.head())) {
      return sale;
    }
    SaleState rebuiltState =
        new SaleRebuilder(context, keys, commit).rebuildSale(sale, position.head().epoch());
    acknowledgedHead = rebuiltState.head();
    return rebuiltState;
  }

  /**
   * The counter may have been rolled back together with unrecorded orders. No sale allocates 1,000
   * numbers per millisecond, so a minimum derived from {@code nowMillis} exceeds all of their
   * numbers.
   */
  private RedisWriteBuilder.Write buildOrderNumberSkip(SaleDefinition definition, long nowMillis) {
    long counter = Futures.await(saleReader.readOrderNumberCounter());
    long minOrderNumber = (Math.max(0, nowMillis - definition.startsAt()) + 1000) * 1000;
    return RedisWriteBuilder.Write.of(
        "SET", keys.orderNumberCounter(), Math.max(minOrderNumber, counter));
  }
}
