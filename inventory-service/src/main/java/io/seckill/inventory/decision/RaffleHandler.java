package io.seckill.inventory.decision;

import static java.util.Objects.requireNonNull;

import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Rejection;
import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.order.WaitlistEntry;
import io.seckill.domain.sale.AdmissionPolicy;
import io.seckill.domain.sale.DrawPage;
import io.seckill.domain.sale.Raffle;
import io.seckill.domain.sale.SaleState;
import io.seckill.domain.sale.SaleStatus;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Runs a raffle. A raffle entry is a waitlist entry whose rank is secret until the draw. The draw
 * is the first offer to that waitlist, and units released later are offered in the same order.
 */
final class RaffleHandler {
  private RaffleHandler() {}

  /** A shopper's second entry replaces the request of the first, and keeps its number and rank. */
  static CommandResult enterRaffle(SaleTransaction transaction, SaleCommand.PlaceOrder placeOrder) {
    Rejection rejection =
        PurchaseHandler.findExistingOrder(transaction, placeOrder) == null
            ? checkEntry(transaction, placeOrder)
            : null;
    if (rejection != null) {
      return new CommandResult.Rejected(rejection);
    }
    WaitlistEntry existingEntry = findRaffleEntry(transaction, placeOrder.shopperId());
    if (!getAdmissionPolicy(transaction).isRaffleAtStage(Raffle.Stage.ENTERING)) {
      return existingEntry == null
          ? PurchaseHandler.placeOrder(transaction, placeOrder)
          : new CommandResult.Success(); // Only a retry passes checkEntry at this stage.
    }
    if (existingEntry == null || !existingEntry.request().equals(placeOrder.request())) {
      long entryNumber =
          existingEntry == null ? transaction.getNextSequence() : existingEntry.ticket();
      long rank =
          Raffle.computeRank(requireNonNull(getAdmissionPolicy(transaction).seed()), entryNumber);
      WaitlistEntry entry =
          new WaitlistEntry(
              entryNumber,
              placeOrder.idempotencyKey(),
              placeOrder.request(),
              placeOrder.address(),
              rank);
      WaitlistHandler.replaceEntry(transaction, placeOrder.shopperId(), entry);
      recordOutcome(transaction, entry, DrawPage.Outcome.WAITING);
    }
    return new CommandResult.Success();
  }

  /** A sale that ends before its draw is drawn then, unless it was cancelled. */
  static boolean isDrawDue(SaleState sale, long nowMillis) {
    Raffle raffle = sale.definition().admission().raffle();
    if (raffle == null || raffle.stage() != Raffle.Stage.ENTERING) {
      return false;
    }
    SaleStatus status = sale.status();
    return status.stage() == SaleStatus.Stage.ENDED
        ? !status.cancelled()
        : status.stage() == SaleStatus.Stage.STARTED
            && !status.paused()
            && nowMillis >= raffle.drawAt();
  }

  static boolean isDrawInProgress(SaleState sale) {
    return sale.definition().admission().isRaffleAtStage(Raffle.Stage.DRAWING);
  }

  static void startDrawIfDue(SaleTransaction transaction) {
    if (isDrawDue(transaction.getSale(), transaction.getNowMillis())) {
      Map<String, Long> units = new TreeMap<>();
      for (String sku : transaction.getSale().definition().items().keySet()) {
        units.put(sku, transaction.getSale().getStock(sku).available());
        transaction.updateStock(sku, stock -> stock.withOfferCursor(0L));
      }
      setRaffleStage(transaction, SaleEvent.Transition.DRAWING, Raffle.Stage.DRAWING, units);
    }
  }

  static void finishDrawIfComplete(SaleTransaction transaction) {
    if (isDrawInProgress(transaction.getSale())
        && SaleStateMachine.getOfferCursors(transaction.getSale()).isEmpty()) {
      setRaffleStage(
          transaction,
          SaleEvent.Transition.DRAWN,
          Raffle.Stage.DRAWN,
          requireNonNull(getAdmissionPolicy(transaction).raffle()).units());
    }
  }

