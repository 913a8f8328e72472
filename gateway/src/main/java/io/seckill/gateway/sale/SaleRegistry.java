package io.seckill.gateway.sale;

import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.sale.SaleState;
import io.seckill.domain.sale.WarmupSale;
import io.seckill.gateway.cache.RefreshingCache;
import io.seckill.gateway.client.AsyncServiceClients;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.sale.SaleIndexReader;
import io.seckill.redis.sale.SaleReader;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds sales by id. Concurrent lookups of unknown ids share their reads of Redis. Thread-safe. */
@Singleton
public final class SaleRegistry {
  private static final Duration INDEX_TTL = Duration.ofMillis(500);
  private static final int MAX_CACHED_SETTLED_SALES = 200;

  /** {@code verified} is false after Redis has lost its data, until the sales are restored. */
  private record SaleIndex(boolean verified, Set<String> liveSaleIds, Set<String> settledSaleIds) {}

  private final Vertx vertx;
  private final RedisClient redis;
  private final SaleIndexReader indexReader;
  private final AsyncServiceClients clients;
  private final RefreshingCache<SaleIndex> indexCache;

  /** Only settlement removes an entry, so a sale that Redis has lost gives 503 and not 404. */
  private final NavigableMap<String, LiveSale> liveSales = new ConcurrentSkipListMap<>();

  private final AsyncLoadingCache<String, SaleHandle> settledSales;
  private final List<Consumer<LiveSale>> changeListeners = new CopyOnWriteArrayList<>();
  private volatile boolean subscribed;

  SaleRegistry(
      Vertx vertx, RedisClient redis, SaleIndexReader indexReader, AsyncServiceClients clients) {
    this.vertx = vertx;
    this.redis = redis;
    this.indexReader = indexReader;
    this.clients = clients;
    this.indexCache = new RefreshingCache<>(vertx, INDEX_TTL, this::loadIndex);
    this.settledSales =
        Caffeine.newBuilder()
            .maximumSize(MAX_CACHED_SETTLED_SALES)
            .buildAsync(
                (saleId, executor) ->
                    loadSettledSale(saleId).toCompletionStage().toCompletableFuture());
  }

  /** Fails with {@code NOT_FOUND} if {@code saleId} is unknown. */
  public Future<SaleHandle> getSale(String saleId) {
    return findSale(saleId)
        .map(
            sale ->
                sale.orElseThrow(
                    () -> ErrorCode.NOT_FOUND.withDetail("No such sale: " + saleId).toException()));
  }

  /**
   * Fails with {@code ENDED} if the sale is settled, and with {@code NOT_FOUND} if it lacks {@code
   * sku}.
   */
  public Future<SaleState> getLiveSaleWithItem(String saleId, String sku) {
    return getSale(saleId)
        .compose(
            sale ->
                sale instanceof LiveSale liveSale
                    ? liveSale.getState()
                    : Future.failedFuture(ErrorCode.ENDED.toRejection().toException()))
        .compose(
            state ->
                state.definition().items().containsKey(sku)
                    ? Future.succeededFuture(state)
                    : Future.failedFuture(
                        ErrorCode.NOT_FOUND
                            .withDetail("Sale " + saleId + " has no item " + sku)
                            .toException()));
  }

  public Future<Optional<SaleHandle>> findSale(@Nullable String saleId) {
    if (saleId == null) {
      return Future.succeededFuture(Optional.empty());
    }
    return indexCache
        .getValue()
        .compose(index -> lookUpSale(index, saleId))
        // The sale may have been created or settled since the index was loaded.
        .transform(
            lookup ->
                lookup.succeeded() && lookup.result().isPresent()
                    ? Future.succeededFuture(lookup.result())
                    : indexCache.reloadValue().compose(index -> lookUpSale(index, saleId)));
  }

  /** Returns the sorted ids of all sales that are not settled, except warm-up sales. */
  public Future<List<String>> listLiveSaleIds() {
    return listLiveSaleIds("", Integer.MAX_VALUE);
  }

  /**
   * As {@link #listLiveSaleIds()}, but at most {@code maxCount} ids that sort after {@code cursor}.
   */
  public Future<List<String>> listLiveSaleIds(String cursor, int maxCount) {
    return indexCache
        .getValue()
        .map(
            index ->
                liveSales.tailMap(cursor, false).keySet().stream()
                    .filter(saleId -> !WarmupSale.isWarmupId(saleId))
                    .limit(maxCount)
                    .toList());
  }

