package io.seckill.inventory.decision;

import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.SaleState;
import io.seckill.domain.sale.SaleStatus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The only function that changes stock. It reads no clock and does no I/O, so the same input and
 * commands always give the same decision.
 */
public final class SaleStateMachine {
  /**
   * The commit's id, and the first of {@link #getMaxOrderCount} order numbers reserved for the
   * batch.
   */
  public record CommitIds(String commitId, long firstOrderNumber) {}

  private SaleStateMachine() {}

  /** Applies the timed changes that are due, and then each command in arrival order. */
  public static Decision decide(BatchInput input, List<SaleCommand> commands, CommitIds commitIds) {
    SaleTransaction transaction =
        new SaleTransaction(
            input, input.sale() == null ? createInitialState(commands) : input.sale(), commitIds);
    if (!transaction.getSale().isSealed()) {
      LifecycleHandler.advanceStage(transaction);
      RaffleHandler.startDrawIfDue(transaction);
      // Waitlist pages were read before this batch released any units, so process them first.
      WaitlistHandler.offerUnits(transaction, input.waitlistPages());
      RaffleHandler.finishDrawIfComplete(transaction);
      if (!RaffleHandler.isDrawInProgress(transaction.getSale())) {
        input
            .expiredOrderIds()
            .forEach(orderId -> CancellationHandler.expireHold(transaction, orderId));
      }
    }
    List<CommandResult> results = new ArrayList<>(commands.size());
    for (SaleCommand command : commands) {
      results.add(
          transaction.getSale().isSealed()
              ? new CommandResult.SaleSealed()
              : applyCommand(transaction, input, command));
    }
    return transaction.toDecision(results);
  }

  public static int getMaxOrderCount(BatchInput input, List<SaleCommand> commands) {
    return commands.size() + input.waitlistPages().values().stream().mapToInt(List::size).sum();
  }

  /** Whether an empty batch would change {@code sale}, not counting expired holds. */
  public static boolean hasDueWork(SaleState sale, long nowMillis) {
    return sale.status().getStageAt(sale.definition(), nowMillis) != sale.status().stage()
        || RaffleHandler.isDrawDue(sale, nowMillis)
        || !getOfferCursors(sale).isEmpty();
  }

  /**
   * Returns, for each SKU that is being offered to the waitlist, the score after which to resume.
   */
  public static Map<String, Long> getOfferCursors(SaleState sale) {
    Map<String, Long> cursorsBySku = new HashMap<>();
    if (WaitlistHandler.isOfferingEnabled(sale)) {
      sale.stock()
          .forEach(
              (sku, stock) -> {
                if (stock.offerCursor() != null) {
                  cursorsBySku.put(sku, stock.offerCursor());
                }
              });
    }
    return cursorsBySku;
  }

  private static CommandResult applyCommand(
      SaleTransaction transaction, BatchInput input, SaleCommand command) {
    if (RaffleHandler.conflictsWithDraw(transaction.getSale(), command)) {
      return new CommandResult.Rejected(
          ErrorCode.UNAVAILABLE.withDetail(
              "The raffle of sale " + transaction.getSale().definition().id() + " is being drawn"));
    }
    return switch (command) {
      case SaleCommand.PlaceOrder placeOrder -> PurchaseHandler.placeOrder(transaction, placeOrder);
      case SaleCommand.CancelOrder cancel -> CancellationHandler.cancelOrder(transaction, cancel);
      case SaleCommand.RevokeOrder revoke -> CancellationHandler.revokeOrder(transaction, revoke);
      case SaleCommand.ApplyPayment payment ->
          PaymentHandler.applyPayment(transaction, payment.notification());
      case SaleCommand.JoinWaitlist join ->
          WaitlistHandler.joinWaitlist(transaction, join.placeOrder());
      case SaleCommand.EnterRaffle enter ->
          RaffleHandler.enterRaffle(transaction, enter.placeOrder());
      case SaleCommand.SetAdmissionRate rate ->
          LifecycleHandler.setAdmissionRate(transaction, rate);
      case SaleCommand.LeaveWaitlist leave ->
          WaitlistHandler.leaveWaitlist(transaction, leave.shopperId());
      case SaleCommand.EraseShopper erasure ->
          ShopperErasureHandler.eraseShopper(
              transaction,
              erasure,
              input.orderIdsByShopper().getOrDefault(erasure.shopperId(), List.of()));
      case SaleCommand.Prewarm prewarm -> LifecycleHandler.prewarmSale(transaction, prewarm);
      case SaleCommand.ChangeLifecycle lifecycle ->
          LifecycleHandler.changeLifecycle(transaction, lifecycle);
      case SaleCommand.SetEndTime endTime -> LifecycleHandler.setEndTime(transaction, endTime);
      case SaleCommand.MoveStock move -> LifecycleHandler.moveStock(transaction, move);
    };
  }

  /** Only pre-warm creates a sale. For any other command, a missing sale means data loss. */
  private static SaleState createInitialState(List<SaleCommand> commands) {
    if (!commands.isEmpty()
        && commands.getFirst() instanceof SaleCommand.Prewarm prewarm
        && prewarm.expectedRevision() == 0) {
      return new SaleState(Head.NONE, prewarm.definition(), SaleStatus.NEW, Map.of());
    }
    throw ErrorCode.UNAVAILABLE.withDetail("Redis does not have this sale").toException();
  }
}
