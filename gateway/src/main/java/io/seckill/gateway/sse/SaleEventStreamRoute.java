package io.seckill.gateway.sse;

import static java.util.Objects.requireNonNull;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Rejection;
import io.seckill.gateway.config.GatewayConfig;
import io.seckill.gateway.ratelimit.ClientAddressResolver;
import io.seckill.gateway.ratelimit.RateLimiter;
import io.seckill.gateway.sale.LiveSale;
import io.seckill.gateway.sale.SaleHandle;
import io.seckill.gateway.sale.SaleRegistry;
import io.seckill.gateway.waitingroom.WaitingRoomRegistry;
import io.seckill.runtime.http.ProblemExceptionMapper;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;

/**
 * {@code GET /api/sales/{id}/events}: a sale's stock and state as server-sent events. It is a plain
 * Vert.x route, so that an open stream costs little more than its connection.
 */
@Singleton
final class SaleEventStreamRoute {
  private static final int MAX_WRITE_QUEUE_BYTES = 8192;

  private final Map<String, SaleEventBroadcaster> broadcasters = new ConcurrentHashMap<>();
  private final Map<String, Integer> streamCountByAddress = new ConcurrentHashMap<>();
  private final int maxStreams;
  private final Semaphore streamPermits;
  private final RateLimiter rateLimiter;
  private final ClientAddressResolver addressResolver;
  private final SaleRegistry sales;
  private final WaitingRoomRegistry waitingRooms;

  SaleEventStreamRoute(
      RateLimiter rateLimiter,
      ClientAddressResolver addressResolver,
      SaleRegistry sales,
      WaitingRoomRegistry waitingRooms,
      GatewayConfig config) {
    this.rateLimiter = rateLimiter;
    this.addressResolver = addressResolver;
    this.sales = sales;
    this.waitingRooms = waitingRooms;
    this.maxStreams = config.maxStreams();
    this.streamPermits = new Semaphore(maxStreams);
  }

  void registerRoute(@Observes Router router, Vertx vertx) {
    router.get("/api/sales/:id/events").handler(this::handleRequest);
    vertx.setPeriodic(
        SaleEventBroadcaster.TICK_MILLIS,
        timerId -> broadcasters.values().forEach(SaleEventBroadcaster::broadcastStatus));
    // Quarkus waits for open requests before it fires its shutdown event, and these never finish.
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> broadcasters.values().forEach(SaleEventBroadcaster::endAllStreams),
                "end-streams"));
  }

  private void handleRequest(RoutingContext context) {
    String saleId = requireNonNull(context.pathParam("id"));
    Future<SaleHandle> saleLookup =
        Future.succeededFuture()
            .compose(
                ignored -> {
                  rateLimiter.enforceAnonymousLimit(context.request());
                  return sales.getSale(saleId);
                });
    // Continue on the connection's event loop, so that it cannot close before the end handler is
    // added.
    Future.fromCompletionStage(saleLookup.toCompletionStage(), context.vertx().getOrCreateContext())
        .onComplete(
            sale -> openStream(context, sale),
            failure ->
                ProblemExceptionMapper.sendProblem(
                    context, ProblemExceptionMapper.toRejection(failure)));
  }

  private void openStream(RoutingContext context, SaleHandle sale) {
    HttpServerResponse response = context.response();
    if (response.closed()) {
      return;
    }
    if (!(sale instanceof LiveSale)) {
      response.setStatusCode(204).end(); // 204 stops an EventSource from reconnecting.
      return;
    }
    String address = addressResolver.resolveAddress(context.request());
    if (streamCountByAddress.getOrDefault(address, 0) >= rateLimiter.getAddressBurstSize()) {
      ProblemExceptionMapper.sendProblem(context, Rejection.ofRateLimit(10));
    } else if (!streamPermits.tryAcquire()) {
      ProblemExceptionMapper.sendProblem(
          context,
          ErrorCode.UNAVAILABLE.withDetail(
              "The limit of " + maxStreams + " open streams is reached"));
    } else {
      streamCountByAddress.merge(address, 1, Integer::sum);
      subscribeToSale(response, sale.getId());
      context.addEndHandler(
          ended -> {
            broadcasters.computeIfPresent(
                sale.getId(),
                (key, broadcaster) -> broadcaster.removeStream(response) ? null : broadcaster);
            streamCountByAddress.computeIfPresent(
                address, (ignored, streamCount) -> streamCount == 1 ? null : streamCount - 1);
            streamPermits.release();
          });
    }
  }

  private void subscribeToSale(HttpServerResponse response, String saleId) {
    response
        .setChunked(true)
        .setWriteQueueMaxSize(MAX_WRITE_QUEUE_BYTES)
        .putHeader("Content-Type", "text/event-stream")
        .putHeader("X-Accel-Buffering", "no")
        // Jitter, so that the clients of a stopped gateway do not all reconnect at once.
        .write("retry: " + ThreadLocalRandom.current().nextInt(1000, 5000) + "\n\n");
    broadcasters.compute(
        saleId,
        (key, existing) -> {
          SaleEventBroadcaster broadcaster =
              existing == null ? new SaleEventBroadcaster(() -> readStatus(saleId)) : existing;
          broadcaster.addStream(response);
          return broadcaster;
        });
  }

  private Future<SaleStatusEvent> readStatus(String saleId) {
    return sales
        .getSale(saleId)
        .compose(
            sale ->
                sale instanceof LiveSale liveSale
                    ? waitingRooms
                        .getProgress(liveSale)
                        .compose(
                            progress ->
                                liveSale
                                    .getSnapshot()
                                    .map(snapshot -> SaleStatusEvent.of(snapshot, progress)))
                    : Future.succeededFuture(SaleStatusEvent.SETTLED));
  }
}
