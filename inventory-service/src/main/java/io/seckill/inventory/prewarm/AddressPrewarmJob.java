package io.seckill.inventory.prewarm;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import io.quarkus.scheduler.Scheduled;
import io.seckill.inventory.client.OrderServiceApi;
import io.seckill.redis.sale.SaleIndexReader;
import io.seckill.runtime.concurrent.Futures;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.inject.Singleton;

/**
 * Has order-service load shoppers' addresses into Redis while any sale is live. It is separate from
 * {@link SalePrewarmService}, so that a sale can open while order-service is down.
 */
@Singleton
final class AddressPrewarmJob {
  private final SaleIndexReader saleIndex;
  private final OrderServiceApi orderService;

  AddressPrewarmJob(SaleIndexReader saleIndex, OrderServiceApi orderService) {
    this.saleIndex = saleIndex;
    this.orderService = orderService;
  }

  @Scheduled(identity = "address-prewarm", every = "5s", concurrentExecution = SKIP)
  @RunOnVirtualThread
  void prewarmAddresses() {
    if (!Futures.await(saleIndex.readLiveSaleIds()).isEmpty()) {
      orderService.prewarmAddresses();
    }
  }
}
