package io.seckill.inventory.sale;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Validation;
import io.seckill.domain.sale.SalePhase;
import io.seckill.domain.sale.SaleState;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.sale.SaleReader;
import io.seckill.redis.sale.SaleSnapshot;
import io.seckill.runtime.concurrent.Futures;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reads a sale's current state from Redis or Postgres. Thread-safe; its methods block. */
@Singleton
public final class SaleStateReader {
  private final RedisClient redis;

  /** The last state read for each sale, so that Redis does not resend an unchanged definition. */
  private final Map<String, SaleState> cachedStates = new ConcurrentHashMap<>();

  SaleStateReader(RedisClient redis) {
    this.redis = redis;
  }

  /** Returns null if Redis does not have the sale. */
  public @Nullable ObservedSale findSaleInRedis(String saleId) {
    SaleSnapshot snapshot =
        Futures.await(new SaleReader(redis, saleId).readSnapshot(cachedStates.get(saleId)));
    SaleState state = snapshot.sale();
    cachedStates.compute(
        saleId, (key, cachedState) -> state == null || state.isSealed() ? null : state);
    return state == null ? null : new ObservedSale(state, state.getPhaseAt(snapshot.nowMillis()));
  }

  /**
   * Throws {@code NOT_FOUND} if there is no such sale. Queries Postgres only if the sale is sealed
   * or not in Redis.
   */
  public ObservedSale readCurrentSale(String saleId) {
    ObservedSale sale = Validation.isId(saleId) ? findSaleInRedis(saleId) : null;
    return sale == null || sale.state().isSealed()
        ? readCurrentSale(InventorySaleEntity.readLatestRow(saleId))
        : sale;
  }

  /** Reads from the store that is authoritative at the progress of {@code entity}. */
  public ObservedSale readCurrentSale(InventorySaleEntity entity) {
    if (entity.progress != InventorySaleEntity.Progress.WARMED) {
      return new ObservedSale(
          entity.parseState(), entity.isSettled() ? SalePhase.SETTLED : SalePhase.SCHEDULED);
    }
    ObservedSale sale = findSaleInRedis(entity.id);
    if (sale != null) {
      return sale;
    }
    InventorySaleEntity latestEntity = InventorySaleEntity.readLatestRow(entity.id);
    if (latestEntity.isSettled()) {
      return readCurrentSale(latestEntity);
    }
    throw ErrorCode.UNAVAILABLE.withDetail("Sale " + entity.id + " is being rebuilt").toException();
  }
}
