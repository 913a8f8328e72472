package io.seckill.gateway.monitoring;

import java.util.Map;
import java.util.SortedMap;

/**
 * Histogram buckets for latencies, eight per power of two, so that the counts of gateways can be
 * summed.
 */
final class LatencyBuckets {
  /** The last bucket counts all latencies above about a minute. */
  static final int BUCKET_COUNT = 192;

  private static final int SUB_BUCKET_BITS = 3;
  static final int BUCKETS_PER_DOUBLING = 1 << SUB_BUCKET_BITS;

  private LatencyBuckets() {}

  static int getBucketIndex(long nanos) {
    long micros = Math.max(BUCKETS_PER_DOUBLING, nanos / 1000);
    int doublings = Long.SIZE - 1 - Long.numberOfLeadingZeros(micros) - SUB_BUCKET_BITS;
    return (int)
        Math.min(
            BUCKET_COUNT - 1,
            (long) doublings * BUCKETS_PER_DOUBLING + (micros >> doublings) - BUCKETS_PER_DOUBLING);
  }

  static long getUpperBoundMicros(int bucket) {
    return (bucket % BUCKETS_PER_DOUBLING + BUCKETS_PER_DOUBLING + 1L)
        << (bucket / BUCKETS_PER_DOUBLING);
  }

  /**
   * Returns the upper bound of the bucket that contains {@code quantile}, which is at most 12.5%
   * too high.
   */
  static double computeQuantileMillis(double quantile, SortedMap<Integer, Long> countsByBucket) {
    double remainingCount =
        quantile * countsByBucket.values().stream().mapToLong(Long::longValue).sum();
    for (Map.Entry<Integer, Long> bucket : countsByBucket.entrySet()) {
      remainingCount -= bucket.getValue();
      if (remainingCount <= 0) {
        return getUpperBoundMicros(bucket.getKey()) / 1000.0;
      }
    }
    return 0;
  }
}
