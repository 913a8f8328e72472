package io.seckill.gateway.ratelimit;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.BiConsumer;

/**
 * Token buckets for any number of keys, in a fixed-size, set-associative table. A bucket is stored
 * as the time at which it is full again. A new key evicts the fullest bucket of its set, so a flood
 * of keys cannot evict a throttled one.
 *
 * <p>Lock-free. Two threads that claim a slot concurrently may each allow one extra request. Times
 * are non-negative nanoseconds.
 */
final class TokenBucketTable {
  /** A bucket's capacity, in seconds of its rate. */
  static final long BURST_SECONDS = 4;

  private static final long NANOS_PER_SECOND = TimeUnit.SECONDS.toNanos(1);

  /** Caps the delay caused by tokens spent at other gateways. */
  private static final long MAX_DEBT_NANOS = (BURST_SECONDS + 30) * NANOS_PER_SECOND;

  private static final int SET_INDEX_BITS = 14;
  private static final int SLOTS_PER_SET = 4;

  // Offsets of a slot's cells. Offset 0 holds the key.
  private static final int FULL_AT_OFFSET = 1;
  private static final int UNREPORTED_OFFSET = 2;
  private static final int CELLS_PER_SLOT = 3;

  private final AtomicLongArray cells =
      new AtomicLongArray((SLOTS_PER_SET * CELLS_PER_SLOT) << SET_INDEX_BITS);
  private final long nanosPerToken;
  private final long minReportedCount;

  TokenBucketTable(long tokensPerSecond) {
    nanosPerToken = Math.max(1, NANOS_PER_SECOND / tokensPerSecond);
    minReportedCount = Math.max(2, tokensPerSecond / 10);
  }

  /** Returns 0 if a token was acquired, or else the nanoseconds until one is available. */
  long acquireToken(long key, long nowNanos) {
    int slot = findOrClaimSlot(key);
    while (true) {
      long fullAtNanos = cells.get(slot + FULL_AT_OFFSET);
      long nextFullAtNanos = Math.max(fullAtNanos, nowNanos) + nanosPerToken;
      long waitNanos = nextFullAtNanos - nowNanos - BURST_SECONDS * NANOS_PER_SECOND;
      if (waitNanos > 0) {
        return waitNanos;
      }
      if (cells.compareAndSet(slot + FULL_AT_OFFSET, fullAtNanos, nextFullAtNanos)) {
        cells.incrementAndGet(slot + UNREPORTED_OFFSET);
        return 0;
      }
    }
  }

  /**
   * Emits and resets each count of locally spent tokens that has reached {@code minReportedCount}.
   * Lower counts keep accumulating.
   */
  void drainUnreportedCounts(BiConsumer<Long, Long> keyCountConsumer) {
    for (int slot = 0; slot < cells.length(); slot += CELLS_PER_SLOT) {
      if (cells.get(slot + UNREPORTED_OFFSET) >= minReportedCount) {
        keyCountConsumer.accept(cells.get(slot), cells.getAndSet(slot + UNREPORTED_OFFSET, 0));
      }
    }
  }

  /** Deducts {@code count} tokens that were spent at another gateway. */
  void chargeTokens(long key, long count, long nowNanos) {
    cells.updateAndGet(
        findOrClaimSlot(key) + FULL_AT_OFFSET,
        fullAtNanos ->
            Math.min(
                Math.max(fullAtNanos, nowNanos) + count * nanosPerToken,
                nowNanos + MAX_DEBT_NANOS));
  }

  void refillBucket(long key) {
    cells.set(findOrClaimSlot(key) + FULL_AT_OFFSET, 0);
  }

  private int findOrClaimSlot(long key) {
    int firstSlot =
        (int) ((key * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SET_INDEX_BITS))
            * SLOTS_PER_SET
            * CELLS_PER_SLOT;
    int evictedSlot = firstSlot;
    for (int slot = firstSlot;
        slot < firstSlot + SLOTS_PER_SET * CELLS_PER_SLOT;
        slot += CELLS_PER_SLOT) {
      if (cells.get(slot) == key) {
        return slot;
      }
      if (cells.get(slot + FULL_AT_OFFSET) < cells.get(evictedSlot + FULL_AT_OFFSET)) {
        evictedSlot = slot;
      }
    }
    cells.setRelease(evictedSlot + FULL_AT_OFFSET, 0);
    cells.setRelease(evictedSlot + UNREPORTED_OFFSET, 0);
    cells.setRelease(evictedSlot, key);
    return evictedSlot;
  }
}
