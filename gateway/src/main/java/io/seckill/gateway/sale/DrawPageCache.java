package io.seckill.gateway.sale;

import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Rejection;
import io.seckill.domain.error.RejectionException;
import io.seckill.domain.json.Json;
import io.seckill.domain.sale.DrawPage;
import io.seckill.domain.sale.Raffle;
import io.seckill.domain.sale.SalePage;
import io.seckill.gateway.client.OrderServiceClient;
import io.seckill.runtime.concurrent.Futures;
import jakarta.inject.Singleton;
import java.time.Duration;

/**
 * Caches the pages of raffle draws, so that each is read from Postgres at most once a second. All
 * methods block.
 */
@Singleton
final class DrawPageCache {
  private static final Duration TTL = Duration.ofSeconds(1);
  private static final long MAX_SIZE_BYTES = 64 << 20;
  private static final int REJECTION_SIZE_BYTES = 1024;

  private record PageKey(String saleId, long pageIndex) {}

  private sealed interface LoadResult {}

  private record LoadedPage(long pageCount, CacheableJson body) implements LoadResult {}

  /** Cached too, so that requests add no load while Postgres lags behind. */
  private record RejectedLoad(Rejection rejection) implements LoadResult {}

  private final SaleRegistry sales;
  private final OrderServiceClient orderService;
  private final AsyncLoadingCache<PageKey, LoadResult> cache;

  DrawPageCache(SaleRegistry sales, OrderServiceClient orderService) {
    this.sales = sales;
    this.orderService = orderService;
    // A synchronous cache would load inside a monitor, which pins the carrier thread.
    this.cache =
        Caffeine.newBuilder()
            .executor(Thread::startVirtualThread)
            .expireAfterWrite(TTL)
            .maximumWeight(MAX_SIZE_BYTES)
            .weigher(
                (PageKey key, LoadResult result) ->
                    result instanceof LoadedPage loaded
                        ? loaded.body().json().length
                        : REJECTION_SIZE_BYTES)
            .buildAsync(this::loadPage);
  }

  /**
   * Throws {@code NOT_FOUND} for an unknown sale, and {@code CONFLICT} unless its raffle is drawn.
   */
  long getPageCount(String saleId) {
    Futures.await(sales.getSale(saleId)); // Keeps unknown ids out of the cache.
    return getOrLoadPage(saleId, 0).pageCount();
  }

  /** {@code pageIndex} must be less than {@link #getPageCount}. */
  CacheableJson getPage(String saleId, long pageIndex) {
    return getOrLoadPage(saleId, pageIndex).body();
  }

  private LoadedPage getOrLoadPage(String saleId, long pageIndex) {
    return switch (cache.get(new PageKey(saleId, pageIndex)).join()) {
      case LoadedPage loaded -> loaded;
      case RejectedLoad rejected -> throw rejected.rejection().toException();
    };
  }

  private LoadResult loadPage(PageKey key) {
    try {
      requireDrawnRaffle(key.saleId());
      DrawPage page = orderService.getDrawPage(key.saleId(), key.pageIndex());
      return new LoadedPage(page.pageCount(), CacheableJson.of(Json.toBytes(page)));
    } catch (RejectionException e) {
      return new RejectedLoad(e.getRejection());
    }
  }

  private void requireDrawnRaffle(String saleId) {
    CacheableJson salePage = Futures.await(sales.getSale(saleId).compose(SaleHandle::getPage));
    Raffle.PublicView raffle = Json.read(salePage.json(), SalePage.class).raffle();
    if (raffle == null) {
      throw ErrorCode.CONFLICT.withDetail("Sale " + saleId + " has no raffle").toException();
    }
    if (raffle.stage() != Raffle.Stage.DRAWN) {
      throw ErrorCode.CONFLICT
          .withDetail("The raffle of sale " + saleId + " has not been drawn")
          .toException();
    }
  }
}
