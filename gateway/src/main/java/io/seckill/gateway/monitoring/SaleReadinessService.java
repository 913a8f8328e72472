package io.seckill.gateway.monitoring;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.RejectionException;
import io.seckill.domain.sale.SaleState;
import io.seckill.domain.sale.SaleStatus;
import io.seckill.gateway.client.InventoryServiceClient;
import io.seckill.gateway.client.OrderServiceClient;
import io.seckill.gateway.sale.LiveSale;
import io.seckill.gateway.sale.SaleRegistry;
import io.seckill.redis.client.RedisClient;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;

/** Checks the components that a sale needs in order to open. */
@Singleton
final class SaleReadinessService {
  private final RedisClient redis;
  private final SaleRegistry sales;
  private final InventoryServiceClient inventoryService;
  private final OrderServiceClient orderService;
  private final IngestBacklogReader backlogReader;

  SaleReadinessService(
      RedisClient redis,
      SaleRegistry sales,
      InventoryServiceClient inventoryService,
      OrderServiceClient orderService,
      IngestBacklogReader backlogReader) {
    this.redis = redis;
    this.sales = sales;
    this.inventoryService = inventoryService;
    this.orderService = orderService;
    this.backlogReader = backlogReader;
  }

  /** Blocks. The checks run concurrently, so that their timeouts do not add up. */
  SaleReadiness checkReadiness(String saleId) {
    List<Future<SaleReadiness.CheckResult>> checks =
        List.of(
            startCheck("engine", () -> Futures.await(redis.send(Command.PING))),
            startCheck("pre-warmed", () -> requirePrewarmed(saleId)),
            startCheck("inventory-service", () -> inventoryService.checkCatalog(1)),
            startCheck("order-service", () -> orderService.getAppliedHead(saleId)),
            startCheck("backlog", () -> requireEmptyBacklog(saleId)));
    rejectUnknownSale(saleId);
    List<SaleReadiness.CheckResult> results = Futures.awaitAll(checks);
    return new SaleReadiness(
        results.stream().allMatch(result -> result.problem() == null), results);
  }

  /**
   * Queries inventory-service, which stores a sale before Redis does. Other failures appear in the
   * checks.
   */
  private void rejectUnknownSale(String saleId) {
    try {
      inventoryService.checkSaleExists(saleId);
    } catch (RejectionException e) {
      if (e.getRejection().code() == ErrorCode.NOT_FOUND) {
        throw e;
      }
    }
  }

  private void requirePrewarmed(String saleId) {
    if (getLiveState(saleId).status().stage() == SaleStatus.Stage.CLOSED) {
      throw ErrorCode.CONFLICT
          .withDetail("Sale " + saleId + " is still being written to the engine")
          .toException();
    }
  }

  private void requireEmptyBacklog(String saleId) {
    long eventCount = backlogReader.readBacklog(getLiveState(saleId)).eventCount();
    if (eventCount > 0) {
      throw ErrorCode.CONFLICT
          .withDetail("Events waiting for Postgres: " + eventCount)
          .toException();
    }
  }

  private SaleState getLiveState(String saleId) {
    if (Futures.await(sales.findSale(saleId)).orElse(null) instanceof LiveSale sale) {
      return Futures.await(sale.getState());
    }
    throw ErrorCode.CONFLICT.withDetail("Sale " + saleId + " is not in the engine").toException();
  }

  private static Future<SaleReadiness.CheckResult> startCheck(String checkName, Runnable check) {
    return Futures.runOnVirtualThread(
        () -> {
          try {
            check.run();
            return new SaleReadiness.CheckResult(checkName, null);
          } catch (RuntimeException e) {
            return new SaleReadiness.CheckResult(
                checkName, Objects.requireNonNullElse(e.getMessage(), e.toString()));
          }
        });
  }
}
