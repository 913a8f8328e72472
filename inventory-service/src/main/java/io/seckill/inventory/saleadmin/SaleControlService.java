package io.seckill.inventory.saleadmin;

import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.sale.SaleState;
import io.seckill.inventory.processor.SaleCommandRouter;
import io.seckill.inventory.sale.ObservedSale;
import io.seckill.inventory.sale.SaleStateReader;
import io.seckill.inventory.transfer.StockTransferService;
import io.seckill.runtime.http.EntityTags;
import jakarta.inject.Singleton;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Applies an operator's commands to a live sale, and returns its resulting state. All methods
 * except {@link #addStock} work while Postgres is down.
 */
@Singleton
final class SaleControlService {
  private final SaleCommandRouter router;
  private final SaleStateReader stateReader;
  private final StockTransferService transferService;

  SaleControlService(
      SaleCommandRouter router, SaleStateReader stateReader, StockTransferService transferService) {
    this.router = router;
    this.stateReader = stateReader;
    this.transferService = transferService;
  }

  /**
   * On a sealed sale, {@code END} succeeds without effect, as does {@code CANCEL} if it was
   * cancelled.
   */
  ObservedSale changeLifecycle(String saleId, SaleCommand.ChangeLifecycle command) {
    SaleState sale = stateReader.readCurrentSale(saleId).state();
    boolean isValidAfterSeal =
        command.action() == SaleCommand.LifecycleAction.END
            || (command.action() == SaleCommand.LifecycleAction.CANCEL
                && sale.status().cancelled());
    if (!executeCommandUnlessSealed(sale, command) && !isValidAfterSeal) {
      throw ErrorCode.ENDED.toRejection().toException();
    }
    return stateReader.readCurrentSale(saleId);
  }

  /** Throws {@code ENDED} if the sale is sealed. */
  ObservedSale executeCommand(String saleId, SaleCommand command) {
    if (!executeCommandUnlessSealed(stateReader.readCurrentSale(saleId).state(), command)) {
      throw ErrorCode.ENDED.toRejection().toException();
    }
    return stateReader.readCurrentSale(saleId);
  }

  ObservedSale addStock(
      String saleId, String sku, long units, String idempotencyKey, @Nullable String ifMatch) {
    transferService.addStock(
        saleId, new SaleEvent.StockMoved(toMoveId("add:", idempotencyKey), sku, units), ifMatch);
    return stateReader.readCurrentSale(saleId);
  }

  ObservedSale withdrawStock(
      String saleId, String sku, long units, String idempotencyKey, @Nullable String ifMatch) {
    return executeCommand(
        saleId,
        new SaleCommand.MoveStock(
            toMoveId("withdraw:", idempotencyKey), sku, -units, EntityTags.parseIfMatch(ifMatch)));
  }

  private boolean executeCommandUnlessSealed(SaleState sale, SaleCommand command) {
    return !sale.isSealed()
        && !(router.executeCommand(sale.definition().id(), command)
            instanceof CommandResult.SaleSealed);
  }

  /** An empty {@code idempotencyKey} gives a unique id. */
  private static String toMoveId(String prefix, String idempotencyKey) {
    return prefix + (idempotencyKey.isEmpty() ? UUID.randomUUID().toString() : idempotencyKey);
  }
}