  /** A warm-up sale is not in the index, so only the gateway that adds it can find it. */
  public void addWarmupSale(String saleId) {
    liveSales.put(saleId, createLiveSale(saleId));
  }

  public void removeWarmupSale(String saleId) {
    liveSales.remove(saleId);
  }

  /** Whether this gateway knows {@code saleId} as a live sale. It does no I/O. */
  public boolean isLive(String saleId) {
    return liveSales.containsKey(saleId);
  }

  /** Calls {@code listener} on each change that can alter a sale's rejections, such as a pause. */
  public void addChangeListener(Consumer<LiveSale> listener) {
    changeListeners.add(listener);
  }

  /** To be called after an operator's change, or when invalidation messages may have been lost. */
  public void invalidateAll() {
    indexCache.invalidate();
    for (LiveSale sale : liveSales.values()) {
      sale.invalidateSnapshot();
      sale.invalidateProductDetails();
    }
  }

  void invalidateSale(String saleId) {
    LiveSale sale = liveSales.get(saleId);
    if (sale != null) {
      sale.invalidateSnapshot();
      sale.ensureCurrentDefinition()
          .onSuccess(ignored -> changeListeners.forEach(listener -> listener.accept(sale)));
    }
  }

  /** Records whether this gateway receives invalidation messages from now on. */
  void setSubscribed(boolean subscribed) {
    if (subscribed) {
      invalidateAll();
    }
    this.subscribed = subscribed;
  }

  /** Reloads the index first, for a caller that found the sale's keys deleted. */
  Future<SaleHandle> reloadSale(String saleId) {
    return indexCache.reloadValue().compose(index -> getSale(saleId));
  }

  private LiveSale createLiveSale(String saleId) {
    return new LiveSale(vertx, new SaleReader(redis, saleId), clients, () -> subscribed);
  }

  private Future<Optional<SaleHandle>> lookUpSale(SaleIndex index, String saleId) {
    LiveSale sale = liveSales.get(saleId);
    if (sale != null) {
      return sale.ensureCurrentDefinition().map(Optional::of);
    }
    if (index.settledSaleIds().contains(saleId)) {
      return Future.fromCompletionStage(settledSales.get(saleId)).map(Optional::of);
    }
    return index.verified() ? Future.succeededFuture(Optional.empty()) : failAsRestoring();
  }

  private Future<SaleIndex> loadIndex(@Nullable SaleIndex previous) {
    // Read the live ids first, since settlement adds the settled id before it removes the live one.
    return indexReader
        .isVerified()
        .compose(
            verified ->
                indexReader
                    .readLiveSaleIds()
                    .compose(
                        liveSaleIds ->
                            loadSettledSaleIds(previous)
                                .map(
                                    settledSaleIds ->
                                        new SaleIndex(verified, liveSaleIds, settledSaleIds))))
        .map(this::updateLiveSales);
  }

  /** Settled sales are never removed, so an unchanged count means an unchanged set. */
  private Future<Set<String>> loadSettledSaleIds(@Nullable SaleIndex previous) {
    return indexReader
        .countSettledSales()
        .compose(
            count ->
                previous != null && previous.settledSaleIds().size() == count
                    ? Future.succeededFuture(previous.settledSaleIds())
                    : indexReader.readSettledSaleIds());
  }

  private SaleIndex updateLiveSales(SaleIndex index) {
    liveSales.keySet().removeIf(index.settledSaleIds()::contains);
    for (String saleId : index.liveSaleIds()) {
      if (!index.settledSaleIds().contains(saleId)) {
        liveSales.computeIfAbsent(saleId, this::createLiveSale);
      }
    }
    return index;
  }

  private Future<SaleHandle> loadSettledSale(String saleId) {
    return indexReader
        .readSettledPage(saleId)
        .compose(
            pageJson ->
                pageJson == null
                    ? failAsRestoring()
                    : Future.succeededFuture(
                        new SettledSale(saleId, pageJson, clients.getOrderService())));
  }

  private static <T> Future<T> failAsRestoring() {
    return Future.failedFuture(
        ErrorCode.UNAVAILABLE.withDetail("The sales are being restored").toException());
  }
}
