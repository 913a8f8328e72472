package io.seckill.gateway.monitoring;

import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.SaleState;
import io.seckill.gateway.client.OrderServiceClient;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.sale.SaleReader;
import io.seckill.runtime.concurrent.Futures;
import jakarta.inject.Singleton;
import java.util.concurrent.TimeUnit;

/** Counts the events of a sale that Postgres has not applied yet. Thread-safe. */
@Singleton
final class IngestBacklogReader {
  /**
   * {@code orderServiceAvailable} is false if order-service or its Postgres did not respond in
   * time.
   */
  record Backlog(long eventCount, boolean orderServiceAvailable) {}

  /** Not the client's timeout, which would also mark the instance as failed. */
  private static final long TIMEOUT_MILLIS = 1500;

  private final RedisClient redis;
  private final OrderServiceClient orderService;

  IngestBacklogReader(RedisClient redis, OrderServiceClient orderService) {
    this.redis = redis;
    this.orderService = orderService;
  }

  /** Blocks. Without order-service, it counts only the outbox and misses the events in Kafka. */
  Backlog readBacklog(SaleState sale) {
    String saleId = sale.definition().id();
    Head appliedHead =
        Futures.await(
            Futures.runOnVirtualThread(() -> orderService.getAppliedHead(saleId))
                .timeout(TIMEOUT_MILLIS, TimeUnit.MILLISECONDS)
                .otherwiseEmpty());
    if (appliedHead != null) {
      return new Backlog(countEventsAfter(sale, appliedHead), true);
    }
    Head drainedHead = Futures.await(new SaleReader(redis, saleId).readLastDrainedHead());
    return new Backlog(drainedHead == null ? 0 : countEventsAfter(sale, drainedHead), false);
  }

  private static long countEventsAfter(SaleState sale, Head head) {
    return Math.max(0, sale.head().sequence() - head.sequence());
  }
}
