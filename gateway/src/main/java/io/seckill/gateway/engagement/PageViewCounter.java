package io.seckill.gateway.engagement;

import static io.vertx.redis.client.Command.EXPIRE;
import static io.vertx.redis.client.Command.HINCRBY;
import static io.vertx.redis.client.Command.PFADD;

import io.quarkus.runtime.StartupEvent;
import io.seckill.redis.client.RedisClient;
import io.seckill.runtime.concurrent.BackgroundLoop;
import io.seckill.runtime.concurrent.BackgroundLoops;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.redis.client.Request;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Buffers page views and writes them to Redis once a second, so that a view costs no round trip.
 * The buffered views are lost if the gateway stops. Thread-safe.
 */
@Singleton
public final class PageViewCounter {
  /** The hash field of the sale's own page. It cannot collide, since no SKU is empty. */
  static final String SALE_PAGE_FIELD = "";

  private static final int BATCH_SIZE = 5000;
  private static final int MAX_PENDING_VIEWS = 100_000;
  private static final Duration FLUSH_INTERVAL = Duration.ofSeconds(1);
  private static final Duration RETENTION = Duration.ofDays(90);

  private record PageView(String saleId, String field, String visitorId) {}

  private final RedisClient redis;
  private final BlockingQueue<PageView> pendingViews = new ArrayBlockingQueue<>(MAX_PENDING_VIEWS);
  private volatile @Nullable BackgroundLoop flushLoop;

  PageViewCounter(RedisClient redis) {
    this.redis = redis;
  }

  /** Hash: view counts by SKU or {@link #SALE_PAGE_FIELD}. It outlives the sale's own keys. */
  static String getCountsKey(String saleId) {
    return "interest:{" + saleId + "}:views";
  }

  /** HyperLogLog of visitor ids, from which no id can be recovered. */
  public static String getVisitorsKey(String saleId) {
    return "interest:{" + saleId + "}:visitors";
  }

  void startFlushLoop(@Observes StartupEvent event, BackgroundLoops loops) {
    flushLoop = loops.start("page-view-flush", FLUSH_INTERVAL, this::flushBatch);
  }

  /** Drops the view if the buffer is full, so that counting never delays orders. */
  void recordView(String saleId, String field, String visitorId) {
    BackgroundLoop loop = flushLoop;
    if (pendingViews.offer(new PageView(saleId, field, visitorId))
        && pendingViews.size() == BATCH_SIZE
        && loop != null) {
      loop.wakeUp();
    }
  }

  /** Returns true if more views may be pending. */
  private boolean flushBatch() {
    List<PageView> batch = new ArrayList<>();
    pendingViews.drainTo(batch, BATCH_SIZE);
    batch.stream().collect(Collectors.groupingBy(PageView::saleId)).forEach(this::writeViews);
    return batch.size() == BATCH_SIZE;
  }

  private void writeViews(String saleId, List<PageView> views) {
    List<Request> requests = new ArrayList<>();
    views.stream()
        .collect(Collectors.groupingBy(PageView::field, Collectors.counting()))
        .forEach(
            (field, viewCount) ->
                requests.add(
                    RedisClient.buildRequest(HINCRBY, getCountsKey(saleId), field, viewCount)));
    requests.add(
        RedisClient.appendArguments(
            RedisClient.buildRequest(PFADD, getVisitorsKey(saleId)),
            views.stream().map(PageView::visitorId).distinct().toList()));
    requests.add(RedisClient.buildRequest(EXPIRE, getCountsKey(saleId), RETENTION.toSeconds()));
    requests.add(RedisClient.buildRequest(EXPIRE, getVisitorsKey(saleId), RETENTION.toSeconds()));
    Futures.await(redis.sendPipeline(requests));
  }
}
