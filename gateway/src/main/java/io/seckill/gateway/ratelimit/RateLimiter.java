package io.seckill.gateway.ratelimit;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;
import static io.vertx.redis.client.Command.PUBLISH;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.scheduler.Scheduled;
import io.seckill.domain.error.Rejection;
import io.seckill.domain.sale.WarmupSale;
import io.seckill.gateway.config.GatewayConfig;
import io.seckill.gateway.redis.RedisSubscription;
import io.seckill.redis.client.RedisClient;
import io.seckill.runtime.concurrent.Futures;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.security.SecureRandom;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Limits the request rate of each shopper and client address. Decisions are made in memory, and
 * gateways exchange their busiest keys' counts once a second. Thread-safe.
 */
@Singleton
public final class RateLimiter {

  private static final String REPORT_CHANNEL = "gateways:spent";

  /** A report is the gateway id, followed by entries of table index, key and count. */
  private static final int REPORT_ENTRY_BYTES = 1 + 2 * Long.BYTES;

  private final long gatewayId = new SecureRandom().nextLong();
  private final long originNanos = System.nanoTime();
  private final RedisClient redis;
  private final ClientAddressResolver addressResolver;
  private final long addressRate;
  private final TokenBucketTable shopperBuckets;
  private final TokenBucketTable addressBuckets;
  private final List<TokenBucketTable> tables;
  private final RedisSubscription reportSubscription;

  RateLimiter(
      Vertx vertx, RedisClient redis, ClientAddressResolver addressResolver, GatewayConfig config) {
    this.redis = redis;
    this.addressResolver = addressResolver;
    this.addressRate = config.addressRate();
    this.shopperBuckets = new TokenBucketTable(config.shopperRate());
    this.addressBuckets = new TokenBucketTable(addressRate);
    this.tables = List.of(shopperBuckets, addressBuckets);
    this.reportSubscription =
        new RedisSubscription(
            vertx,
            redis,
            REPORT_CHANNEL,
            report -> applyReport(report.toBuffer()),
            subscribed -> {});
  }

  void subscribeToReports(@Observes StartupEvent event) {
    reportSubscription.open();
  }

  void closeSubscription(@Observes ShutdownEvent event) {
    reportSubscription.close();
  }

  /**
   * Returns null if the request is allowed. The shopper's limit is checked first, so that one
   * shopper cannot exhaust the limit of a shared address.
   */
  public @Nullable Rejection checkShopperLimit(String shopperId, HttpServerRequest request) {
    long nowNanos = getElapsedNanos();
    long waitNanos = shopperBuckets.acquireToken(hashKey(shopperId), nowNanos);
    String address = addressResolver.resolveAddress(request);
    // Warm-up requests must not consume the limit of a reverse proxy on this host.
    return toRejection(
        waitNanos > 0
            ? waitNanos
            : addressBuckets.acquireToken(
                hashKey(WarmupSale.isWarmupId(shopperId) ? shopperId : address), nowNanos));
  }

  /**
   * For public routes. Throws {@code RATE_LIMITED} if the client address exceeds its anonymous
   * limit, which is separate from its authenticated one.
   */
  public void enforceAnonymousLimit(HttpServerRequest request) {
    Rejection rejection =
        toRejection(
            addressBuckets.acquireToken(
                ~hashKey(addressResolver.resolveAddress(request)), getElapsedNanos()));
    if (rejection != null) {
      throw rejection.toException();
    }
  }

  /**
   * Returns null if an unknown operator key or cookie may be looked up. Each client address has a
   * separate bucket for this, at the shopper rate.
   */
  public @Nullable Rejection checkCredentialLookupLimit(HttpServerRequest request) {
    return toRejection(
        shopperBuckets.acquireToken(
            ~hashKey(addressResolver.resolveAddress(request)), getElapsedNanos()));
  }

  /** Refills both buckets of {@code address} after a warm-up run. */
  public void resetAddressBuckets(String address) {
    long key = hashKey(addressResolver.resolveAddress(address, List.of()));
    addressBuckets.refillBucket(key);
    addressBuckets.refillBucket(~key);
  }

  /** Returns the capacity of a client address's bucket. */
  public long getAddressBurstSize() {
    return addressRate * TokenBucketTable.BURST_SECONDS;
  }

  /** The result is sent in reports, so it must be equal on all gateways. */
  static long hashKey(String name) {
    long key = name.length();
    for (int i = 0; i < name.length(); i++) {
      key = (key ^ name.charAt(i)) * 0xFF51AFD7ED558CCDL;
      key ^= key >>> 32;
    }
    return key;
  }

  private static @Nullable Rejection toRejection(long waitNanos) {
    return waitNanos == 0
        ? null
        : Rejection.ofRateLimit(Math.ceilDiv(waitNanos, TimeUnit.SECONDS.toNanos(1)));
  }

  /** If a report is lost, each gateway still enforces its local limit. */
  @Scheduled(identity = "rate-limit-report", every = "1s", concurrentExecution = SKIP)
  @RunOnVirtualThread
  void publishReport() {
    Buffer report = Buffer.buffer().appendLong(gatewayId);
    for (TokenBucketTable table : tables) {
      table.drainUnreportedCounts(
          (key, count) ->
              report.appendByte((byte) tables.indexOf(table)).appendLong(key).appendLong(count));
    }
    if (report.length() > Long.BYTES) {
      Futures.await(redis.send(PUBLISH, REPORT_CHANNEL, report.getBytes()));
    }
  }

  private void applyReport(Buffer report) {
    if (report.getLong(0) != gatewayId) {
      long nowNanos = getElapsedNanos();
      for (int offset = Long.BYTES; offset < report.length(); offset += REPORT_ENTRY_BYTES) {
        tables
            .get(report.getByte(offset))
            .chargeTokens(
                report.getLong(offset + 1), report.getLong(offset + 1 + Long.BYTES), nowNanos);
      }
    }
  }

  private long getElapsedNanos() {
    return System.nanoTime() - originNanos;
  }
}
