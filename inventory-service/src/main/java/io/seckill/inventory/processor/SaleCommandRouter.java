package io.seckill.inventory.processor;

import static java.util.Objects.requireNonNull;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.seckill.domain.command.CommandBatch;
import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.ErrorCode;
import io.seckill.inventory.config.InventoryConfig;
import io.seckill.inventory.redis.DurabilityChecker;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.SaleKeys;
import io.seckill.redis.sale.SaleIndexReader;
import io.seckill.runtime.client.ServiceClient;
import io.seckill.runtime.client.ServiceClientFactory;
import io.seckill.runtime.concurrent.BackgroundLoops;
import io.seckill.runtime.concurrent.Deadline;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;

/**
 * Routes commands to the command loop that owns their sale's lock, in this instance or another.
 * Thread-safe.
 */
@Singleton
public final class SaleCommandRouter {
  static final String FORWARDED_PARAMETER = "forwarded";
  private static final Duration LOCK_TTL = Duration.ofSeconds(2);

  /** Longer than the lease of an owner that has crashed. */
  private static final Duration LOCK_WAIT_TIMEOUT = LOCK_TTL.plusMillis(1500);

  private static final long RETRY_DELAY_MILLIS = 50;
  private static final Duration RECONCILE_INTERVAL = Duration.ofMillis(500);
  private static final Duration LOOP_IDLE_TIMEOUT = Duration.ofMinutes(1);

  private final Map<String, SaleCommandLoop> loopsBySaleId = new ConcurrentHashMap<>();
  private final Vertx vertx;
  private final RedisClient redis;
  private final SaleIndexReader saleIndex;
  private final ProcessorContext context;
  private final String ownAddress;
  private final ServiceClient peerClient;

  SaleCommandRouter(
      Vertx vertx,
      RedisClient redis,
      SaleIndexReader saleIndex,
      DurabilityChecker durabilityChecker,
      RecoverySource recoverySource,
      Clock clock,
      InventoryConfig config,
      ServiceClientFactory clientFactory) {
    this.vertx = vertx;
    this.redis = redis;
    this.saleIndex = saleIndex;
    this.context =
        new ProcessorContext(redis, durabilityChecker, recoverySource, clock, config.maxBacklog());
    this.ownAddress = config.advertisedAddress();
    this.peerClient = clientFactory.createClientForAddress("The sale's lock owner", ownAddress);
  }

  void startReconciliationLoop(@Observes StartupEvent event, BackgroundLoops loops) {
    loops.start("command-loop-reconciliation", RECONCILE_INTERVAL, this::reconcileCommandLoops);
  }

  void closeCommandLoops(@Observes ShutdownEvent event) {
    loopsBySaleId.values().forEach(SaleCommandLoop::close);
  }

  /** Blocks until {@code command} is committed, and throws if it was rejected. */
  public CommandResult executeCommand(String saleId, SaleCommand command) {
    return executeBatch(saleId, List.of(command)).getFirst();
  }

  /** Blocks until {@code commands} are committed, and throws the first rejection, if any. */
  public List<CommandResult> executeBatch(String saleId, List<SaleCommand> commands) {
    List<CommandResult> results =
        Futures.await(submitBatch(saleId, new CommandBatch(commands), () -> false)).results();
    results.forEach(CommandResult::throwIfRejected);
    return results;
  }

  Future<CommandBatch.Result> submitBatch(
      String saleId, CommandBatch batch, BooleanSupplier isCancelled) {
    return submitBatchWithRetry(saleId, batch, isCancelled, Deadline.after(LOCK_WAIT_TIMEOUT));
  }

  /** Submits without forwarding, so that a forwarded batch cannot cycle between instances. */
  Future<CommandBatch.Result> submitBatchLocally(
      String saleId, CommandBatch batch, BooleanSupplier isCancelled) {
    AtomicReference<Future<CommandBatch.Result>> result = new AtomicReference<>();
    // Inside compute, so that the loop cannot be removed as idle before it has the batch.
    loopsBySaleId.compute(
        saleId,
        (key, existingLoop) -> {
          SaleCommandLoop loop = existingLoop == null ? startCommandLoop(saleId) : existingLoop;
          result.set(loop.submit(batch.commands(), isCancelled));
          return loop;
        });
    return requireNonNull(result.get());
  }

  static <T> Future<T> createLockConflictFailure(String saleId) {
    return Future.failedFuture(
        ErrorCode.UNAVAILABLE
            .withDetail("Another instance owns the lock of sale " + saleId)
            .toException());
  }

  private Future<CommandBatch.Result> submitBatchWithRetry(
      String saleId, CommandBatch batch, BooleanSupplier isCancelled, Deadline deadline) {
    return submitBatchLocally(saleId, batch, isCancelled)
        .recover(
            failure -> {
              if (!(failure instanceof NotLockOwnerException notOwner)) {
                return Future.failedFuture(failure);
              }
              if (isCancelled.getAsBoolean()) {
                return createLockConflictFailure(saleId);
              }
              return forwardBatch(notOwner.ownerAddress, saleId, batch)
                  .recover(
                      forwardFailure ->
                          deadline.isExpired()
                              ? createLockConflictFailure(saleId)
                              : vertx
                                  .timer(RETRY_DELAY_MILLIS)
                                  .compose(
                                      ignored ->
                                          submitBatchWithRetry(
                                              saleId, batch, isCancelled, deadline)));
            });
  }

  private Future<CommandBatch.Result> forwardBatch(
      String ownerAddress, String saleId, CommandBatch batch) {
    // A lock with this instance's address belongs to its previous process, and must expire first.
    return ownerAddress.isEmpty() || ownerAddress.equals(ownAddress)
        ? createLockConflictFailure(saleId)
        : peerClient.postToAddress(
            ownerAddress,
            CommandBatch.getPath(saleId) + "?" + FORWARDED_PARAMETER + "=true",
            batch,
            CommandBatch.Result.class,
            LOCK_TTL);
  }

  private SaleCommandLoop startCommandLoop(String saleId) {
    SaleKeys keys = new SaleKeys(saleId);
    SaleLock lock = new SaleLock(redis, keys, ownAddress, LOCK_TTL);
    FencedCommit commit = new FencedCommit(redis, keys, lock, FencedCommit.SCRIPT);
    return new SaleCommandLoop(saleId, new BatchProcessor(context, keys, lock, commit)).start();
  }

  /** A live sale needs a loop even without requests, since its holds must expire. */
  private boolean reconcileCommandLoops() {
    Set<String> liveSaleIds = Futures.await(saleIndex.readLiveSaleIds());
    liveSaleIds.forEach(saleId -> loopsBySaleId.computeIfAbsent(saleId, this::startCommandLoop));
    loopsBySaleId.forEach(
        (saleId, loop) -> {
          // Closed outside computeIfPresent, since close blocks, which would pin the carrier
          // thread.
          if (!liveSaleIds.contains(saleId)
              && loopsBySaleId.computeIfPresent(
                      saleId,
                      (key, currentLoop) ->
                          currentLoop.isIdleFor(LOOP_IDLE_TIMEOUT) ? null : currentLoop)
                  == null) {
            loop.close();
          }
        });
    return false;
  }
}
