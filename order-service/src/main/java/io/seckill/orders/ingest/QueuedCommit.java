package io.seckill.orders.ingest;

import io.seckill.domain.event.SaleCommit;
import io.seckill.domain.json.Json;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An entry of the outbox or the Kafka topic. {@code commit} is null unless {@code json} is a
 * well-formed commit of the expected sale.
 */
@SuppressWarnings("ArrayRecordComponent") // Entries are never compared, and too large to copy.
record QueuedCommit(byte[] json, @Nullable SaleCommit commit) {
  static QueuedCommit parse(String saleId, byte[] json) {
    try {
      SaleCommit commit = Json.read(json, SaleCommit.class);
      return new QueuedCommit(json, isWellFormed(commit, saleId) ? commit : null);
    } catch (IllegalArgumentException e) {
      return new QueuedCommit(json, null);
    }
  }

  long getSequence() {
    return commit == null ? 0 : commit.head().sequence();
  }

  /** Returns the deduplication id, which is stable across deliveries and unique within the sale. */
  String getId() {
    return commit == null ? UUID.nameUUIDFromBytes(json).toString() : commit.head().toText();
  }

  private static boolean isWellFormed(@Nullable SaleCommit commit, String saleId) {
    return commit != null
        && saleId.equals(commit.saleId())
        && Stream.of(commit.head(), commit.previousHead())
            .allMatch(
                head -> head != null && head.commitId() != null && head.commitId().indexOf(0) < 0)
        && commit.stock() != null
        && commit.events() != null
        && commit.head().epoch() == commit.previousHead().epoch()
        && commit.head().sequence() == commit.previousHead().sequence() + commit.events().size();
  }
}
