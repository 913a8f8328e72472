package io.seckill.inventory.recovery;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.runtime.StartupEvent;
import io.seckill.inventory.sale.InventorySaleEntity;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.SaleKeys;
import io.seckill.redis.sale.SaleIndexReader;
import io.seckill.runtime.concurrent.BackgroundLoops;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.redis.client.Command;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Repairs the Redis lists of live and settled sales from Postgres. */
@Singleton
final class SaleIndexRepairJob {
  private static final Duration INTERVAL = Duration.ofMillis(500);

  private final RedisClient redis;
  private final SaleIndexReader saleIndex;

  SaleIndexRepairJob(RedisClient redis, SaleIndexReader saleIndex) {
    this.redis = redis;
    this.saleIndex = saleIndex;
  }

  void startLoop(@Observes StartupEvent event, BackgroundLoops loops) {
    loops.start("sale-index-repair", INTERVAL, this::repairIndex);
  }

  private boolean repairIndex() {
    Set<String> liveSaleIds = Futures.await(saleIndex.readLiveSaleIds());
    for (String saleId : InventorySaleEntity.listIds(InventorySaleEntity.Progress.WARMED)) {
      if (!liveSaleIds.contains(saleId)) {
        Futures.await(redis.send(Command.SADD, SaleKeys.LIVE_SALES, saleId));
      }
    }
    if (rescheduleReleases(liveSaleIds) == 0) {
      Futures.await(redis.send(Command.SET, SaleKeys.SALE_LISTS_VERIFIED, 1, "NX"));
    }
    return false;
  }

  /**
   * Resets to {@code SETTLED} each released sale that Redis lists as live or does not list as
   * settled, so that settlement releases it again. Returns their count.
   */
  private int rescheduleReleases(Set<String> liveSaleIds) {
    long releasedCount =
        QuarkusTransaction.requiringNew()
            .call(
                () -> InventorySaleEntity.count("progress", InventorySaleEntity.Progress.RELEASED));
    List<String> candidateIds = new ArrayList<>(liveSaleIds);
    if (Futures.await(saleIndex.countSettledSales()) < releasedCount) {
      List<String> missingIds =
          new ArrayList<>(InventorySaleEntity.listIds(InventorySaleEntity.Progress.RELEASED));
      missingIds.removeAll(Futures.await(saleIndex.readSettledSaleIds()));
      candidateIds.addAll(missingIds);
    }
    return candidateIds.isEmpty()
        ? 0
        : QuarkusTransaction.requiringNew()
            .call(
                () ->
                    InventorySaleEntity.update(
                        "progress = ?1 where progress = ?2 and id in ?3",
                        InventorySaleEntity.Progress.SETTLED,
                        InventorySaleEntity.Progress.RELEASED,
                        candidateIds));
  }
}
