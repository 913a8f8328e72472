package io.seckill.gateway.sale;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Rejection;
import io.seckill.domain.order.OrderRequest;
import io.seckill.domain.sale.SalePhase;
import io.seckill.domain.sale.SaleState;
import io.seckill.redis.sale.SaleReader;
import io.vertx.core.Future;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A sale's state, stock and buyers, all at one sequence number.
 *
 * @param redisTimeMillis the Redis clock at some instant between {@code requestNanos} and {@code
 *     responseNanos}
 */
public record CachedSaleSnapshot(
    SaleState sale,
    BuyerHashSet buyers,
    long redisTimeMillis,
    long requestNanos,
    long responseNanos) {
  static Future<CachedSaleSnapshot> readSnapshot(
      SaleReader reader, @Nullable CachedSaleSnapshot previous) {
    long requestNanos = System.nanoTime();
    return reader
        .readSnapshot(previous == null ? null : previous.sale())
        .compose(
            snapshot -> {
              long responseNanos = System.nanoTime();
              SaleState sale = snapshot.sale();
              if (sale == null) {
                return Future.failedFuture(
                    ErrorCode.UNAVAILABLE
                        .withDetail("Redis does not have sale " + reader.getSaleId())
                        .toException());
              }
              BuyerHashSet knownBuyers =
                  previous != null && previous.sale().head().epoch() == sale.head().epoch()
                      ? previous.buyers()
                      : BuyerHashSet.createEmpty();
              return knownBuyers
                  .readEntriesUpTo(snapshot.buyerListLength(), reader)
                  .map(
                      buyers ->
                          new CachedSaleSnapshot(
                              sale, buyers, snapshot.nowMillis(), requestNanos, responseNanos));
            });
  }

  public SalePhase getPhase(long nowNanos) {
    return sale.getPhaseAt(getRedisTimeMillisAt(nowNanos));
  }

  /** Returns how many shoppers have ever ordered. */
  public int getBuyerCount() {
    return buyers.getBuyerCount();
  }

  long getRedisTimeMillisAt(long nowNanos) {
    return estimateRedisTimeMillis(nowNanos - responseNanos);
  }

  /**
   * Returns the rejection that inventory-service would give, or null if the request must be
   * forwarded.
   */
  @Nullable Rejection checkOrder(
      String shopperId,
      OrderRequest request,
      @Nullable Rejection admissionRejection,
      long nowNanos) {
    Rejection validationRejection = sale.definition().checkRequest(request);
    if (validationRejection != null) {
      return validationRejection;
    }
    long earliestMillis = estimateRedisTimeMillis(nowNanos - responseNanos);
    // The 2 ms compensate for rounding down both clocks.
    long latestMillis = estimateRedisTimeMillis(nowNanos - requestNanos) + 2;
    // Forward the request if the phase differs between earliestMillis and latestMillis, or if
    // shopperId has ordered before (a possible retry).
    if (sale.getPhaseAt(earliestMillis) != sale.getPhaseAt(latestMillis)
        || buyers.mightContain(shopperId)) {
      return null;
    }
    Rejection accessRejection =
        admissionRejection == null
            ? sale.definition().admission().checkRaffleDrawn()
            : admissionRejection;
    if (accessRejection != null) {
      return Objects.requireNonNullElse(sale.checkWindow(earliestMillis), accessRejection);
    }
    return sale.checkFirstOrder(request.units(), earliestMillis);
  }

  private long estimateRedisTimeMillis(long elapsedNanos) {
    return redisTimeMillis + TimeUnit.NANOSECONDS.toMillis(elapsedNanos);
  }
}
