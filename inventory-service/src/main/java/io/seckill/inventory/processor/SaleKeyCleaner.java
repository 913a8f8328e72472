package io.seckill.inventory.processor;

import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.SaleKeys;
import io.seckill.redis.sale.SaleReader;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.redis.client.Command;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;

/**
 * Deletes the Redis keys of a settled sale or a warm-up sale, without its lock. Thread-safe; it
 * blocks.
 */
@Singleton
public final class SaleKeyCleaner {
  private final RedisClient redis;

  SaleKeyCleaner(RedisClient redis) {
    this.redis = redis;
  }

  /** Idempotent. {@code skus} are the sale's items. */
  public void deleteKeys(String saleId, Collection<String> skus) {
    SaleKeys keys = new SaleKeys(saleId);
    new SaleReader(redis, saleId)
        .scanBuyerIds(
            shopperIds -> unlinkKeys(shopperIds.stream().map(keys::shopperOrderIds).toList()));
    unlinkKeys(keys.listAllKeys(skus));
  }

  private void unlinkKeys(List<String> keyNames) {
    Futures.await(
        redis.send(
            RedisClient.appendArguments(RedisClient.buildRequest(Command.UNLINK), keyNames)));
  }
}
