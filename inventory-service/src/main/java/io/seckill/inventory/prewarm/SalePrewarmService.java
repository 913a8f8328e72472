package io.seckill.inventory.prewarm;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import io.quarkus.scheduler.Scheduled;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.sale.SaleState;
import io.seckill.domain.sale.SaleStatus;
import io.seckill.inventory.processor.SaleCommandRouter;
import io.seckill.inventory.sale.InventorySaleEntity;
import io.seckill.inventory.sale.ObservedSale;
import io.seckill.inventory.sale.PerSaleTaskRunner;
import io.seckill.inventory.sale.SaleStateReader;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.SaleKeys;
import io.seckill.runtime.concurrent.Futures;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.vertx.redis.client.Command;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes a sale to Redis in stage {@code CLOSED}, marks it {@code WARMED} in Postgres, and then
 * arms it. A sale that was never marked therefore has no orders. Each step is idempotent.
 */
@Singleton
public final class SalePrewarmService {
  private final RedisClient redis;
  private final SaleCommandRouter router;
  private final SaleStateReader stateReader;
  private final ProductDetailsCache detailsCache;
  private final Clock clock;

  SalePrewarmService(
      RedisClient redis,
      SaleCommandRouter router,
      SaleStateReader stateReader,
      ProductDetailsCache detailsCache,
      Clock clock) {
    this.redis = redis;
    this.router = router;
    this.stateReader = stateReader;
    this.detailsCache = detailsCache;
    this.clock = clock;
  }

  /** Runs the remaining steps, and blocks until they are done. */
  public void prewarmSale(String saleId) {
    InventorySaleEntity.runWithRowLock(saleId, this::writePlan);
    InventorySaleEntity.runWithRowLock(saleId, this::armSale);
  }

  @Scheduled(identity = "sale-prewarm", every = "1s", concurrentExecution = SKIP)
  @RunOnVirtualThread
  void resumeInterruptedPrewarms() {
    List<String> unfinishedSaleIds =
        new ArrayList<>(InventorySaleEntity.listIds(InventorySaleEntity.Progress.CREATED));
    PerSaleTaskRunner.runForEachSale(
        InventorySaleEntity.listIds(InventorySaleEntity.Progress.WARMED),
        saleId -> {
          if (findStatusIfClosed(saleId) != null) {
            unfinishedSaleIds.add(saleId);
          }
        });
    PerSaleTaskRunner.runForEachSale(unfinishedSaleIds, this::prewarmSale);
  }

  private void writePlan(InventorySaleEntity entity) {
    ObservedSale sale = stateReader.findSaleInRedis(entity.id);
    boolean needsWrite =
        sale == null
            ? entity.progress == InventorySaleEntity.Progress.CREATED
            : !entity.isSettled() && entity.isNewerThan(sale.state().status());
    if (!needsWrite) {
      return;
    }
    SaleState plan = entity.parseState();
    Map<String, Long> totals = new HashMap<>();
    plan.stock().forEach((sku, stock) -> totals.put(sku, stock.total()));
    long revision = sale == null ? 0 : sale.state().status().revision();
    detailsCache.writeDetails(entity.id, ProductDetailsCache.loadDetails(plan.definition()));
    router.executeCommand(entity.id, new SaleCommand.Prewarm(plan.definition(), totals, revision));
    Futures.await(redis.send(Command.SADD, SaleKeys.LIVE_SALES, entity.id));
    if (revision == 0 && entity.planRevision > 0) {
      entity.restartedAt = clock.instant();
    }
    entity.progress = InventorySaleEntity.Progress.WARMED;
    entity.planRevision = revision + 1;
  }

  private void armSale(InventorySaleEntity entity) {
    SaleStatus closedStatus =
        entity.progress == InventorySaleEntity.Progress.WARMED
            ? findStatusIfClosed(entity.id)
            : null;
    if (closedStatus != null && !entity.isNewerThan(closedStatus)) {
      router.executeCommand(
          entity.id,
          new SaleCommand.ChangeLifecycle(
              SaleCommand.LifecycleAction.ARM, closedStatus.revision()));
    }
  }

  private @Nullable SaleStatus findStatusIfClosed(String saleId) {
    ObservedSale sale = stateReader.findSaleInRedis(saleId);
    return sale != null && sale.state().status().stage() == SaleStatus.Stage.CLOSED
        ? sale.state().status()
        : null;
  }
}
