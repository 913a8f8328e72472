package io.seckill.gateway.cache;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Caches one value from Redis with a TTL. It loads on demand, and concurrent callers share one
 * load. Thread-safe.
 */
public final class RefreshingCache<T> {
  /** Bounds the load on Redis when the value is invalidated repeatedly. */
  private static final long MIN_LOAD_INTERVAL_MILLIS = 5;

  private record CacheEntry<T>(T value, long loadStartNanos, long invalidationCount) {}

  private final Vertx vertx;
  private final long ttlNanos;
  private final Function<@Nullable T, Future<T>> loader;
  private final AtomicLong invalidationCount = new AtomicLong();
  private volatile @Nullable CacheEntry<T> entry;
  private volatile boolean loading;
  private @Nullable Promise<T> nextLoad;

  /** {@code loader} receives the previous value, and is never called concurrently. */
  public RefreshingCache(Vertx vertx, Duration ttl, Function<@Nullable T, Future<T>> loader) {
    this.vertx = vertx;
    this.ttlNanos = ttl.toNanos();
    this.loader = loader;
  }

  /** Returns the last loaded value, even if it has expired; null before the first load. */
  public @Nullable T getLastValue() {
    CacheEntry<T> current = entry;
    return current == null ? null : current.value();
  }

  /** Completes immediately if the value is within its TTL and has not been invalidated. */
  public Future<T> getValue() {
    CacheEntry<T> current = entry;
    if (current == null || current.invalidationCount() != invalidationCount.get()) {
      return reloadValue();
    }
    long ageNanos = System.nanoTime() - current.loadStartNanos();
    if (ageNanos > ttlNanos) {
      return reloadValue();
    }
    if (ageNanos > ttlNanos / 2 && !loading) {
      reloadValue(); // Refresh ahead, so that no request waits for a load under steady traffic.
    }
    return Future.succeededFuture(current.value());
  }

  /** Returns the result of a load that starts after this call. */
  public Future<T> reloadValue() {
    Promise<T> promise;
    boolean wasIdle;
    synchronized (this) {
      nextLoad = nextLoad == null ? Promise.promise() : nextLoad;
      promise = nextLoad;
      wasIdle = !loading;
      loading = true;
    }
    if (wasIdle) {
      startRequestedLoad();
    }
    return promise.future();
  }

  /** Invalidates the cached value, and the result of any load in progress. */
  public void invalidate() {
    invalidationCount.incrementAndGet();
  }

  private void startRequestedLoad() {
    Promise<T> promise;
    synchronized (this) {
      promise = nextLoad;
      nextLoad = null;
      loading = promise != null;
    }
    if (promise == null) {
      return;
    }
    long invalidationCountAtStart = invalidationCount.get();
    long loadStartNanos = System.nanoTime();
    Future.succeededFuture()
        .compose(ignored -> loader.apply(getLastValue()))
        .andThen(
            result -> {
              if (result.succeeded()) {
                entry = new CacheEntry<>(result.result(), loadStartNanos, invalidationCountAtStart);
              }
              vertx.setTimer(MIN_LOAD_INTERVAL_MILLIS, timerId -> startRequestedLoad());
            })
        .onComplete(promise);
  }
}
