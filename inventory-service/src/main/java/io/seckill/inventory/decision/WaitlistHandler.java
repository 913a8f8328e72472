package io.seckill.inventory.decision;

import static java.util.Objects.requireNonNull;

import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Rejection;
import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.order.WaitlistEntry;
import io.seckill.domain.sale.Raffle;
import io.seckill.domain.sale.SalePhase;
import io.seckill.domain.sale.SaleState;
import io.seckill.domain.sale.SaleStatus;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Reserves released units until they have been offered to the waitlist in score order. An entry
 * that requests more units than are available is skipped, and keeps its position.
 */
final class WaitlistHandler {
  private static final Set<ErrorCode> OUT_OF_STOCK_CODES =
      EnumSet.of(ErrorCode.SOLD_OUT, ErrorCode.ALL_HELD, ErrorCode.NOT_ENOUGH);

  private WaitlistHandler() {}

  static CommandResult joinWaitlist(
      SaleTransaction transaction, SaleCommand.PlaceOrder placeOrder) {
    WaitlistEntry entry =
        transaction.getRecord(RecordType.WAITLIST_ENTRIES, placeOrder.shopperId());
    if (entry != null
        && transaction.getSale().definition().admission().checkRaffleDrawn() == null
        && entry.request().equals(placeOrder.request())
        && transaction.getSale().getPhaseAt(transaction.getNowMillis()) != SalePhase.ENDED) {
      return new CommandResult.Success();
    }
    if (reusesIdempotencyKey(entry, placeOrder)) {
      return new CommandResult.Rejected(ErrorCode.IDEMPOTENCY_KEY_REUSED.toRejection());
    }
    CommandResult result = PurchaseHandler.placeOrder(transaction, placeOrder);
    if (!(result instanceof CommandResult.Rejected rejected
        && OUT_OF_STOCK_CODES.contains(rejected.rejection().code()))) {
      return result;
    }
    Rejection backpressure = transaction.checkBackpressure();
    if (backpressure != null) {
      return new CommandResult.Rejected(backpressure);
    }
    if (entry != null) {
      RaffleHandler.recordWithdrawal(transaction, entry);
    }
    WaitlistEntry newEntry =
        new WaitlistEntry(
            transaction.getNextSequence(),
            placeOrder.idempotencyKey(),
            placeOrder.request(),
            placeOrder.address());
    replaceEntry(
        transaction,
        placeOrder.shopperId(),
        transaction.getSale().definition().admission().raffle() == null
            ? newEntry
            : newEntry.rankAfterRaffleEntries());
    return new CommandResult.Success();
  }

  static boolean reusesIdempotencyKey(
      @Nullable WaitlistEntry entry, SaleCommand.PlaceOrder placeOrder) {
    return entry != null
        && !placeOrder.idempotencyKey().isEmpty()
        && entry.idempotencyKey().equals(placeOrder.idempotencyKey())
        && !entry.request().equals(placeOrder.request());
  }

  static CommandResult leaveWaitlist(SaleTransaction transaction, String shopperId) {
    WaitlistEntry entry = transaction.getRecord(RecordType.WAITLIST_ENTRIES, shopperId);
    if (entry != null) {
      replaceEntry(transaction, shopperId, null);
      RaffleHandler.recordWithdrawal(transaction, entry);
    }
    return new CommandResult.Success();
  }

  /** True during a draw regardless of the sale's stage, since a started draw must complete. */
  static boolean isOfferingEnabled(SaleState sale) {
    return RaffleHandler.isDrawInProgress(sale)
        || (sale.status().stage() == SaleStatus.Stage.STARTED
            && !sale.status().paused()
            && !sale.definition().admission().isRaffleAtStage(Raffle.Stage.ENTERING));
  }

  /** Promotes the shoppers in {@code pages}, in score order across all SKUs. */
  static void offerUnits(SaleTransaction transaction, Map<String, List<String>> pages) {
    if (!isOfferingEnabled(transaction.getSale())) {
      return;
    }
    // After a full page there may be unread entries with lower scores than those of other pages.
    long maxScore = Long.MAX_VALUE;
    // Two raffle entries can have the same rank; the ticket breaks the tie.
    Set<String> sortedShopperIds =
        new TreeSet<>(
            Comparator.comparingLong(
                    (String shopperId) -> getEntry(transaction, shopperId).getScore())
                .thenComparingLong(shopperId -> getEntry(transaction, shopperId).ticket()));
    for (List<String> page : pages.values()) {
      sortedShopperIds.addAll(page);
      if (page.size() >= BatchInput.PAGE_SIZE) {
        maxScore = Math.min(maxScore, getEntry(transaction, page.getLast()).getScore());
      }
    }
    for (String shopperId : sortedShopperIds) {
      if (getEntry(transaction, shopperId).getScore() <= maxScore) {
        promoteEntry(transaction, shopperId);
      }
    }
    for (String sku : pages.keySet()) {
      Long cursor = transaction.getSale().getStock(sku).offerCursor();
      if (cursor != null) {
        Long nextCursor =
            maxScore == Long.MAX_VALUE ? null : Long.valueOf(Math.max(cursor, maxScore));
        transaction.updateStock(sku, stock -> stock.withOfferCursor(nextCursor));
        transaction.emitEvent(new SaleEvent.WaitlistOfferAdvanced(sku));
      }
    }
  }

  private static void promoteEntry(SaleTransaction transaction, String shopperId) {
    WaitlistEntry entry = getEntry(transaction, shopperId);
    boolean hasEnoughUnits =
        entry.request().units().entrySet().stream()
            .allMatch(
                line ->
                    transaction.getSale().getStock(line.getKey()).available() >= line.getValue());
    if (!hasEnoughUnits) {
      return;
    }
    SaleCommand.PlaceOrder placeOrder =
        new SaleCommand.PlaceOrder(
            shopperId, entry.idempotencyKey(), entry.request(), entry.address());
    // If the shopper has ordered since joining, the entry is removed without an order.
    if (PurchaseHandler.findExistingOrder(transaction, placeOrder) == null
        && PurchaseHandler.checkQuota(transaction, placeOrder) == null) {
      PurchaseHandler.createOrder(transaction, placeOrder);
    }
    replaceEntry(transaction, shopperId, null);
    RaffleHandler.recordPromotion(transaction, entry);
  }

  private static WaitlistEntry getEntry(SaleTransaction transaction, String shopperId) {
    return requireNonNull(transaction.getRecord(RecordType.WAITLIST_ENTRIES, shopperId), shopperId);
  }

  static void replaceEntry(
      SaleTransaction transaction, String shopperId, @Nullable WaitlistEntry newEntry) {
    updateWaitlistSizes(transaction, newEntry, 1);
    updateWaitlistSizes(
        transaction, transaction.getRecord(RecordType.WAITLIST_ENTRIES, shopperId), -1);
    transaction.putRecord(RecordType.WAITLIST_ENTRIES, shopperId, newEntry);
    transaction.emitEvent(new SaleEvent.WaitlistChanged(shopperId, newEntry));
  }

  private static void updateWaitlistSizes(
      SaleTransaction transaction, @Nullable WaitlistEntry entry, int sign) {
    if (entry != null) {
      entry
          .request()
          .units()
          .keySet()
          .forEach(sku -> transaction.updateStock(sku, stock -> stock.addWaitlistEntries(sign)));
    }
  }
}
