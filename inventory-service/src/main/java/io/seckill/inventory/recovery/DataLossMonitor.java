package io.seckill.inventory.recovery;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import io.quarkus.scheduler.Scheduled;
import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.IngestPosition;
import io.seckill.inventory.processor.RecoverySource;
import io.seckill.inventory.processor.SaleCommandRouter;
import io.seckill.inventory.sale.PerSaleTaskRunner;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.SaleKeys;
import io.seckill.redis.sale.SaleIndexReader;
import io.seckill.redis.sale.SaleReader;
import io.seckill.redis.topology.RedisTopology;
import io.seckill.runtime.concurrent.Futures;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.vertx.redis.client.Command;
import jakarta.inject.Singleton;
import java.util.List;

/**
 * Detects a Redis restart or rollback even while a sale has no requests, and makes its lock owner
 * verify and, if needed, rebuild it.
 */
@Singleton
final class DataLossMonitor {
  private final RedisClient redis;
  private final RedisTopology topology;
  private final SaleIndexReader saleIndex;
  private final SaleCommandRouter router;
  private final RecoverySource recoverySource;

  DataLossMonitor(
      RedisClient redis,
      RedisTopology topology,
      SaleIndexReader saleIndex,
      SaleCommandRouter router,
      RecoverySource recoverySource) {
    this.redis = redis;
    this.topology = topology;
    this.saleIndex = saleIndex;
    this.router = router;
    this.recoverySource = recoverySource;
  }

  @Scheduled(identity = "redis-restart-detection", every = "1s", concurrentExecution = SKIP)
  @RunOnVirtualThread
  void detectRestarts() {
    PerSaleTaskRunner.runForEachSale(Futures.await(saleIndex.readLiveSaleIds()), this::checkRunId);
  }

  /** Redis can be rolled back without a restart, for example by restoring its keys. */
  @Scheduled(identity = "redis-rollback-detection", every = "5s", concurrentExecution = SKIP)
  @RunOnVirtualThread
  void detectRollbacks() {
    PerSaleTaskRunner.runForEachSale(Futures.await(saleIndex.readLiveSaleIds()), this::checkHead);
  }

  private void checkRunId(String saleId) {
    String verifiedRunId = Futures.await(new SaleReader(redis, saleId).readVerifiedRunId());
    if (verifiedRunId == null
        || !verifiedRunId.equals(topology.getRunId(new SaleKeys(saleId).head()))) {
      // The lock owner verifies the sale even for an empty batch.
      router.executeBatch(saleId, List.of());
    }
  }

  private void checkHead(String saleId) {
    IngestPosition position = recoverySource.getIngestPosition(saleId);
    Head head = Futures.await(new SaleReader(redis, saleId).readHead());
    if (position.forked() || head == null || head.isMissingCommit(position.head())) {
      Futures.await(redis.send(Command.DEL, new SaleKeys(saleId).verifiedRunId()));
    }
  }
}
