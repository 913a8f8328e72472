package io.seckill.gateway.engagement;

import static io.vertx.redis.client.Command.HGETALL;
import static io.vertx.redis.client.Command.PFCOUNT;
import static io.vertx.redis.client.Command.SCARD;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.seckill.domain.json.Json;
import io.seckill.domain.sale.SalePage;
import io.seckill.gateway.cache.RefreshingCache;
import io.seckill.gateway.sale.CacheableJson;
import io.seckill.gateway.sale.LiveSale;
import io.seckill.gateway.sale.SaleHandle;
import io.seckill.gateway.sale.SaleRegistry;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.ShopperKeys;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Response;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Records page views, and reports {@link SaleEngagement} from a cache. Its methods block. */
@Singleton
final class SaleEngagementService {
  private static final Duration CACHE_TTL = Duration.ofSeconds(1);

  private final Vertx vertx;
  private final RedisClient redis;
  private final SaleRegistry saleRegistry;
  private final PageViewCounter viewCounter;
  private final Cache<String, RefreshingCache<CacheableJson>> cachesBySaleId =
      Caffeine.newBuilder().maximumSize(1000).build();

  SaleEngagementService(
      Vertx vertx, RedisClient redis, SaleRegistry saleRegistry, PageViewCounter viewCounter) {
    this.vertx = vertx;
    this.redis = redis;
    this.saleRegistry = saleRegistry;
    this.viewCounter = viewCounter;
  }

  /** {@code sku} is null for the sale's own page. A view of a settled sale is ignored. */
  void recordView(String saleId, @Nullable String sku, String visitorId) {
    if (!(Futures.await(saleRegistry.getSale(saleId)) instanceof LiveSale)) {
      return;
    }
    if (sku != null) {
      Futures.await(saleRegistry.getLiveSaleWithItem(saleId, sku));
    }
    viewCounter.recordView(saleId, sku == null ? PageViewCounter.SALE_PAGE_FIELD : sku, visitorId);
  }

  /** Returns the JSON of the sale's {@link SaleEngagement}. */
  CacheableJson getEngagement(String saleId) {
    // First, so that an unknown id creates no cache entry.
    Futures.await(saleRegistry.getSale(saleId));
    return Futures.await(cachesBySaleId.get(saleId, this::createCache).getValue());
  }

  private RefreshingCache<CacheableJson> createCache(String saleId) {
    return new RefreshingCache<>(
        vertx,
        CACHE_TTL,
        previous ->
            Futures.runOnVirtualThread(
                () -> CacheableJson.of(Json.toBytes(readEngagement(saleId)))));
  }

  private SaleEngagement readEngagement(String saleId) {
    CacheableJson page = Futures.await(saleRegistry.getSale(saleId).compose(SaleHandle::getPage));
    List<String> skus =
        Json.read(page.json(), SalePage.class).items().stream().map(SalePage.Item::sku).toList();
    // Separate concurrent requests, since the keys are in different Cluster slots.
    List<Future<Response>> likeCounts =
        skus.stream().map(sku -> redis.send(SCARD, ShopperKeys.likers(sku))).toList();
    Map<String, Long> viewCounts =
        RedisClient.toLongMap(
            Futures.await(redis.send(HGETALL, PageViewCounter.getCountsKey(saleId))));
    long visitorCount =
        Futures.await(redis.send(PFCOUNT, PageViewCounter.getVisitorsKey(saleId))).toLong();
    List<SaleEngagement.ItemEngagement> items = new ArrayList<>();
    for (int i = 0; i < skus.size(); i++) {
      String sku = skus.get(i);
      items.add(
          new SaleEngagement.ItemEngagement(
              sku, Futures.await(likeCounts.get(i)).toLong(), viewCounts.getOrDefault(sku, 0L)));
    }
    return new SaleEngagement(
        viewCounts.getOrDefault(PageViewCounter.SALE_PAGE_FIELD, 0L), visitorCount, items);
  }
}
