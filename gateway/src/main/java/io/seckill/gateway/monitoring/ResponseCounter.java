package io.seckill.gateway.monitoring;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.seckill.domain.error.ErrorCode;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/** Counts one gateway's responses to Buy in one second of one sale. Thread-safe and lock-free. */
final class ResponseCounter {
  /**
   * The counts since the previous report.
   *
   * @param id random, so that equal reports remain distinct members of a sorted set
   * @param latencyCounts counts by {@link LatencyBuckets} index
   */
  record Report(
      long id,
      @JsonProperty("second") long epochSecond,
      long orders,
      @JsonProperty("refusals") Map<String, Long> rejections,
      @JsonProperty("latency") Map<Integer, Long> latencyCounts) {}

  private static final ErrorCode[] ERROR_CODES = ErrorCode.values();

  /** One counter per error code, then one for orders. */
  private final AtomicLongArray outcomeCounts = new AtomicLongArray(ERROR_CODES.length + 1);

  private final AtomicLongArray latencyCounters = new AtomicLongArray(LatencyBuckets.BUCKET_COUNT);

  @SuppressWarnings("EnumOrdinal") // The ordinal is not used outside this class.
  void recordResponse(@Nullable ErrorCode errorCode, long latencyNanos) {
    outcomeCounts.incrementAndGet(errorCode == null ? ERROR_CODES.length : errorCode.ordinal());
    latencyCounters.incrementAndGet(LatencyBuckets.getBucketIndex(latencyNanos));
  }

  /** Returns and resets the counts; null if all are zero. */
  @Nullable Report drainCounts(long epochSecond) {
    Map<Integer, Long> countsByOutcome = drainCounts(outcomeCounts);
    if (countsByOutcome.isEmpty()) {
      return null;
    }
    long orders = Objects.requireNonNullElse(countsByOutcome.remove(ERROR_CODES.length), 0L);
    Map<String, Long> rejections = new HashMap<>();
    countsByOutcome.forEach((code, count) -> rejections.put(ERROR_CODES[code].toText(), count));
    return new Report(
        ThreadLocalRandom.current().nextLong(),
        epochSecond,
        orders,
        rejections,
        drainCounts(latencyCounters));
  }

  private static Map<Integer, Long> drainCounts(AtomicLongArray counters) {
    Map<Integer, Long> counts = new HashMap<>();
    for (int i = 0; i < counters.length(); i++) {
      if (counters.get(i) > 0) {
        counts.put(i, counters.getAndSet(i, 0));
      }
    }
    return counts;
  }
}
