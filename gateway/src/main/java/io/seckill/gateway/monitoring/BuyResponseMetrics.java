package io.seckill.gateway.monitoring;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Metrics;
import io.prometheus.metrics.model.registry.Collector;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.seckill.domain.error.ErrorCode;
import jakarta.annotation.PostConstruct;
import jakarta.inject.Singleton;
import java.util.stream.IntStream;

/**
 * Exports the responses to Buy as metrics. They are summed from the per-second reports, so they add
 * no work to a request. Thread-safe.
 */
@Singleton
final class BuyResponseMetrics implements Collector {
  private static final String ORDERED_OUTCOME = "ordered";

  /**
   * One bucket per power of two. A Micrometer timer cannot accept counts that are already bucketed.
   */
  private final long[] latencyCounts =
      new long[LatencyBuckets.BUCKET_COUNT / LatencyBuckets.BUCKETS_PER_DOUBLING];

  private double latencySumSeconds;

  @PostConstruct
  void registerMeters() {
    // Register at zero, or rate() would miss the first burst.
    getCounter(ORDERED_OUTCOME);
    for (ErrorCode code : ErrorCode.values()) {
      getCounter(code.toText());
    }
    PrometheusRegistry.defaultRegistry.register(this);
  }

  synchronized void addReport(ResponseCounter.Report report) {
    getCounter(ORDERED_OUTCOME).increment((double) report.orders());
    report.rejections().forEach((code, count) -> getCounter(code).increment(count.doubleValue()));
    report
        .latencyCounts()
        .forEach(
            (bucket, count) -> {
              latencyCounts[bucket / LatencyBuckets.BUCKETS_PER_DOUBLING] += count;
              latencySumSeconds += count * LatencyBuckets.getUpperBoundMicros(bucket) / 1e6;
            });
  }

  @Override
  public synchronized HistogramSnapshot collect() {
    double[] upperBoundsSeconds =
        IntStream.rangeClosed(1, latencyCounts.length)
            .mapToDouble(
                doubling ->
                    LatencyBuckets.getUpperBoundMicros(
                            doubling * LatencyBuckets.BUCKETS_PER_DOUBLING - 1)
                        / 1e6)
            .toArray();
    upperBoundsSeconds[upperBoundsSeconds.length - 1] = Double.POSITIVE_INFINITY;
    return HistogramSnapshot.builder()
        .name("seckill_answer_seconds")
        .help("Latency of responses to Buy inside the gateway")
        .dataPoint(
            HistogramDataPointSnapshot.builder()
                .classicHistogramBuckets(
                    ClassicHistogramBuckets.of(upperBoundsSeconds, latencyCounts))
                .sum(latencySumSeconds)
                .build())
        .build();
  }

  private static Counter getCounter(String outcome) {
    return Counter.builder("seckill.answers")
        .description("Responses to Buy")
        .tag("outcome", outcome)
        .register(Metrics.globalRegistry);
  }
}
