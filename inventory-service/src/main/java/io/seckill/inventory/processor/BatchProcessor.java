package io.seckill.inventory.processor;

import io.seckill.domain.command.CommandBatch;
import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.event.SaleCommit;
import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.sale.DrawPage;
import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.SaleState;
import io.seckill.inventory.decision.BatchInput;
import io.seckill.inventory.decision.Decision;
import io.seckill.inventory.decision.SaleStateMachine;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.SaleKeys;
import io.seckill.redis.sale.SaleIndexReader;
import io.seckill.redis.sale.SaleReader;
import io.seckill.redis.sale.SaleSnapshot;
import io.seckill.runtime.concurrent.Futures;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Processes one batch: lock, read, decide, commit. Except for {@link #releaseLock}, only the
 * command loop's thread may call it.
 */
final class BatchProcessor {
  private static final int MAX_ATTEMPTS = 3;

  private final SaleReader saleReader;
  private final SaleIndexReader saleIndex;
  private final SaleKeys keys;
  private final SaleLock lock;
  private final BatchInputReader inputReader;
  private final OrderNumberAllocator orderNumberAllocator;
  private final FencedCommit commit;
  private final DataLossDetector dataLossDetector;
  private final OutboxBackpressure backpressure;
  private final BatchMetrics metrics;

  /** The cached state. If it is stale, the fence rejects the commit. */
  private @Nullable SaleState sale;

  /** If true, {@link #sale} is probably current. */
  private boolean lastCommitSucceeded;

  BatchProcessor(ProcessorContext context, SaleKeys keys, SaleLock lock, FencedCommit commit) {
    RedisClient redis = context.redis();
    this.saleReader = new SaleReader(redis, keys.saleId());
    this.saleIndex = new SaleIndexReader(redis);
    this.keys = keys;
    this.lock = lock;
    this.commit = commit;
    this.dataLossDetector = new DataLossDetector(context, keys, lock, commit);
    this.backpressure = new OutboxBackpressure(saleReader, context.maxBacklog());
    this.metrics = new BatchMetrics(keys.saleId());
    this.inputReader = new BatchInputReader(redis, keys, context.clock());
    this.orderNumberAllocator = new OrderNumberAllocator(redis, keys);
  }

  CommandBatch.Result processBatch(List<SaleCommand> commands) {
    return processBatch(commands, () -> false);
  }

  /**
   * Returns once the results are durable. If it throws, the batch may or may not be committed.
   *
   * @param isCancelled evaluated immediately before the commit, since the process can pause at any
   *     step
   */
  CommandBatch.Result processBatch(List<SaleCommand> commands, BooleanSupplier isCancelled) {
    long startNanos = System.nanoTime();
    boolean canUseCachedState =
        sale != null
            && lastCommitSucceeded
            && lock.isLikelyHeld()
            && dataLossDetector.isRecentlyVerified();
    lastCommitSucceeded = false;
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      if (attempt > 0 || !canUseCachedState) {
        lock.acquire();
        SaleSnapshot snapshot = readSnapshot();
        if (snapshot.sale() == null && Futures.await(saleIndex.isSettled(keys.saleId()))) {
          return createSealedResult(commands);
        }
        sale = dataLossDetector.verifyOrRebuild(snapshot);
        backpressure.refreshDrainedSequence(sale);
      }
      if (sale != null && sale.isSealed()) {
        return createSealedResult(commands);
      }
      BatchInput input = inputReader.readInput(sale, backpressure.isFull(sale), commands);
      long firstOrderNumber =
          sale == null
              ? 0
              : orderNumberAllocator.allocateNumbers(
                  sale.head(), SaleStateMachine.getMaxOrderCount(input, commands));
      String commitId = Long.toHexString(ThreadLocalRandom.current().nextLong());
      Decision decision =
          SaleStateMachine.decide(
              input, commands, new SaleStateMachine.CommitIds(commitId, firstOrderNumber));
      if (isCancelled.getAsBoolean()) {
        throw new RequestCancelledException();
      }
      Head previousHead = sale == null ? null : sale.head();
      if (commit.tryApply(
          previousHead,
          RedisWriteBuilder.buildCommitWrites(keys, input, decision),
          requiresInvalidation(decision))) {
        metrics.recordCommit(previousHead, decision.sale().head(), commands.size(), startNanos);
        sale = decision.sale();
        lastCommitSucceeded = true;
        dataLossDetector.recordCommit(decision.sale().head());
        return new CommandBatch.Result(decision.sale().head(), decision.results());
      }
    }
    throw ErrorCode.UNAVAILABLE
        .withDetail(
            "The fence rejected " + MAX_ATTEMPTS + " consecutive commits of sale " + keys.saleId())
        .toException();
  }

  /** Whether a timed change or a waitlist offer is due. It reads without the lock. */
  boolean hasDueWork() {
    SaleSnapshot snapshot = readSnapshot();
    SaleState currentState = snapshot.sale();
    sale = currentState;
    return currentState != null
        && (SaleStateMachine.hasDueWork(currentState, snapshot.nowMillis())
            || (currentState.hasHolds() && inputReader.hasExpiredHold(snapshot.nowMillis())));
  }

  void releaseLock() {
    lock.release();
    commit.releaseConnection();
  }

  private static CommandBatch.Result createSealedResult(List<SaleCommand> commands) {
    return new CommandBatch.Result(
        Head.NONE, Collections.nCopies(commands.size(), new CommandResult.SaleSealed()));
  }

  private SaleSnapshot readSnapshot() {
    return Futures.await(saleReader.readSnapshot(sale));
  }

  /** Whether a request that a gateway rejected from its cache could succeed after this commit. */
  private static boolean requiresInvalidation(Decision decision) {
    SaleCommit commit = decision.commit();
    return commit != null
        && !commit.events().stream().allMatch(BatchProcessor::preservesRejections);
  }

  private static boolean preservesRejections(SaleEvent event) {
    return switch (event) {
      case SaleEvent.OrderChanged changed ->
          changed.order().placedSequence() == changed.order().version();
      case SaleEvent.WaitlistChanged changed -> changed.entry() != null;
      case SaleEvent.RaffleEntryChanged changed -> changed.outcome() == DrawPage.Outcome.WAITING;
      default -> false;
    };
  }
}
