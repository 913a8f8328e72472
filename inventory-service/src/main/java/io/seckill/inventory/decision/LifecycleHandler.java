package io.seckill.inventory.decision;

import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Rejection;
import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.event.SaleEvent.Transition;
import io.seckill.domain.sale.AdmissionPolicy;
import io.seckill.domain.sale.Raffle;
import io.seckill.domain.sale.SaleDefinition;
import io.seckill.domain.sale.SaleState;
import io.seckill.domain.sale.SaleStatus;
import io.seckill.domain.sale.SaleStatus.Stage;
import io.seckill.domain.sale.Stock;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Changes a sale as a whole: timed transitions, pre-warm, operator commands and the seal. */
final class LifecycleHandler {
  private static final CommandResult SUCCESS = new CommandResult.Success();
  private static final CommandResult ENDED =
      new CommandResult.Rejected(ErrorCode.ENDED.toRejection());
  private static final CommandResult ALREADY_OPENED =
      new CommandResult.Rejected(ErrorCode.ALREADY_OPENED.toRejection());

  private LifecycleHandler() {}

  static void advanceStage(SaleTransaction transaction) {
    SaleState sale = transaction.getSale();
    Stage stage = sale.status().getStageAt(sale.definition(), transaction.getNowMillis());
    if (stage != sale.status().stage()) {
      transaction.updateSale(
          stage == Stage.ENDED ? Transition.ENDED : Transition.OPENED,
          sale.definition(),
          sale.status().withStage(stage));
    }
  }

  static CommandResult prewarmSale(SaleTransaction transaction, SaleCommand.Prewarm command) {
    SaleStatus status = transaction.getSale().status();
    if (status.stage() != Stage.CLOSED || status.revision() != command.expectedRevision()) {
      return new CommandResult.Rejected(ErrorCode.STALE.toRejection());
    }
    // A sale in stage CLOSED has no orders, so its stock can be overwritten.
    List.copyOf(transaction.getSale().stock().keySet())
        .forEach(sku -> transaction.updateStock(sku, previousStock -> Stock.NONE));
    command
        .totals()
        .forEach(
            (sku, total) -> transaction.updateStock(sku, emptyStock -> emptyStock.addUnits(total)));
    return applyTransition(transaction, Transition.WARMED, command.definition(), status);
  }

  static CommandResult changeLifecycle(
      SaleTransaction transaction, SaleCommand.ChangeLifecycle command) {
    SaleCommand.LifecycleAction action = command.action();
    CommandResult rejected =
        action == SaleCommand.LifecycleAction.ARM || action == SaleCommand.LifecycleAction.CLOSE
            ? checkRevision(transaction, command.expectedRevision())
            : checkOperatorCommand(transaction, command.expectedRevision());
    if (rejected != null) {
      return rejected;
    }
    SaleDefinition definition = transaction.getSale().definition();
    SaleStatus status = transaction.getSale().status();
    Stage stage = status.stage();
    return switch (action) {
      case ARM ->
          stage == Stage.CLOSED
              ? applyTransition(
                  transaction, Transition.ARMED, definition, status.withStage(Stage.ARMED))
              : SUCCESS;
      case CLOSE ->
          stage == Stage.CLOSED || stage == Stage.ARMED
              ? applyTransition(
                  transaction, Transition.CLOSED, definition, status.withStage(Stage.CLOSED))
              : ALREADY_OPENED;
      case PAUSE -> setPaused(transaction, true);
      case RESUME -> setPaused(transaction, false);
      case END -> stage == Stage.ENDED ? SUCCESS : endSale(transaction, Transition.ENDED);
      case CANCEL -> status.cancelled() ? SUCCESS : endSale(transaction, Transition.CANCELLED);
      case SEAL ->
          stage == Stage.ENDED && !transaction.getSale().hasHolds()
              ? applyTransition(
                  transaction, Transition.SEALED, definition, status.withStage(Stage.SEALED))
              : new CommandResult.Rejected(
                  ErrorCode.CONFLICT.withDetail(
                      "Sale " + definition.id() + " has not ended, or has holds"));
    };
  }

  static CommandResult setEndTime(SaleTransaction transaction, SaleCommand.SetEndTime command) {
    CommandResult rejected = checkOperatorCommand(transaction, command.expectedRevision());
    if (rejected != null) {
      return rejected;
    }
    SaleState sale = transaction.getSale();
    if (sale.definition().endsAt() == command.endsAt()) {
      return SUCCESS;
    }
    if (sale.status().stage() == Stage.ENDED) {
      return ENDED;
    }
    if (command.endsAt() <= Math.max(sale.definition().startsAt(), transaction.getNowMillis())) {
      return new CommandResult.Rejected(
          Rejection.ofInvalidField("endsAt", "must be in the future, and after startsAt"));
    }
    Raffle raffle = sale.definition().admission().raffle();
    if (raffle != null && command.endsAt() <= raffle.drawAt()) {
      return new CommandResult.Rejected(
          Rejection.ofInvalidField("endsAt", "must be after the raffle's drawAt"));
    }
    return applyTransition(
        transaction,
        Transition.END_MOVED,
        sale.definition().withEndsAt(command.endsAt()),
        sale.status());
  }

