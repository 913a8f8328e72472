package io.seckill.inventory.settlement;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.seckill.domain.json.Json;
import io.seckill.domain.sale.SalePage;
import io.seckill.domain.sale.SalePhase;
import io.seckill.domain.sale.SaleState;
import io.seckill.inventory.prewarm.ProductDetailsCache;
import io.seckill.inventory.processor.SaleKeyCleaner;
import io.seckill.inventory.sale.InventorySaleEntity;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.SaleKeys;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.redis.client.Command;
import jakarta.inject.Singleton;

/** Replaces the Redis keys of a settled sale with its final page. */
@Singleton
final class SettledSaleReleaser {
  private final RedisClient redis;
  private final SaleKeyCleaner keyCleaner;

  SettledSaleReleaser(RedisClient redis, SaleKeyCleaner keyCleaner) {
    this.redis = redis;
    this.keyCleaner = keyCleaner;
  }

  void releaseSale(String saleId) {
    SaleState sale = InventorySaleEntity.readLatestRow(saleId).parseState();
    SalePage page =
        SalePage.of(
            sale,
            SalePhase.SETTLED,
            QuarkusTransaction.requiringNew()
                .call(() -> ProductDetailsCache.loadDetails(sale.definition())));
    // Write the page first: a sale with neither page nor keys is treated as lost.
    Futures.await(redis.send(Command.HSET, SaleKeys.SETTLED_SALES, saleId, Json.toBytes(page)));
    Futures.await(redis.send(Command.SREM, SaleKeys.LIVE_SALES, saleId));
    redis.publishInvalidation(saleId);
    keyCleaner.deleteKeys(saleId, sale.definition().items().keySet());
    InventorySaleEntity.runWithRowLock(
        saleId, entity -> entity.progress = InventorySaleEntity.Progress.RELEASED);
  }
}
