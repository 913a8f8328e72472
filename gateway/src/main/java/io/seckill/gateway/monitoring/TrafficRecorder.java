package io.seckill.gateway.monitoring;

import io.quarkus.runtime.StartupEvent;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.RejectionException;
import io.seckill.domain.json.Json;
import io.seckill.domain.sale.WarmupSale;
import io.seckill.gateway.sale.SaleRegistry;
import io.seckill.redis.client.RedisClient;
import io.seckill.runtime.concurrent.BackgroundLoops;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Response;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Counts the responses to Buy in memory, and writes the counts to Redis once a second, where those
 * of all gateways are merged. A lost report only leaves a gap in a chart. Thread-safe.
 */
@Singleton
public final class TrafficRecorder {
  static final Duration RETENTION = Duration.ofMinutes(15);

  private static final Duration REPORT_INTERVAL = Duration.ofSeconds(1);

  /** Longer than any thread takes between reading the clock and incrementing a counter. */
  private static final long COUNTER_TTL_SECONDS = 10;

  private record CounterKey(String saleId, long epochSecond) {}

  private final Map<CounterKey, ResponseCounter> counters = new ConcurrentHashMap<>();
  private final RedisClient redis;
  private final SaleRegistry sales;
  private final BuyResponseMetrics metrics;
  private final Clock clock;

  /** The Redis clock minus {@link #clock}, so that all gateways use the same second boundaries. */
  private volatile long clockOffsetMillis;

  TrafficRecorder(RedisClient redis, SaleRegistry sales, BuyResponseMetrics metrics, Clock clock) {
    this.redis = redis;
    this.sales = sales;
    this.metrics = metrics;
    this.clock = clock;
  }

  void startReporting(@Observes StartupEvent event, BackgroundLoops loops) {
    loops.start("traffic-report", REPORT_INTERVAL, this::writeReports);
  }

  /**
   * {@code errorCode} is null for an order. An unknown {@code saleId} is ignored, which bounds the
   * memory.
   */
  public void recordResponse(String saleId, @Nullable ErrorCode errorCode, long startNanos) {
    CounterKey key = new CounterKey(saleId, getEpochSecond());
    ResponseCounter counter = counters.get(key);
    if (counter == null && sales.isLive(saleId)) {
      counter = counters.computeIfAbsent(key, ignored -> new ResponseCounter());
    }
    if (counter != null) {
      counter.recordResponse(errorCode, System.nanoTime() - startNanos);
    }
  }

  /**
   * Returns a handler that counts a request that fails before the sale decides it, such as a
   * rate-limited one.
   */
  public Handler<Throwable> createFailureRecorder(String saleId) {
    long startNanos = System.nanoTime();
    return failure ->
        recordResponse(
            saleId,
            failure instanceof RejectionException exception
                ? exception.getRejection().code()
                : ErrorCode.INTERNAL,
            startNanos);
  }

  /**
   * Returns a sample for each second with a response, oldest first. The last two may be incomplete.
   * Blocks.
   */
  List<TrafficSample> readRecentSamples(String saleId, long windowSeconds) {
    Response reports =
        Futures.await(
            redis.send(
                Command.ZRANGE,
                getReportsKey(saleId),
                getEpochSecond() - windowSeconds,
                "+inf",
                "BYSCORE"));
    return reports.stream()
        .map(json -> Json.read(json.toBytes(), ResponseCounter.Report.class))
        .collect(
            Collectors.groupingBy(
                ResponseCounter.Report::epochSecond, TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(TrafficSample::of)
        .toList();
  }

  private boolean writeReports() {
    long nowSeconds = getEpochSecond();
    List<Future<List<Response>>> writes = new ArrayList<>();
    counters.forEach(
        (key, counter) -> {
          ResponseCounter.Report report = counter.drainCounts(key.epochSecond());
          if (report != null && !WarmupSale.isWarmupId(key.saleId())) {
            metrics.addReport(report);
            writes.add(writeReport(key.saleId(), report, nowSeconds));
          }
        });
    counters
        .keySet()
        .removeIf(key -> Math.abs(nowSeconds - key.epochSecond()) > COUNTER_TTL_SECONDS);
    clockOffsetMillis =
        Futures.await(
            redis.send(Command.TIME).map(time -> RedisClient.toEpochMillis(time) - clock.millis()));
    Futures.awaitAll(writes);
    return false;
  }

  private Future<List<Response>> writeReport(
      String saleId, ResponseCounter.Report report, long nowSeconds) {
    String key = getReportsKey(saleId);
    return redis.sendPipeline(
        List.of(
            RedisClient.buildRequest(Command.ZADD, key, report.epochSecond(), Json.toBytes(report)),
            RedisClient.buildRequest(
                Command.ZREMRANGEBYSCORE, key, "-inf", nowSeconds - RETENTION.toSeconds()),
            RedisClient.buildRequest(Command.EXPIRE, key, RETENTION.toSeconds())));
  }

  private long getEpochSecond() {
    return (clock.millis() + clockOffsetMillis) / 1000;
  }

  /** A sorted set of reports, scored by epoch second. Settlement does not delete it; it expires. */
  private static String getReportsKey(String saleId) {
    return "traffic:{" + saleId + "}";
  }
}