  static CommandResult setAdmissionRate(
      SaleTransaction transaction, SaleCommand.SetAdmissionRate command) {
    CommandResult rejected = checkOperatorCommand(transaction, command.expectedRevision());
    if (rejected != null) {
      return rejected;
    }
    SaleDefinition definition = transaction.getSale().definition();
    AdmissionPolicy.WaitingRoom waitingRoom = definition.admission().waitingRoom();
    if (waitingRoom == null) {
      return new CommandResult.Rejected(ErrorCode.CONFLICT.withDetail("This sale has no queue"));
    }
    AdmissionPolicy nextPolicy =
        definition
            .admission()
            .with(
                new AdmissionPolicy.WaitingRoom(
                    command.perSecond(),
                    waitingRoom.passSeconds(),
                    waitingRoom.headStartSeconds()));
    return waitingRoom.perSecond() == command.perSecond()
        ? SUCCESS
        : applyTransition(
            transaction,
            Transition.RATE_SET,
            definition.withAdmission(nextPolicy),
            transaction.getSale().status());
  }

  static CommandResult moveStock(SaleTransaction transaction, SaleCommand.MoveStock command) {
    SaleEvent.StockMoved moved =
        new SaleEvent.StockMoved(command.id(), command.sku(), command.units());
    SaleEvent.StockMoved previousMove = transaction.getRecord(RecordType.STOCK_MOVES, command.id());
    if (previousMove != null) {
      return previousMove.equals(moved)
          ? SUCCESS
          : new CommandResult.Rejected(ErrorCode.IDEMPOTENCY_KEY_REUSED.toRejection());
    }
    CommandResult rejected = checkOperatorCommand(transaction, command.expectedRevision());
    if (rejected != null) {
      return rejected;
    }
    if (!transaction.getSale().definition().items().containsKey(command.sku())) {
      return new CommandResult.Rejected(
          ErrorCode.NOT_FOUND.withDetail("The sale has no item " + command.sku()));
    }
    long available = transaction.getSale().getStock(command.sku()).available();
    if (available + command.units() < 0) {
      return new CommandResult.Rejected(
          ErrorCode.NOT_ENOUGH.withDetail(
              "Only " + available + " units of " + command.sku() + " are available"));
    }
    transaction.updateStock(command.sku(), stock -> stock.addUnits(command.units()));
    transaction.putRecord(RecordType.STOCK_MOVES, command.id(), moved);
    transaction.emitEvent(moved);
    return applyTransition(
        transaction,
        Transition.STOCK_MOVED,
        transaction.getSale().definition(),
        transaction.getSale().status());
  }

  private static CommandResult setPaused(SaleTransaction transaction, boolean paused) {
    SaleStatus status = transaction.getSale().status();
    if (status.stage() == Stage.ENDED) {
      return ENDED;
    }
    if (status.paused() == paused) {
      return SUCCESS;
    }
    return applyTransition(
        transaction,
        paused ? Transition.PAUSED : Transition.RESUMED,
        transaction.getSale().definition(),
        new SaleStatus(status.stage(), paused, status.cancelled(), status.revision()));
  }

  private static CommandResult endSale(SaleTransaction transaction, Transition transition) {
    SaleDefinition definition = transaction.getSale().definition();
    applyTransition(
        transaction,
        transition,
        definition.withEndsAt(Math.min(definition.endsAt(), transaction.getNowMillis())),
        new SaleStatus(
            Stage.ENDED,
            false,
            transition == Transition.CANCELLED,
            transaction.getSale().status().revision()));
    // Starts the draw in this command, so that a later command of the batch cannot seal first.
    RaffleHandler.startDrawIfDue(transaction);
    RaffleHandler.finishDrawIfComplete(transaction);
    return SUCCESS;
  }

  /** Rejects in stage {@code CLOSED}, since pre-warm could overwrite the operator's change. */
  private static @Nullable CommandResult checkOperatorCommand(
      SaleTransaction transaction, @Nullable Long expectedRevision) {
    return transaction.getSale().status().stage() == Stage.CLOSED
        ? new CommandResult.Rejected(
            ErrorCode.UNAVAILABLE.withDetail(
                "Sale " + transaction.getSale().definition().id() + " is being pre-warmed"))
        : checkRevision(transaction, expectedRevision);
  }

  private static @Nullable CommandResult checkRevision(
      SaleTransaction transaction, @Nullable Long expectedRevision) {
    return expectedRevision == null || expectedRevision == transaction.getSale().status().revision()
        ? null
        : new CommandResult.Rejected(ErrorCode.STALE.toRejection());
  }

  private static CommandResult applyTransition(
      SaleTransaction transaction,
      Transition transition,
      SaleDefinition definition,
      SaleStatus status) {
    transaction.updateSale(transition, definition, status.incrementRevision());
    advanceStage(transaction);
    return SUCCESS;
  }
}
