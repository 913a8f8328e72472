package io.seckill.inventory.transfer;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.runtime.StartupEvent;
import io.seckill.domain.sale.StockReturns;
import io.seckill.inventory.catalog.LockedProductStock;
import io.seckill.inventory.catalog.ProductEntity;
import io.seckill.inventory.client.OrderServiceApi;
import io.seckill.runtime.concurrent.BackgroundLoops;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;

/** Credits products with the units that were withdrawn from a sale, or restocked after its seal. */
@Singleton
final class StockReturnJob {
  private static final Duration INTERVAL = Duration.ofMillis(500);

  private final OrderServiceApi orderService;

  StockReturnJob(OrderServiceApi orderService) {
    this.orderService = orderService;
  }

  void startLoop(@Observes StartupEvent event, BackgroundLoops loops) {
    loops.start("stock-returns", INTERVAL, this::creditReturns);
  }

  private boolean creditReturns() {
    StockReturns returns = orderService.listStockReturns();
    if (returns.items().isEmpty()) {
      return false;
    }
    QuarkusTransaction.requiringNew()
        .run(
            () -> {
              LockedProductStock lockedStock =
                  LockedProductStock.lockProducts(
                      returns.items().stream().map(StockReturns.Entry::sku).toList());
              for (StockReturns.Entry entry : returns.items()) {
                if (insertReturnIfAbsent(entry)) {
                  lockedStock.creditUnits(entry.sku(), entry.units());
                }
              }
            });
    orderService.acknowledgeStockReturns(returns);
    return true;
  }

  /** Returns false if {@code entry} was already credited. */
  private static boolean insertReturnIfAbsent(StockReturns.Entry entry) {
    return ProductEntity.getEntityManager()
            .createNativeQuery(
                "insert into inventory.stock_return values (?1, ?2, ?3, ?4) on conflict do nothing")
            .setParameter(1, entry.saleId())
            .setParameter(2, entry.id())
            .setParameter(3, entry.sku())
            .setParameter(4, entry.units())
            .executeUpdate()
        == 1;
  }
}
