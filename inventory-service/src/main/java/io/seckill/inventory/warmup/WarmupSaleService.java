package io.seckill.inventory.warmup;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import io.quarkus.scheduler.Scheduled;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.sale.ProductDetails;
import io.seckill.domain.sale.SaleDefinition;
import io.seckill.domain.sale.WarmupSale;
import io.seckill.inventory.prewarm.ProductDetailsCache;
import io.seckill.inventory.processor.SaleCommandRouter;
import io.seckill.inventory.processor.SaleKeyCleaner;
import io.seckill.redis.client.RedisClient;
import io.seckill.runtime.concurrent.Futures;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.vertx.redis.client.Command;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * Manages warm-up sales. They are never listed as live, so their events never reach order-service,
 * Postgres or a webhook.
 */
@Singleton
final class WarmupSaleService {
  /** Sorted set: warm-up sale id to the time after which it counts as abandoned. */
  private static final String EXPIRY_INDEX_KEY = "sales:rehearsals";

  private static final Duration SALE_TTL = Duration.ofMinutes(1);
  private static final String DISPLAY_NAME = "Warm-up";

  private final RedisClient redis;
  private final SaleCommandRouter router;
  private final SaleKeyCleaner keyCleaner;
  private final ProductDetailsCache detailsCache;
  private final Clock clock;

  WarmupSaleService(
      RedisClient redis,
      SaleCommandRouter router,
      SaleKeyCleaner keyCleaner,
      ProductDetailsCache detailsCache,
      Clock clock) {
    this.redis = redis;
    this.router = router;
    this.keyCleaner = keyCleaner;
    this.detailsCache = detailsCache;
    this.clock = clock;
  }

  void createSale(String saleId, WarmupSale warmupSale) {
    Futures.await(
        redis.send(Command.ZADD, EXPIRY_INDEX_KEY, clock.millis() + SALE_TTL.toMillis(), saleId));
    var items = Map.of(WarmupSale.SKU, new SaleDefinition.Item(DISPLAY_NAME, 9900, 1));
    var definition =
        new SaleDefinition(
            saleId,
            DISPLAY_NAME,
            "EUR",
            0,
            Long.MAX_VALUE / 2,
            warmupSale.payment(),
            600,
            30,
            false,
            null,
            items);
    detailsCache.writeDetails(
        saleId, Map.of(WarmupSale.SKU, new ProductDetails(DISPLAY_NAME, null, null, null, null)));
    router.executeCommand(
        saleId, new SaleCommand.Prewarm(definition, Map.of(WarmupSale.SKU, warmupSale.units()), 0));
    router.executeCommand(
        saleId, new SaleCommand.ChangeLifecycle(SaleCommand.LifecycleAction.ARM, null));
  }

  void deleteSale(String saleId) {
    keyCleaner.deleteKeys(saleId, List.of(WarmupSale.SKU));
    Futures.await(redis.send(Command.ZREM, EXPIRY_INDEX_KEY, saleId));
  }

  @Scheduled(identity = "warmup-sale-cleanup", every = "10s", concurrentExecution = SKIP)
  @RunOnVirtualThread
  void deleteAbandonedSales() {
    RedisClient.toStrings(
            Futures.await(
                redis.send(Command.ZRANGE, EXPIRY_INDEX_KEY, "-inf", clock.millis(), "BYSCORE")))
        .stream()
        .filter(WarmupSale::isWarmupId)
        .forEach(this::deleteSale);
  }
}
