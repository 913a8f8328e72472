package io.seckill.inventory.transfer;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;
import static java.util.Objects.requireNonNull;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.scheduler.Scheduled;
import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.sale.SalePhase;
import io.seckill.inventory.catalog.LockedProductStock;
import io.seckill.inventory.processor.SaleCommandRouter;
import io.seckill.inventory.sale.InventorySaleEntity;
import io.seckill.inventory.sale.ObservedSale;
import io.seckill.inventory.sale.PerSaleTaskRunner;
import io.seckill.inventory.sale.SaleStateReader;
import io.seckill.runtime.http.EntityTags;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Adds stock to a live sale. One transaction debits the product and records the transfer, which is
 * then retried until the sale has applied it once.
 */
@Singleton
public final class StockTransferService {
  private final SaleCommandRouter router;
  private final SaleStateReader stateReader;

  StockTransferService(SaleCommandRouter router, SaleStateReader stateReader) {
    this.router = router;
    this.stateReader = stateReader;
  }

  /** Idempotent for each id of {@code move}. Blocks until the sale has the units. */
  public void addStock(String saleId, SaleEvent.StockMoved move, @Nullable String ifMatch) {
    InventorySaleEntity.runWithRowLock(
        saleId,
        entity -> {
          if (findTransfer(saleId, move.id()) == null) {
            createTransfer(entity, move, ifMatch);
          }
        });
    StockTransferEntity transfer =
        requireNonNull(
            QuarkusTransaction.requiringNew().call(() -> findTransfer(saleId, move.id())));
    if (!transfer.sku.equals(move.sku()) || transfer.units != move.units()) {
      throw ErrorCode.IDEMPOTENCY_KEY_REUSED.toRejection().toException();
    }
    if (transfer.state != StockTransferEntity.State.APPLIED && !applyTransfer(transfer)) {
      throw ErrorCode.ENDED.toRejection().toException();
    }
  }

  @Scheduled(identity = "stock-transfer-retry", every = "1s", concurrentExecution = SKIP)
  @RunOnVirtualThread
  void retryPendingTransfers() {
    Map<String, List<StockTransferEntity>> transfersBySaleId =
        QuarkusTransaction.requiringNew()
            .call(
                () ->
                    StockTransferEntity.<StockTransferEntity>list(
                        "state", StockTransferEntity.State.PENDING))
            .stream()
            .collect(Collectors.groupingBy(transfer -> transfer.saleId));
    PerSaleTaskRunner.runForEachSale(
        transfersBySaleId.keySet(),
        saleId -> transfersBySaleId.getOrDefault(saleId, List.of()).forEach(this::applyTransfer));
  }

  private void createTransfer(
      InventorySaleEntity entity, SaleEvent.StockMoved move, @Nullable String ifMatch) {
    ObservedSale sale = stateReader.readCurrentSale(entity);
    if (!sale.state().definition().items().containsKey(move.sku())) {
      throw ErrorCode.NOT_FOUND.withDetail("The sale has no item " + move.sku()).toException();
    }
    if (sale.phase() == SalePhase.ENDED || sale.phase() == SalePhase.SETTLED) {
      throw ErrorCode.ENDED.toRejection().toException();
    }
    EntityTags.requireMatch(ifMatch, sale.state().status().revision());
    LockedProductStock.lockProducts(List.of(move.sku())).debitUnits(move.sku(), move.units());
    StockTransferEntity transfer = new StockTransferEntity();
    transfer.saleId = entity.id;
    transfer.moveId = move.id();
    transfer.sku = move.sku();
    transfer.units = move.units();
    transfer.state = StockTransferEntity.State.PENDING;
    transfer.persist();
  }

  /** Returns false if the sale is sealed; settlement then resolves the transfer. */
  private boolean applyTransfer(StockTransferEntity transfer) {
    SaleCommand command =
        new SaleCommand.MoveStock(transfer.moveId, transfer.sku, transfer.units, null);
    if (router.executeCommand(transfer.saleId, command) instanceof CommandResult.SaleSealed) {
      return false;
    }
    QuarkusTransaction.requiringNew()
        .run(
            () ->
                StockTransferEntity.update(
                    "state = ?1 where number = ?2",
                    StockTransferEntity.State.APPLIED,
                    transfer.number));
    return true;
  }

  private static @Nullable StockTransferEntity findTransfer(String saleId, String moveId) {
    return StockTransferEntity.find("saleId = ?1 and moveId = ?2", saleId, moveId).firstResult();
  }
}
