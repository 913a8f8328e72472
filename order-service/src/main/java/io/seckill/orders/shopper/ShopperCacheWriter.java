package io.seckill.orders.shopper;

import io.seckill.domain.shopper.ShopperChange;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.shopper.ShopperRecordWriter;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.core.Future;
import jakarta.inject.Singleton;
import java.util.Collection;

/** Writes records that Postgres has to Redis. */
@Singleton
final class ShopperCacheWriter {
  private final ShopperRecordWriter recordWriter;

  ShopperCacheWriter(RedisClient redis) {
    this.recordWriter = new ShopperRecordWriter(redis);
  }

  /**
   * Sends one request for each change, since their keys are in different Cluster slots, and blocks
   * until all complete.
   */
  void writeChanges(Collection<ShopperChange> changes) {
    Futures.await(
        Future.all(
            changes.stream()
                .map(change -> recordWriter.writeChange(change, /* isPersisted= */ true))
                .toList()));
  }
}
