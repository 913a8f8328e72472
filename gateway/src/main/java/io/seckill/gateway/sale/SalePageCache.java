package io.seckill.gateway.sale;

import io.seckill.domain.json.Json;
import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.ProductDetails;
import io.seckill.domain.sale.SalePage;
import io.seckill.domain.sale.SalePhase;
import io.seckill.gateway.cache.RefreshingCache;
import io.seckill.redis.sale.SaleReader;
import io.seckill.runtime.client.ServiceClient;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Caches the JSON of a live sale's page, and serialises it again only when an input has changed.
 */
final class SalePageCache {
  /** An operator's edit must be visible within a second. */
  private static final Duration DETAILS_TTL = Duration.ofMillis(800);

  /** Short, since a refill needs Postgres and selling must not depend on it. */
  private static final long REFILL_TIMEOUT_MILLIS = 500;

  private record CachedPage(
      Head head, SalePhase phase, Map<String, ProductDetails> detailsBySku, CacheableJson json) {}

  private final SaleReader reader;
  private final ServiceClient inventoryService;
  private final RefreshingCache<Map<String, ProductDetails>> detailsCache;
  private final AtomicBoolean refillInProgress = new AtomicBoolean();
  private volatile @Nullable CachedPage cachedPage;

  SalePageCache(Vertx vertx, SaleReader reader, ServiceClient inventoryService) {
    this.reader = reader;
    this.inventoryService = inventoryService;
    this.detailsCache = new RefreshingCache<>(vertx, DETAILS_TTL, this::loadDetails);
  }

  Future<CacheableJson> getPage(CachedSaleSnapshot snapshot) {
    return detailsCache
        .getValue()
        .map(detailsBySku -> serializePageIfChanged(snapshot, detailsBySku));
  }

  void invalidateProductDetails() {
    detailsCache.invalidate();
  }

  private CacheableJson serializePageIfChanged(
      CachedSaleSnapshot snapshot, Map<String, ProductDetails> detailsBySku) {
    SalePhase phase = snapshot.getPhase(System.nanoTime());
    Head head = snapshot.sale().head();
    CachedPage page = cachedPage;
    if (page == null
        || !page.head().equals(head)
        || page.phase() != phase
        || !page.detailsBySku().equals(detailsBySku)) {
      page =
          new CachedPage(
              head,
              phase,
              detailsBySku,
              CacheableJson.of(Json.toBytes(SalePage.of(snapshot.sale(), phase, detailsBySku))));
      cachedPage = page;
    }
    return page.json();
  }

  /**
   * Keeps the {@code previous} details of a product whose hash has expired and cannot be refilled.
   */
  private Future<Map<String, ProductDetails>> loadDetails(
      @Nullable Map<String, ProductDetails> previous) {
    Map<String, ProductDetails> detailsBySku =
        previous == null ? new HashMap<>() : new HashMap<>(previous);
    return readDetailsInto(detailsBySku)
        .compose(
            isComplete ->
                isComplete
                    ? Future.succeededFuture(true)
                    : requestRefill().compose(ignored -> readDetailsInto(detailsBySku)))
        .map(
            ignored -> previous != null && detailsBySku.equals(previous) ? previous : detailsBySku);
  }

  /** Returns false if the hash of any product has expired. */
  private Future<Boolean> readDetailsInto(Map<String, ProductDetails> detailsBySku) {
    return reader
        .readSkus()
        .compose(
            skus ->
                reader
                    .readProductDetails(skus)
                    .map(
                        storedDetails -> {
                          detailsBySku.putAll(storedDetails);
                          return storedDetails.keySet().containsAll(skus);
                        }));
  }

  private Future<Void> requestRefill() {
    if (!refillInProgress.compareAndSet(false, true)) {
      return Future.succeededFuture();
    }
    String uri = "/internal/sales/" + reader.getSaleId() + "/details";
    return inventoryService
        .sendRequest(
            reader.getSaleId(),
            HttpMethod.POST,
            uri,
            null,
            Void.class,
            ServiceClient.DEFAULT_TIMEOUT)
        .andThen(ignored -> refillInProgress.set(false))
        .timeout(REFILL_TIMEOUT_MILLIS, TimeUnit.MILLISECONDS)
        .otherwiseEmpty();
  }
}
