package io.seckill.gateway.monitoring;

import io.seckill.domain.sale.SalePhase;
import io.seckill.domain.sale.SaleState;
import io.seckill.gateway.engagement.PageViewCounter;
import io.seckill.gateway.sale.LiveSale;
import io.seckill.gateway.sale.SaleHandle;
import io.seckill.gateway.sale.SaleRegistry;
import io.seckill.gateway.waitingroom.WaitingRoomRegistry;
import io.seckill.redis.client.RedisClient;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.redis.client.Command;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.List;

/**
 * Collects a sale's {@link LiveStatistics} from Redis, so that they are available while Postgres is
 * down.
 */
@Singleton
final class LiveStatisticsService {
  private final RedisClient redis;
  private final SaleRegistry sales;
  private final WaitingRoomRegistry waitingRooms;
  private final TrafficRecorder trafficRecorder;
  private final IngestBacklogReader backlogReader;
  private final Clock clock;

  LiveStatisticsService(
      RedisClient redis,
      SaleRegistry sales,
      WaitingRoomRegistry waitingRooms,
      TrafficRecorder trafficRecorder,
      IngestBacklogReader backlogReader,
      Clock clock) {
    this.redis = redis;
    this.sales = sales;
    this.waitingRooms = waitingRooms;
    this.trafficRecorder = trafficRecorder;
    this.backlogReader = backlogReader;
    this.clock = clock;
  }

  /** Includes the traffic of the last {@code windowSeconds}. Blocks. */
  LiveStatistics collectStatistics(String saleId, long windowSeconds) {
    SaleHandle sale = Futures.await(sales.getSale(saleId));
    List<TrafficSample> samples = trafficRecorder.readRecentSamples(saleId, windowSeconds);
    long visitorCount =
        Futures.await(redis.send(Command.PFCOUNT, PageViewCounter.getVisitorsKey(saleId))).toLong();
    if (!(sale instanceof LiveSale liveSale)) {
      return new LiveStatistics(
          clock.instant(), SalePhase.SETTLED, 0, List.of(), null, visitorCount, 0, true, samples);
    }
    SaleState state = Futures.await(liveSale.getState());
    long nowMillis = liveSale.getRedisTimeMillis();
    WaitingRoomRegistry.AdmissionProgress queueProgress =
        Futures.await(waitingRooms.getProgress(liveSale));
    IngestBacklogReader.Backlog backlog = backlogReader.readBacklog(state);
    List<LiveStatistics.ItemCounts> items =
        state.definition().items().keySet().stream()
            .map(sku -> LiveStatistics.ItemCounts.of(sku, state.getStock(sku)))
            .toList();
    return new LiveStatistics(
        Instant.ofEpochMilli(nowMillis),
        state.getPhaseAt(nowMillis),
        state.status().revision(),
        items,
        queueProgress,
        visitorCount,
        backlog.eventCount(),
        backlog.orderServiceAvailable(),
        samples);
  }
}
