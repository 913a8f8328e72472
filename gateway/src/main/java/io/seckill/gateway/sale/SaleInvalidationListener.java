package io.seckill.gateway.sale;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.seckill.gateway.redis.RedisSubscription;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.SaleKeys;
import io.vertx.core.Vertx;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/**
 * Invalidates a sale's cached state on a pub/sub message that its rejections may be stale. If the
 * connection stalls undetected, each snapshot still expires after half a second.
 */
@Singleton
final class SaleInvalidationListener {
  private final RedisSubscription subscription;

  SaleInvalidationListener(Vertx vertx, RedisClient redis, SaleRegistry sales) {
    subscription =
        new RedisSubscription(
            vertx,
            redis,
            SaleKeys.INVALIDATION_CHANNEL,
            saleId -> sales.invalidateSale(saleId.toString()),
            sales::setSubscribed);
  }

  void openSubscription(@Observes StartupEvent event) {
    subscription.open();
  }

  void closeSubscription(@Observes ShutdownEvent event) {
    subscription.close();
  }
}