  /** The winners are reproducible only if stock and entries do not change during the draw. */
  static boolean conflictsWithDraw(SaleState sale, SaleCommand command) {
    return isDrawInProgress(sale)
        && switch (command) {
          case SaleCommand.PlaceOrder placeOrder -> false;
          case SaleCommand.JoinWaitlist join -> false;
          case SaleCommand.EnterRaffle enter -> false;
          case SaleCommand.ApplyPayment payment -> false;
          case SaleCommand.ChangeLifecycle lifecycle ->
              lifecycle.action() == SaleCommand.LifecycleAction.CANCEL
                  || lifecycle.action() == SaleCommand.LifecycleAction.SEAL;
          default -> true;
        };
  }

  static void recordPromotion(SaleTransaction transaction, WaitlistEntry entry) {
    recordOutcome(
        transaction,
        entry,
        isDrawInProgress(transaction.getSale()) ? DrawPage.Outcome.WON : DrawPage.Outcome.CALLED);
  }

  static void recordWithdrawal(SaleTransaction transaction, WaitlistEntry entry) {
    boolean isBeforeDraw = getAdmissionPolicy(transaction).isRaffleAtStage(Raffle.Stage.ENTERING);
    recordOutcome(
        transaction, entry, isBeforeDraw ? DrawPage.Outcome.WITHDRAWN : DrawPage.Outcome.LEFT);
  }

  private static @Nullable Rejection checkEntry(
      SaleTransaction transaction, SaleCommand.PlaceOrder placeOrder) {
    SaleState sale = transaction.getSale();
    Raffle raffle = getAdmissionPolicy(transaction).raffle();
    if (raffle == null) {
      return ErrorCode.CONFLICT.withDetail("This sale has no raffle");
    }
    WaitlistEntry existingEntry = findRaffleEntry(transaction, placeOrder.shopperId());
    if (existingEntry != null && existingEntry.request().equals(placeOrder.request())) {
      return null;
    }
    if (WaitlistHandler.reusesIdempotencyKey(existingEntry, placeOrder)) {
      return ErrorCode.IDEMPOTENCY_KEY_REUSED.toRejection();
    }
    Rejection rejection = sale.definition().checkRequest(placeOrder.request());
    if (rejection == null) {
      rejection =
          PurchaseHandler.checkAddressWindowAndAdmission(
              transaction, placeOrder, placeOrder.admitted());
    }
    if (rejection == null && raffle.stage() != Raffle.Stage.ENTERING) {
      rejection = ErrorCode.ENTRIES_CLOSED.toRejection();
    }
    if (rejection == null) {
      rejection = PurchaseHandler.checkQuota(transaction, placeOrder);
    }
    return rejection == null ? transaction.checkBackpressure() : rejection;
  }

  private static @Nullable WaitlistEntry findRaffleEntry(
      SaleTransaction transaction, String shopperId) {
    WaitlistEntry entry = transaction.getRecord(RecordType.WAITLIST_ENTRIES, shopperId);
    return entry != null && entry.isRaffleEntry() ? entry : null;
  }

  private static void recordOutcome(
      SaleTransaction transaction, WaitlistEntry entry, DrawPage.Outcome outcome) {
    if (entry.isRaffleEntry()) {
      transaction.emitEvent(
          new SaleEvent.RaffleEntryChanged(entry.ticket(), entry.request().units(), outcome));
    }
  }

  private static void setRaffleStage(
      SaleTransaction transaction,
      SaleEvent.Transition transition,
      Raffle.Stage stage,
      Map<String, Long> units) {
    Raffle nextRaffle =
        new Raffle(requireNonNull(getAdmissionPolicy(transaction).raffle()).drawAt(), stage, units);
    transaction.updateSale(
        transition,
        transaction
            .getSale()
            .definition()
            .withAdmission(getAdmissionPolicy(transaction).with(nextRaffle)),
        transaction.getSale().status().incrementRevision());
  }

  private static AdmissionPolicy getAdmissionPolicy(SaleTransaction transaction) {
    return transaction.getSale().definition().admission();
  }
}
