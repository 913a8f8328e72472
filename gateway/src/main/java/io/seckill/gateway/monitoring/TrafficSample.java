package io.seckill.gateway.monitoring;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/**
 * The responses of all gateways to Buy in one second of a sale.
 *
 * @param orders the number of 201 responses, including those to retries
 * @param rejections counts by error code
 */
@Schema(name = "Second")
public record TrafficSample(
    Instant at,
    long orders,
    @JsonProperty("refusals") Map<String, Long> rejections,
    double p50Millis,
    double p99Millis) {
  static TrafficSample of(List<ResponseCounter.Report> reports) {
    long orders = 0;
    Map<String, Long> rejections = new TreeMap<>();
    SortedMap<Integer, Long> latencyCounts = new TreeMap<>();
    for (ResponseCounter.Report report : reports) {
      orders += report.orders();
      report.rejections().forEach((code, count) -> rejections.merge(code, count, Long::sum));
      report
          .latencyCounts()
          .forEach((bucket, count) -> latencyCounts.merge(bucket, count, Long::sum));
    }
    return new TrafficSample(
        Instant.ofEpochSecond(reports.getFirst().epochSecond()),
        orders,
        rejections,
        LatencyBuckets.computeQuantileMillis(0.5, latencyCounts),
        LatencyBuckets.computeQuantileMillis(0.99, latencyCounts));
  }
}
