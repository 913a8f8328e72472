package io.seckill.gateway.client;

import io.seckill.domain.command.CommandBatch;
import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.ErrorCode;
import io.seckill.runtime.client.ServiceClient;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Sends one sale's commands, with one batch in flight at a time. Commands that arrive meanwhile
 * form the next batch, so there is no timer and a single command is not delayed. Thread-safe.
 */
public final class CommandBatcher {
  /** Less than half a second of work. A longer queue would only add latency. */
  static final int MAX_PENDING_COMMANDS = 8192;

  /** Longer than the lease of a sale lock whose holder has crashed. */
  private static final Duration BATCH_TIMEOUT = Duration.ofSeconds(4);

  private record PendingCommand(
      SaleCommand command, BooleanSupplier isCancelled, Promise<CommandResult> result) {}

  private final Function<CommandBatch, Future<CommandBatch.Result>> batchSender;

  private final Queue<PendingCommand> pendingCommands = new ArrayDeque<>();
  private boolean batchInFlight;

  public CommandBatcher(Function<CommandBatch, Future<CommandBatch.Result>> batchSender) {
    this.batchSender = batchSender;
  }

  public static Future<CommandBatch.Result> postBatch(
      ServiceClient service, String saleId, CommandBatch batch) {
    return service.sendRequest(
        saleId,
        HttpMethod.POST,
        CommandBatch.getPath(saleId),
        batch,
        CommandBatch.Result.class,
        BATCH_TIMEOUT);
  }

  public Future<CommandResult> submitCommand(SaleCommand command) {
    return submitCommand(command, () -> false);
  }

  /**
   * Drops {@code command} if {@code isCancelled} is true before it is sent, since the client may
   * already have received a rejection for a retry.
   */
  public Future<CommandResult> submitCommand(SaleCommand command, BooleanSupplier isCancelled) {
    PendingCommand pending = new PendingCommand(command, isCancelled, Promise.promise());
    boolean wasIdle;
    synchronized (this) {
      if (pendingCommands.size() >= MAX_PENDING_COMMANDS) {
        return Future.failedFuture(
            ErrorCode.UNAVAILABLE
                .withDetail(
                    "The sale is overloaded: " + MAX_PENDING_COMMANDS + " commands are pending")
                .toException());
      }
      pendingCommands.add(pending);
      wasIdle = !batchInFlight;
      batchInFlight = true;
    }
    if (wasIdle) {
      runAfterCurrentEvents(this::sendNextBatch);
    }
    return pending.result().future();
  }

  /**
   * Lets the event loop read all pending requests first, so that a burst starts with a full batch.
   */
  private static void runAfterCurrentEvents(Runnable task) {
    Context context = Vertx.currentContext();
    if (context != null && Context.isOnEventLoopThread()) {
      context.runOnContext(ignored -> task.run());
    } else {
      task.run();
    }
  }

  private void sendNextBatch() {
    List<PendingCommand> batchCommands = dequeueCommands(CommandBatch.MAX_COMMANDS);
    if (batchCommands.isEmpty()) {
      return;
    }
    batchCommands.removeIf(
        pending ->
            pending.isCancelled().getAsBoolean()
                && pending.result().tryFail(ErrorCode.UNAVAILABLE.toRejection().toException()));
    if (batchCommands.isEmpty()) {
      sendNextBatch();
      return;
    }
    Future.succeededFuture(
            new CommandBatch(batchCommands.stream().map(PendingCommand::command).toList()))
        .compose(batchSender)
        .onComplete(
            batchResult -> completeBatch(batchCommands, batchResult.results()),
            failure -> failBatchAndQueue(batchCommands, failure));
  }

  private void completeBatch(List<PendingCommand> batchCommands, List<CommandResult> results) {
    // Send first, so that the service processes the next batch while the responses are written.
    sendNextBatch();
    for (int i = 0; i < batchCommands.size(); i++) {
      batchCommands.get(i).result().complete(results.get(i));
    }
  }

  /**
   * Also fails the queued commands, which would hit the same failure after one timeout per batch.
   */
  private void failBatchAndQueue(List<PendingCommand> batchCommands, Throwable failure) {
    List<PendingCommand> queuedCommands = dequeueCommands(MAX_PENDING_COMMANDS);
    if (!queuedCommands.isEmpty()) {
      sendNextBatch();
    }
    Stream.concat(batchCommands.stream(), queuedCommands.stream())
        .forEach(pending -> pending.result().fail(failure));
  }

  /** If the result is not empty, the caller must call {@link #sendNextBatch} afterwards. */
  private synchronized List<PendingCommand> dequeueCommands(int maxCount) {
    List<PendingCommand> batchCommands = new ArrayList<>();
    while (batchCommands.size() < maxCount && !pendingCommands.isEmpty()) {
      batchCommands.add(pendingCommands.remove());
    }
    batchInFlight = !batchCommands.isEmpty();
    return batchCommands;
  }
}
