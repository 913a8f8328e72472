package io.seckill.gateway.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.domain.error.ErrorCode;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LatencyBucketsTest {
  @Test
  void overestimatesALatencyByAtMostAnEighth() {
    for (long micros = 8; micros < 60_000_000; micros += 1 + micros / 50) {
      double reportedMillis =
          LatencyBuckets.computeQuantileMillis(
              1, new TreeMap<>(Map.of(LatencyBuckets.getBucketIndex(micros * 1000), 1L)));
      assertThat(reportedMillis).isBetween(micros / 1000.0, micros * 1.125 / 1000);
    }
    assertThat(LatencyBuckets.getBucketIndex(-1)).isZero();
    assertThat(LatencyBuckets.getBucketIndex(Long.MAX_VALUE))
        .isEqualTo(LatencyBuckets.BUCKET_COUNT - 1);
  }

  @Test
  void computesPercentilesOverAllGateways() {
    ResponseCounter fastGateway = new ResponseCounter();
    ResponseCounter slowGateway = new ResponseCounter();
    IntStream.range(0, 98).forEach(i -> fastGateway.recordResponse(ErrorCode.SOLD_OUT, 1_000_000));
    IntStream.range(0, 2).forEach(i -> slowGateway.recordResponse(null, 500_000_000));

    TrafficSample sample =
        TrafficSample.of(List.of(fastGateway.drainCounts(7), slowGateway.drainCounts(7)));

    assertThat(sample)
        .isEqualTo(
            new TrafficSample(
                Instant.ofEpochSecond(7), 2, Map.of("sold-out", 98L), 1.024, 524.288));
    assertThat(fastGateway.drainCounts(7)).isNull();
  }
}
