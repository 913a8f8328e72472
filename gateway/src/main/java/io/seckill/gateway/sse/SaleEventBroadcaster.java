package io.seckill.gateway.sse;

import io.seckill.domain.json.Json;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The open event streams of one sale. The status is read and encoded once for all streams, at most
 * four times a second. Nothing is buffered for a slow client: it receives the latest event when its
 * write queue has drained.
 */
final class SaleEventBroadcaster {
  static final long TICK_MILLIS = 250;

  /** Keeps proxies from closing an idle stream, and detects disconnected clients. */
  private static final long HEARTBEAT_INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(15);

  /**
   * Limits count-only updates to 10,000 streams a second, so that streams cannot slow down orders.
   */
  private static final long MIN_INTERVAL_PER_STREAM_NANOS = TimeUnit.MICROSECONDS.toNanos(100);

  private static final Buffer HEARTBEAT = Buffer.buffer(":\n\n");

  private final Map<HttpServerResponse, Buffer> lastEventByStream = new ConcurrentHashMap<>();

  private final Supplier<Future<SaleStatusEvent>> statusSource;
  private final AtomicBoolean tickInProgress = new AtomicBoolean();
  private @Nullable SaleStatusEvent lastStatus;
  private Buffer encodedEvent = HEARTBEAT;
  private long lastEventNanos = System.nanoTime();
  private long lastHeartbeatNanos = lastEventNanos;

  SaleEventBroadcaster(Supplier<Future<SaleStatusEvent>> statusSource) {
    this.statusSource = statusSource;
  }

  void addStream(HttpServerResponse stream) {
    lastEventByStream.put(stream, HEARTBEAT);
  }

  /** Returns true if no stream remains. */
  boolean removeStream(HttpServerResponse stream) {
    lastEventByStream.remove(stream);
    return lastEventByStream.isEmpty();
  }

  /** While Redis does not respond, the streams stay open and receive no new status. */
  void broadcastStatus() {
    if (tickInProgress.compareAndSet(false, true)) {
      statusSource
          .get()
          .onComplete(
              result -> {
                try {
                  writeToStreams(result.succeeded() ? result.result() : lastStatus);
                } finally {
                  tickInProgress.set(false);
                }
              });
    }
  }

  /** The clients then reconnect to another gateway. */
  synchronized void endAllStreams() {
    lastEventByStream.keySet().stream()
        .filter(stream -> !stream.ended())
        .forEach(HttpServerResponse::end);
  }

  @SuppressWarnings("ReferenceEquality") // Each event is encoded once.
  private synchronized void writeToStreams(@Nullable SaleStatusEvent status) {
    long nowNanos = System.nanoTime();
    boolean isIntervalElapsed =
        nowNanos - lastEventNanos >= lastEventByStream.size() * MIN_INTERVAL_PER_STREAM_NANOS;
    if (status != null
        && (isIntervalElapsed
            ? !status.equals(lastStatus)
            : status.hasStateChangedSince(lastStatus))) {
      lastStatus = status;
      lastEventNanos = nowNanos;
      encodedEvent = Buffer.buffer("event: sale\ndata: " + Json.toText(status) + "\n\n");
    }
    boolean isHeartbeatDue = nowNanos - lastHeartbeatNanos > HEARTBEAT_INTERVAL_NANOS;
    if (isHeartbeatDue) {
      lastHeartbeatNanos = nowNanos;
    }
    lastEventByStream.forEach(
        (stream, lastSentEvent) -> {
          if (stream.ended()) {
            return;
          }
          if (SaleStatusEvent.SETTLED.equals(status)) {
            stream.end(encodedEvent);
          } else if ((lastSentEvent != encodedEvent || isHeartbeatDue)
              && !stream.writeQueueFull()) {
            stream.write(lastSentEvent == encodedEvent ? HEARTBEAT : encodedEvent);
            lastEventByStream.replace(stream, encodedEvent);
          }
        });
  }
}
