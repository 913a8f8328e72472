package io.seckill.gateway.ratelimit;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.gateway.GatewayGoldenValues;
import io.seckill.gateway.config.GatewayConfig;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TokenBucketTableTest {
  private static final long NANOS_PER_SECOND = 1_000_000_000;
  private static final long KEY = RateLimiter.hashKey("ann");

  private final TokenBucketTable buckets = new TokenBucketTable(10);

  @Test
  void hashesKeysAsTheLastReleaseDoes() {
    assertThat(KEY).isEqualTo(Long.parseLong(GatewayGoldenValues.getValue("rate-limit-key")));
  }

  @Test
  void allowsABurstAndThenTheRefillRate() {
    assertThat(countAllowed(buckets, 100, 0)).isEqualTo(40);
    assertThat(countAllowed(buckets, 100, NANOS_PER_SECOND)).isEqualTo(10);
    assertThat(buckets.acquireToken(RateLimiter.hashKey("bob"), NANOS_PER_SECOND)).isZero();
  }

  @Test
  void returnsTheExactTimeUntilTheNextToken() {
    countAllowed(buckets, 1000, 0);
    long waitNanos = buckets.acquireToken(KEY, 0);
    assertThat(buckets.acquireToken(KEY, waitNanos - 1)).isPositive();
    assertThat(buckets.acquireToken(KEY, waitNanos)).isZero();
  }

  @Test
  void keepsAThrottledKeyWhileAMillionOthersAreInserted() {
    countAllowed(buckets, 100, 0);
    assertThat(
            IntStream.range(0, 1_000_000)
                .allMatch(i -> buckets.acquireToken(RateLimiter.hashKey("address-" + i), 0) == 0))
        .isTrue();
    assertThat(buckets.acquireToken(KEY, 0)).isPositive();
  }

  @Test
  void allowsTenThousandShoppersBehindOneAddressByDefault() {
    TokenBucketTable addresses = new TokenBucketTable(GatewayConfig.DEFAULT_ADDRESS_RATE);
    assertThat(countAllowed(addresses, 10_000, 0)).isEqualTo(10_000);
    for (int second = 1; second < 60; second++) {
      assertThat(countAllowed(addresses, 2000, second * NANOS_PER_SECOND)).isEqualTo(2000);
    }
  }

  @Test
  void sharesOneRateAcrossGateways() {
    List<TokenBucketTable> gateways =
        IntStream.range(0, 4).mapToObj(i -> new TokenBucketTable(10)).toList();
    int seconds = 600;
    long allowedCount = 0;
    for (int tick = 0; tick < 10 * seconds; tick++) {
      long nowNanos = tick * NANOS_PER_SECOND / 10;
      for (int i = 0; i < gateways.size(); i++) {
        allowedCount += countAllowed(gateways.get(i), 10, nowNanos);
        if (tick % 10 == 2 * i) {
          broadcastReport(gateways, i, nowNanos);
        }
      }
    }
    assertThat(allowedCount).isBetween(10L * seconds, 11L * seconds);
  }

  private static void broadcastReport(
      List<TokenBucketTable> gateways, int senderIndex, long nowNanos) {
    gateways
        .get(senderIndex)
        .drainUnreportedCounts(
            (key, count) ->
                IntStream.range(0, gateways.size())
                    .filter(receiverIndex -> receiverIndex != senderIndex)
                    .forEach(
                        receiverIndex ->
                            gateways.get(receiverIndex).chargeTokens(key, count, nowNanos)));
  }

  private static long countAllowed(TokenBucketTable buckets, int requestCount, long nowNanos) {
    return IntStream.range(0, requestCount)
        .filter(i -> buckets.acquireToken(KEY, nowNanos) == 0)
        .count();
  }
}
