package io.seckill.inventory.settlement;

import static java.util.Objects.requireNonNull;

import io.quarkus.runtime.StartupEvent;
import io.seckill.domain.command.CommandBatch;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.json.Json;
import io.seckill.domain.order.Order;
import io.seckill.domain.sale.AuditReport;
import io.seckill.domain.sale.SalePhase;
import io.seckill.domain.sale.SaleState;
import io.seckill.domain.sale.SaleStatus;
import io.seckill.inventory.catalog.LockedProductStock;
import io.seckill.inventory.client.OrderServiceApi;
import io.seckill.inventory.processor.SaleCommandRouter;
import io.seckill.inventory.sale.InventorySaleEntity;
import io.seckill.inventory.sale.ObservedSale;
import io.seckill.inventory.sale.PerSaleTaskRunner;
import io.seckill.inventory.sale.SaleStateReader;
import io.seckill.inventory.transfer.StockTransferEntity;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.sale.SaleReader;
import io.seckill.runtime.concurrent.BackgroundLoops;
import io.seckill.runtime.concurrent.Futures;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jboss.logging.Logger;

/**
 * Settles each sale that has ended: seals it, audits it, credits its unsold units, and deletes its
 * keys. Each step is idempotent, and safe on concurrent instances.
 */
@Singleton
final class SettlementJob {
  private static final Logger LOG = Logger.getLogger(SettlementJob.class);
  private static final Duration INTERVAL = Duration.ofMillis(500);
  private static final Duration AUDIT_RETRY_DELAY = Duration.ofSeconds(10);

  private final RedisClient redis;
  private final SaleCommandRouter router;
  private final SaleStateReader stateReader;
  private final OrderServiceApi orderService;
  private final SettledSaleReleaser releaser;
  private final Clock clock;

  /** The time of each sale's last unbalanced audit. Only the loop's thread uses it. */
  private final Map<String, Instant> auditFailureTimes = new HashMap<>();

  SettlementJob(
      RedisClient redis,
      SaleCommandRouter router,
      SaleStateReader stateReader,
      OrderServiceApi orderService,
      SettledSaleReleaser releaser,
      Clock clock) {
    this.redis = redis;
    this.router = router;
    this.stateReader = stateReader;
    this.orderService = orderService;
    this.releaser = releaser;
    this.clock = clock;
  }

  void startLoop(@Observes StartupEvent event, BackgroundLoops loops) {
    loops.start("settlement", INTERVAL, this::settleEndedSales);
  }

  private boolean settleEndedSales() {
    try {
      PerSaleTaskRunner.runForEachSale(
          InventorySaleEntity.listIds(InventorySaleEntity.Progress.WARMED),
          this::runNextSettlementStep);
    } finally {
      PerSaleTaskRunner.runForEachSale(
          InventorySaleEntity.listIds(InventorySaleEntity.Progress.SETTLED), releaser::releaseSale);
    }
    return false;
  }

  private void runNextSettlementStep(String saleId) {
    ObservedSale sale = stateReader.findSaleInRedis(saleId);
    if (sale == null) {
      return;
    }
    SaleStatus status = sale.state().status();
    if (sale.state().isSealed()) {
      settleSaleIfBalanced(sale.state());
    } else if (status.stage() == SaleStatus.Stage.ENDED
        && (status.cancelled() || !sale.state().hasHolds())) {
      if (status.cancelled()) {
        revokeAllOrders(saleId);
      }
      // The revision check fails the seal if the sale was cancelled after this read.
      router.executeCommand(
          saleId,
          new SaleCommand.ChangeLifecycle(SaleCommand.LifecycleAction.SEAL, status.revision()));
    }
  }

  private void revokeAllOrders(String saleId) {
    new SaleReader(redis, saleId)
        .scanOrders(
            page -> {
              List<SaleCommand> commands =
                  page.values().stream()
                      .map(json -> requireNonNull(RedisClient.parseJson(json, Order.class)))
                      .filter(
                          order ->
                              order.state() == Order.State.HELD
                                  || order.state() == Order.State.CONFIRMED)
                      .<SaleCommand>map(
                          order -> new SaleCommand.RevokeOrder(order.id(), /* restock= */ true))
                      .toList();
              for (int fromIndex = 0;
                  fromIndex < commands.size();
                  fromIndex += CommandBatch.MAX_COMMANDS) {
                router.executeBatch(
                    saleId,
                    commands.subList(
                        fromIndex,
                        Math.min(commands.size(), fromIndex + CommandBatch.MAX_COMMANDS)));
              }
            });
  }

  private void settleSaleIfBalanced(SaleState sealedState) {
    String saleId = sealedState.definition().id();
    Instant failedAt = auditFailureTimes.getOrDefault(saleId, Instant.EPOCH);
    if (failedAt.plus(AUDIT_RETRY_DELAY).isAfter(clock.instant())
        || !Futures.await(new SaleReader(redis, saleId).isOutboxEmpty())) {
      return;
    }
    AuditReport report = orderService.auditSale(saleId);
    if (!report.balanced()) {
      LOG.errorf("Sale %s cannot be settled until its audit balances", saleId);
      auditFailureTimes.put(saleId, clock.instant());
    } else if (report.sealed()) {
      InventorySaleEntity.runWithRowLock(saleId, entity -> settleSale(entity, sealedState, report));
      auditFailureTimes.remove(saleId);
    }
  }

  private void settleSale(InventorySaleEntity entity, SaleState sealedState, AuditReport report) {
    if (entity.isSettled()) {
      return;
    }
    Map<String, Long> unsoldUnits = new HashMap<>();
    sealedState.stock().forEach((sku, stock) -> unsoldUnits.put(sku, stock.available()));
    SaleReader saleReader = new SaleReader(redis, entity.id);
    for (StockTransferEntity transfer : StockTransferEntity.listBySale(entity.id)) {
      boolean applied = Futures.await(saleReader.hasStockMove(transfer.moveId));
      transfer.state =
          applied ? StockTransferEntity.State.APPLIED : StockTransferEntity.State.RETURNED;
      unsoldUnits.merge(transfer.sku, applied ? 0 : transfer.units, Long::sum);
    }
    // An unchanged head proves that a missing stock move was never applied, rather than lost.
    if (!sealedState.head().equals(Futures.await(saleReader.readHead()))) {
      throw ErrorCode.UNAVAILABLE
          .withDetail("Sale " + entity.id + " is being rebuilt")
          .toException();
    }
    unsoldUnits.forEach(LockedProductStock.lockProducts(unsoldUnits.keySet())::creditUnits);
    entity.setProgressAndState(InventorySaleEntity.Progress.SETTLED, sealedState);
    entity.audit = Json.toText(entity.addRestartTo(report).withPhase(SalePhase.SETTLED));
  }
}
