package io.seckill.orders.shopper;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.seckill.domain.error.Validation;
import io.seckill.domain.shopper.ShopperChange.Kind;
import io.seckill.orders.jdbc.Transactions;
import io.seckill.redis.client.LuaScript;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.ShopperKeys;
import io.seckill.redis.sale.SaleIndexReader;
import io.seckill.runtime.concurrent.BackgroundLoop;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Response;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Copies shopper records from Postgres to Redis: all of them after data loss, and the addresses
 * once for each new live sale. The set {@link ShopperKeys#RESTORED} marks what is complete, and is
 * lost together with the records.
 */
@Singleton
public final class ShopperCacheRestorer {
  /**
   * String: a copy of the batch count in Postgres. A lower value means that Redis was rolled back.
   */
  private static final String BATCH_COUNT_KEY = "shoppers:batches";

  private static final UUID MIN_DIGEST = new UUID(0, 0);

  // The token is missing if Redis lost data again, or a rebuild requested another restore.
  private static final LuaScript MARK_COMPLETE_SCRIPT =
      LuaScript.of(
"""
if redis.call('SREM', KEYS[1], ARGV[1]) == 0 then return 0 end
for i = 2, #ARGV do redis.call('SADD', KEYS[1], ARGV[i]) end
return 1
""");

  private final RedisClient redis;
  private final SaleIndexReader saleIndex;
  private final Transactions transactions;
  private final ShopperRecordRepository records;
  private final ShopperBatchCounterRepository batchCounter;
  private final ShopperCacheWriter cacheWriter;
  private final String inProgressToken = "begun:" + UUID.randomUUID();
  private final Lock restoreLock = new ReentrantLock();
  private final BackgroundLoop loop =
      new BackgroundLoop("shopper-cache-restore", Duration.ofSeconds(1), this::restoreNextKind);

  ShopperCacheRestorer(
      RedisClient redis,
      SaleIndexReader saleIndex,
      Transactions transactions,
      ShopperRecordRepository records,
      ShopperBatchCounterRepository batchCounter,
      ShopperCacheWriter cacheWriter) {
    this.redis = redis;
    this.saleIndex = saleIndex;
    this.transactions = transactions;
    this.records = records;
    this.batchCounter = batchCounter;
    this.cacheWriter = cacheWriter;
  }

  void startLoop(@Observes StartupEvent event) {
    loop.start();
  }

  void stopLoop(@Observes ShutdownEvent event) {
    loop.close();
  }

  /** Starts a full restore, and does not wait for it. */
  public void requestRestore() {
    Futures.await(redis.send(Command.DEL, ShopperKeys.RESTORED));
    loop.wakeUp();
  }

  /**
   * Counts one outbox batch, in Redis before Postgres commits. The caller holds the records lock.
   */
  void incrementBatchCount() {
    long batchCount = requestRestoreIfRolledBack() + 1;
    batchCounter.setBatchCount(batchCount);
    Futures.await(redis.send(Command.SET, BATCH_COUNT_KEY, batchCount));
  }

  void prewarmAddresses() {
    restoreLock.lock();
    try {
      Set<String> liveSaleIds = Futures.await(saleIndex.readLiveSaleIds());
      Set<String> markers = readRestoredMarkers();
      if (!markers.containsAll(liveSaleIds)) {
        restoreRecordsOfKind(Kind.ADDRESS, liveSaleIds);
        markers.stream()
            .filter(marker -> Validation.isId(marker) && !liveSaleIds.contains(marker))
            .forEach(
                settledSaleId -> redis.send(Command.SREM, ShopperKeys.RESTORED, settledSaleId));
      }
    } finally {
      restoreLock.unlock();
    }
  }

  private boolean restoreNextKind() {
    transactions.run(
        () -> {
          records.lockRecords();
          requestRestoreIfRolledBack();
        });
    restoreLock.lock();
    try {
      Set<String> markers = readRestoredMarkers();
      for (Kind kind : Kind.values()) {
        if (!markers.contains(ShopperKeys.getRestoredMember(kind))) {
          restoreRecordsOfKind(
              kind, kind == Kind.ADDRESS ? Futures.await(saleIndex.readLiveSaleIds()) : Set.of());
          // The next run rechecks from the first kind, since sign-in is blocked on the earliest
          // kinds.
          return true;
        }
      }
    } finally {
      restoreLock.unlock();
    }
    prewarmAddresses();
    return false;
  }

  /** Returns the batch count in Postgres. */
  private long requestRestoreIfRolledBack() {
    long batchCount = batchCounter.getBatchCount();
    Response redisBatchCount = Futures.await(redis.send(Command.GET, BATCH_COUNT_KEY));
    if ((redisBatchCount == null ? 0 : redisBatchCount.toLong()) < batchCount) {
      requestRestore();
      Futures.await(redis.send(Command.SET, BATCH_COUNT_KEY, batchCount));
    }
    return batchCount;
  }

  private Set<String> readRestoredMarkers() {
    return Set.copyOf(
        RedisClient.toStrings(Futures.await(redis.send(Command.SMEMBERS, ShopperKeys.RESTORED))));
  }

  /** Restores every record of {@code kind}, and then marks it and {@code saleIds} as complete. */
  private void restoreRecordsOfKind(Kind kind, Set<String> saleIds) {
    Futures.await(redis.send(Command.SADD, ShopperKeys.RESTORED, inProgressToken));
    UUID afterDigest = MIN_DIGEST;
    while (afterDigest != null) {
      afterDigest = restorePage(kind, afterDigest);
    }
    List<String> arguments =
        new ArrayList<>(List.of(inProgressToken, ShopperKeys.getRestoredMember(kind)));
    arguments.addAll(saleIds);
    Futures.await(redis.runScript(MARK_COMPLETE_SCRIPT, List.of(ShopperKeys.RESTORED), arguments));
  }

  /** Returns the last digest of the page, or null if the page is empty. */
  private @Nullable UUID restorePage(Kind kind, UUID afterDigest) {
    List<ShopperRecordVersion> page =
        transactions.call(
            () -> {
              records.lockRecords();
              List<ShopperRecordVersion> versions = records.findPageAfter(kind, afterDigest);
              cacheWriter.writeChanges(ShopperRecordVersion.listContents(versions));
              return versions;
            });
    return page.isEmpty() ? null : page.getLast().digest();
  }
}
