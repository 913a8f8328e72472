package io.seckill.redis.sale;

import io.seckill.domain.sale.SalePage;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.SaleKeys;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Response;
import jakarta.inject.Singleton;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the lists of live and settled sales. Thread-safe. */
@Singleton
public final class SaleIndexReader {
  private final RedisClient redis;

  public SaleIndexReader(RedisClient redis) {
    this.redis = redis;
  }

  /** Whether both lists have been verified against Postgres since Redis last lost its data. */
  public Future<Boolean> isVerified() {
    return redis.send(Command.EXISTS, SaleKeys.SALE_LISTS_VERIFIED).map(Response::toBoolean);
  }

  public Future<Set<String>> readLiveSaleIds() {
    return redis
        .send(Command.SMEMBERS, SaleKeys.LIVE_SALES)
        .map(ids -> Set.copyOf(RedisClient.toStrings(ids)));
  }

  public Future<Set<String>> readSettledSaleIds() {
    return redis
        .send(Command.HKEYS, SaleKeys.SETTLED_SALES)
        .map(ids -> Set.copyOf(RedisClient.toStrings(ids)));
  }

  public Future<Long> countSettledSales() {
    return redis.send(Command.HLEN, SaleKeys.SETTLED_SALES).map(Response::toLong);
  }

  public Future<Boolean> isSettled(String saleId) {
    return redis.send(Command.HEXISTS, SaleKeys.SETTLED_SALES, saleId).map(Response::toBoolean);
  }

  /** Returns the JSON of the final {@link SalePage}, or null if the sale is not settled. */
  public Future<byte @Nullable []> readSettledPage(String saleId) {
    return redis
        .send(Command.HGET, SaleKeys.SETTLED_SALES, saleId)
        .map(page -> page == null ? null : page.toBytes());
  }
}
