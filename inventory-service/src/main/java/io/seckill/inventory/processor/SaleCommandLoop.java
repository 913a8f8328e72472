package io.seckill.inventory.processor;

import io.seckill.domain.command.CommandBatch;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.RejectionException;
import io.seckill.runtime.concurrent.BackgroundLoop;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BooleanSupplier;

/**
 * The single writer of a sale in this process. Commands that arrive during a commit form the next
 * batch, so there is no batching delay at low load, and few commits at high load.
 *
 * <p>Any thread may call {@link #submit} and {@link #close}. All other state belongs to the loop's
 * thread.
 */
final class SaleCommandLoop implements AutoCloseable {
  static final int MAX_PENDING_BATCHES = 1024;
  private static final Duration IDLE_POLL_INTERVAL = Duration.ofMillis(200);

  private record PendingBatch(
      List<SaleCommand> commands,
      BooleanSupplier isCancelled,
      Promise<CommandBatch.Result> promise) {}

  private final BlockingQueue<PendingBatch> pendingBatches =
      new LinkedBlockingQueue<>(MAX_PENDING_BATCHES);
  private final String saleId;
  private final BatchProcessor processor;
  private final BackgroundLoop loop;
  private volatile long lastUsedNanos = System.nanoTime();
  private volatile boolean closed;

  SaleCommandLoop(String saleId, BatchProcessor processor) {
    this.processor = processor;
    this.saleId = saleId;
    this.loop =
        new BackgroundLoop(
            "sale-commands", saleId, IDLE_POLL_INTERVAL, this::processPendingBatches);
  }

  SaleCommandLoop start() {
    loop.start();
    return this;
  }

  /**
   * Queues {@code commands}, and discards them once {@code isCancelled} is true. Their shoppers
   * have then received a 503, and a retry may have been rejected, so applying them would create
   * orders that no client knows of.
   */
  Future<CommandBatch.Result> submit(List<SaleCommand> commands, BooleanSupplier isCancelled) {
    lastUsedNanos = System.nanoTime();
    PendingBatch batch = new PendingBatch(commands, isCancelled, Promise.promise());
    if (!pendingBatches.offer(batch)) {
      return Future.failedFuture(
          ErrorCode.UNAVAILABLE
              .withDetail("Sale " + saleId + " has " + MAX_PENDING_BATCHES + " batches queued")
              .toException());
    }
    // Checked after the offer, so that either this method or close fails the batch.
    if (closed && pendingBatches.remove(batch)) {
      batch.promise().fail(createStoppedException());
    }
    loop.wakeUp();
    return batch.promise().future();
  }

  boolean isIdleFor(Duration duration) {
    return pendingBatches.isEmpty() && System.nanoTime() - lastUsedNanos > duration.toNanos();
  }

  /**
   * Fails the queued batches, whose callers would otherwise block shutdown, and releases the lock,
   * so that another instance can acquire it. The fence rejects a commit in progress.
   */
  @Override
  public void close() {
    closed = true;
    loop.close();
    List<PendingBatch> queuedBatches = new ArrayList<>();
    pendingBatches.drainTo(queuedBatches);
    queuedBatches.forEach(batch -> batch.promise().fail(createStoppedException()));
    processor.releaseLock();
  }

  private RejectionException createStoppedException() {
    return ErrorCode.UNAVAILABLE
        .withDetail("The command loop of sale " + saleId + " has stopped")
        .toException();
  }

  private List<PendingBatch> dequeueBatches() {
    List<PendingBatch> batches = new ArrayList<>();
    int commandCount = 0;
    while (commandCount < CommandBatch.MAX_COMMANDS) {
      PendingBatch batch = pendingBatches.poll();
      if (batch == null) {
        break;
      }
      batches.add(batch);
      commandCount += batch.commands().size();
    }
    return batches;
  }

  private boolean processPendingBatches() {
    List<PendingBatch> batches = dequeueBatches();
    if (batches.isEmpty() && !processor.hasDueWork()) {
      return false;
    }
    try {
      completeBatches(batches, processUncancelledBatches(batches));
      return true;
    } catch (NotLockOwnerException e) {
      batches.forEach(batch -> batch.promise().fail(e));
      return !pendingBatches.isEmpty();
    } catch (RuntimeException | Error e) {
      // Fail the queued batches too; each would otherwise wait for its own timeout.
      pendingBatches.drainTo(batches);
      batches.forEach(
          batch ->
              batch
                  .promise()
                  .tryFail(
                      RejectionException.ofUnavailable("The command loop of sale " + saleId, e)));
      throw e;
    }
  }

  /** Removes cancelled batches from {@code batches}, and processes the rest. */
  private CommandBatch.Result processUncancelledBatches(List<PendingBatch> batches) {
    while (true) {
      batches.removeIf(
          batch ->
              batch.isCancelled().getAsBoolean()
                  && batch.promise().tryFail(ErrorCode.UNAVAILABLE.toRejection().toException()));
      List<SaleCommand> commands = new ArrayList<>();
      batches.forEach(batch -> commands.addAll(batch.commands()));
      try {
        return processor.processBatch(
            commands, () -> batches.stream().anyMatch(batch -> batch.isCancelled().getAsBoolean()));
      } catch (RequestCancelledException e) {
        // Repeat without the cancelled batch.
      }
    }
  }

  private static void completeBatches(
      List<PendingBatch> batches, CommandBatch.Result combinedResult) {
    int fromIndex = 0;
    for (PendingBatch batch : batches) {
      int toIndex = fromIndex + batch.commands().size();
      batch
          .promise()
          .complete(
              new CommandBatch.Result(
                  combinedResult.head(), combinedResult.results().subList(fromIndex, toIndex)));
      fromIndex = toIndex;
    }
  }
}
