package io.seckill.inventory.recovery;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.RejectionException;
import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.IngestPosition;
import io.seckill.domain.sale.SaleState;
import io.seckill.domain.sale.SaleStatus;
import io.seckill.domain.sale.WarmupSale;
import io.seckill.inventory.client.OrderServiceApi;
import io.seckill.inventory.processor.RecoverySource;
import io.seckill.inventory.sale.InventorySaleEntity;
import io.seckill.inventory.transfer.StockTransferEntity;
import io.seckill.runtime.client.ServiceClient;
import io.seckill.runtime.client.ServiceClientFactory;
import io.seckill.runtime.http.Page;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Combines what inventory-service and order-service have stored of a sale in Postgres. */
@Singleton
final class PostgresRecoverySource implements RecoverySource {
  private final OrderServiceApi orderService;

  /** For the ingest position, which the lock owner reads while commands are waiting. */
  private final OrderServiceApi shortTimeoutOrderService;

  PostgresRecoverySource(OrderServiceApi orderService, ServiceClientFactory clientFactory) {
    this.orderService = orderService;
    this.shortTimeoutOrderService =
        clientFactory.createRestClient(
            "order-service", OrderServiceApi.class, ServiceClient.DEFAULT_TIMEOUT);
  }

  @Override
  public boolean wasPrewarmed(String saleId) {
    return !WarmupSale.isWarmupId(saleId)
        && InventorySaleEntity.readLatestRow(saleId).planRevision > 0;
  }

  @Override
  public IngestPosition getIngestPosition(String saleId) {
    return shortTimeoutOrderService.getIngestPosition(saleId);
  }

  @Override
  public SaleState startNextEpoch(String saleId, long epoch) {
    InventorySaleEntity entity = InventorySaleEntity.readLatestRow(saleId);
    if (entity.isSettled()) {
      throw ErrorCode.UNAVAILABLE
          .withDetail("Sale " + saleId + " is settled, and its Redis keys are being deleted")
          .toException();
    }
    SaleState state = startNextEpochIfStored(saleId, epoch);
    QuarkusTransaction.requiringNew().run(() -> StockTransferEntity.resetAppliedToPending(saleId));
    // If the latest plan was lost, the sale is restored as CLOSED, and pre-warm rewrites it.
    if (state == null) {
      return new SaleState(Head.NONE, entity.parseState().definition(), SaleStatus.NEW, Map.of());
    }
    return entity.isNewerThan(state.status())
        ? new SaleState(
            state.head(),
            state.definition(),
            state.status().withStage(SaleStatus.Stage.CLOSED),
            state.stock())
        : state;
  }

  @Override
  public void readEvents(String saleId, Consumer<List<SaleEvent>> pageConsumer) {
    String cursor = null;
    do {
      Page<SaleEvent> page = orderService.listRestoreEvents(saleId, cursor);
      pageConsumer.accept(page.items());
      cursor = page.next();
    } while (cursor != null);
  }

  /** Returns null if order-service has stored no commit of the sale. */
  private @Nullable SaleState startNextEpochIfStored(String saleId, long epoch) {
    try {
      return orderService.startNextEpoch(saleId, epoch);
    } catch (RejectionException e) {
      if (e.getRejection().code() == ErrorCode.NOT_FOUND) {
        return null;
      }
      throw e;
    }
  }
}
