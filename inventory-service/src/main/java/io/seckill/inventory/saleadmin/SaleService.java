package io.seckill.inventory.saleadmin;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.panache.common.Sort;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Validation;
import io.seckill.domain.sale.AdmissionPolicy;
import io.seckill.domain.sale.SalePhase;
import io.seckill.domain.sale.SaleState;
import io.seckill.inventory.catalog.LockedProductStock;
import io.seckill.inventory.postgres.UniqueConstraint;
import io.seckill.inventory.prewarm.SalePrewarmService;
import io.seckill.inventory.processor.SaleCommandRouter;
import io.seckill.inventory.sale.InventorySaleEntity;
import io.seckill.inventory.sale.ObservedSale;
import io.seckill.inventory.sale.SaleStateReader;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.sale.SaleReader;
import io.seckill.runtime.concurrent.Deadline;
import io.seckill.runtime.concurrent.Futures;
import io.seckill.runtime.http.EntityTags;
import io.seckill.runtime.http.Page;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Creates, edits and lists sales. A change debits or credits its products in the same transaction.
 */
@Singleton
final class SaleService {
  private static final Logger LOG = Logger.getLogger(SaleService.class);
  private static final Duration OUTBOX_DRAIN_TIMEOUT = Duration.ofSeconds(3);
  private static final Duration POLL_INTERVAL = Duration.ofMillis(20);

  private final RedisClient redis;
  private final SaleCommandRouter router;
  private final SaleStateReader stateReader;
  private final SalePlanBuilder planBuilder;
  private final SalePrewarmService prewarmService;

  SaleService(
      RedisClient redis,
      SaleCommandRouter router,
      SaleStateReader stateReader,
      SalePlanBuilder planBuilder,
      SalePrewarmService prewarmService) {
    this.redis = redis;
    this.router = router;
    this.stateReader = stateReader;
    this.planBuilder = planBuilder;
    this.prewarmService = prewarmService;
  }

  ObservedSale createSale(String saleId, SaleRequest request) {
    QuarkusTransaction.requiringNew()
        .run(
            () -> {
              LockedProductStock lockedStock =
                  LockedProductStock.lockProducts(request.collectSkus());
              SaleState plan =
                  planBuilder.buildPlan(saleId, request, lockedStock, AdmissionPolicy.OPEN);
              InventorySaleEntity entity = new InventorySaleEntity();
              entity.id = saleId;
              entity.setProgressAndState(InventorySaleEntity.Progress.CREATED, plan);
              UniqueConstraint.insertOrReject(
                  entity::persistAndFlush, "The id " + saleId + " is in use, and is never reused");
              plan.stock().forEach((sku, stock) -> lockedStock.debitUnits(sku, stock.total()));
            });
    return prewarmAndReadSale(saleId);
  }

  /** Replaces the plan of a sale that has not opened. */
  ObservedSale replaceSale(String saleId, @Nullable String ifMatch, SaleRequest request) {
    prewarmService.prewarmSale(saleId);
    Validation.require(
        request.id() == null || saleId.equals(request.id()), "id", "cannot be changed");
    InventorySaleEntity.runWithRowLock(saleId, entity -> replacePlan(entity, ifMatch, request));
    return prewarmAndReadSale(saleId);
  }

  Page<ObservedSale> listSales(String afterSaleId, int pageSize) {
    List<InventorySaleEntity> entities =
        InventorySaleEntity.<InventorySaleEntity>find("id > ?1", Sort.by("id"), afterSaleId)
            .range(0, pageSize)
            .list();
    return Page.of(entities, pageSize, entity -> entity.id).map(stateReader::readCurrentSale);
  }

  private void replacePlan(
      InventorySaleEntity entity, @Nullable String ifMatch, SaleRequest request) {
    if (entity.progress == InventorySaleEntity.Progress.CREATED) {
      throw ErrorCode.CONFLICT
          .withDetail("Another edit of sale " + entity.id + " is in progress")
          .toException();
    }
    ObservedSale sale = stateReader.readCurrentSale(entity);
    if (sale.phase() != SalePhase.SCHEDULED) {
      throw ErrorCode.ALREADY_OPENED.toRejection().toException();
    }
    SaleState previousState = sale.state();
    EntityTags.requireMatch(ifMatch, previousState.status().revision());
    Set<String> skus = new HashSet<>(request.collectSkus());
    skus.addAll(previousState.definition().items().keySet());
    LockedProductStock lockedStock = LockedProductStock.lockProducts(skus);
    SaleState plan =
        planBuilder.buildPlan(
            entity.id, request, lockedStock, previousState.definition().admission());
    skus.forEach(
        sku ->
            lockedStock.debitUnits(
                sku, plan.getStock(sku).total() - previousState.getStock(sku).total()));
    awaitStockMovesDrained(entity.id);
    // The last check: CLOSE is rejected if the sale has opened or changed since it was read.
    router.executeCommand(
        entity.id,
        new SaleCommand.ChangeLifecycle(
            SaleCommand.LifecycleAction.CLOSE, previousState.status().revision()));
    entity.setProgressAndState(InventorySaleEntity.Progress.CREATED, plan);
  }

  /** The new plan includes earlier stock moves, so a rebuild must find all of them in Postgres. */
  private void awaitStockMovesDrained(String saleId) {
    SaleReader saleReader = new SaleReader(redis, saleId);
    if (!Deadline.after(OUTBOX_DRAIN_TIMEOUT)
        .waitUntil(
            POLL_INTERVAL,
            () ->
                !Futures.await(saleReader.hasStockMoves())
                    || Futures.await(saleReader.isOutboxEmpty()))) {
      throw ErrorCode.UNAVAILABLE
          .withDetail("A stock move of sale " + saleId + " is not yet stored in Postgres")
          .toException();
    }
  }

  /** The plan is already in Postgres, so a failed pre-warm is left to the background job. */
  private ObservedSale prewarmAndReadSale(String saleId) {
    try {
      prewarmService.prewarmSale(saleId);
    } catch (RuntimeException e) {
      LOG.warnf(e, "Sale %s is saved, and will be pre-warmed in the background", saleId);
    }
    return stateReader.readCurrentSale(InventorySaleEntity.readLatestRow(saleId));
  }
}
