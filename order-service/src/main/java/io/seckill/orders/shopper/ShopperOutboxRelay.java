package io.seckill.orders.shopper;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.runtime.StartupEvent;
import io.seckill.domain.json.Json;
import io.seckill.domain.shopper.ShopperChange;
import io.seckill.orders.jdbc.Transactions;
import io.seckill.orders.outbox.IngestTimeouts;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.ShopperKeys;
import io.seckill.redis.outbox.OutboxReader;
import io.seckill.runtime.concurrent.BackgroundLoops;
import io.seckill.runtime.concurrent.Deadline;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** Stores the changes from the shopper outbox in Postgres. */
@Singleton
final class ShopperOutboxRelay {
  private static final Logger LOG = Logger.getLogger(ShopperOutboxRelay.class);
  private static final int BATCH_SIZE = 1000;
  private static final Duration POLL_INTERVAL = Duration.ofMillis(200);

  private final OutboxReader reader;
  private final Transactions transactions;
  private final ShopperRecordRepository records;
  private final ShopperCacheWriter cacheWriter;
  private final ShopperCacheRestorer restorer;

  ShopperOutboxRelay(
      RedisClient redis,
      Transactions transactions,
      ShopperRecordRepository records,
      ShopperCacheWriter cacheWriter,
      ShopperCacheRestorer restorer) {
    this.reader = OutboxReader.ofList(redis, ShopperKeys.OUTBOX);
    this.transactions = transactions;
    this.records = records;
    this.cacheWriter = cacheWriter;
    this.restorer = restorer;
  }

  void startLoop(@Observes StartupEvent event, BackgroundLoops loops) {
    loops.start("shopper-outbox-relay", POLL_INTERVAL, () -> forwardBatch() == BATCH_SIZE);
  }

  /** Returns true once Postgres has every change that was in the outbox at the time of the call. */
  boolean awaitChangesIngested(Deadline deadline) {
    AtomicLong remainingCount = new AtomicLong(reader.countEntries());
    return deadline.waitUntil(
        IngestTimeouts.POLL_INTERVAL,
        () -> {
          int forwardedCount = forwardBatch();
          return forwardedCount == 0 || remainingCount.addAndGet(-forwardedCount) <= 0;
        });
  }

  /** Returns the number of entries that it read. */
  private int forwardBatch() {
    if (reader.countEntries() == 0) {
      return 0;
    }
    List<byte[]> entries =
        transactions.call(
            () -> {
              // Reading under the lock ensures that no reader applies an older entry after an
              // erasure.
              records.lockRecords();
              restorer.incrementBatchCount();
              List<byte[]> batch = reader.readEntries(BATCH_SIZE);
              applyChanges(batch.stream().flatMap(entry -> parseChange(entry).stream()).toList());
              return batch;
            });
    reader.acknowledge(entries);
    return entries.size();
  }

  /**
   * Merges {@code changes} with the stored versions, and writes the results to Postgres and Redis.
   */
  private void applyChanges(List<ShopperChange> changes) {
    Map<UUID, ShopperRecordVersion> versions = new HashMap<>();
    records
        .findByDigests(
            changes.stream().map(change -> ShopperRecordVersion.of(change).digest()).toList())
        .forEach(version -> versions.put(version.digest(), version));
    Map<UUID, ShopperChange> cacheUpdates = new HashMap<>();
    for (ShopperChange change : changes) {
      ShopperRecordVersion incomingVersion = ShopperRecordVersion.of(change);
      ShopperRecordVersion mergedVersion =
          versions.merge(
              incomingVersion.digest(), incomingVersion, ShopperRecordVersion::mergeWith);
      cacheUpdates.put(
          mergedVersion.digest(),
          requireNonNullElse(
              mergedVersion.content(),
              change.asRemoval().withTimestamp(mergedVersion.changedAtMicros())));
    }
    records.upsertVersions(versions.values());
    cacheWriter.writeChanges(cacheUpdates.values());
  }

  private static Optional<ShopperChange> parseChange(byte[] entry) {
    try {
      ShopperChange change = Json.read(entry, ShopperChange.class);
      if (change != null
          && change.kind() != null
          && Stream.of(change.shopperId(), change.id(), change.value())
              .allMatch(text -> text != null && text.indexOf(0) < 0)) {
        return Optional.of(change);
      }
    } catch (IllegalArgumentException e) {
      LOG.debugf(e, "An entry of %s is not valid JSON", ShopperKeys.OUTBOX);
    }
    LOG.errorf("Skipped an unreadable entry of %d bytes in %s", entry.length, ShopperKeys.OUTBOX);
    return Optional.empty();
  }
}
