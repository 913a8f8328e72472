package io.seckill.baseline;

import io.seckill.redis.client.LuaScript;
import io.seckill.redis.client.RedisClient;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.RedisConnection;
import io.vertx.redis.client.Response;

/** One script decides and records each order. All share one pipelined connection. */
final class LuaPerOrderBaseline implements BaselineDesign {
  private static final LuaScript ORDER_SCRIPT =
      LuaScript.of(
          """
      local call, quantity = redis.call, tonumber(ARGV[3])
      local replayed = call('HGET', KEYS[3], ARGV[1])
      if replayed then return tonumber(replayed) end
      if (call('HGET', KEYS[2], ARGV[2]) or 0) + quantity > tonumber(ARGV[4]) then return -2 end
      if tonumber(call('GET', KEYS[1])) < quantity then return -1 end
      call('DECRBY', KEYS[1], ARGV[3])
      call('HINCRBY', KEYS[2], ARGV[2], ARGV[3])
      local n = call('INCR', KEYS[4])
      call('HSET', KEYS[3], ARGV[1], n)
      call('RPUSH', KEYS[5], string.format(ARGV[5], n - 1, n, n, n, n))
      return n
      """);

  private final RedisClient redis;
  private final RedisConnection connection;

  LuaPerOrderBaseline(RedisClient redis, RedisConnection connection) {
    this.redis = redis;
    this.connection = connection;
  }

  @Override
  public Future<?> openSale(String saleId, long unitCount) {
    return redis
        .send(Command.SCRIPT, "LOAD", ORDER_SCRIPT.source())
        .compose(loaded -> BaselineKeys.initializeSale(redis, saleId, unitCount));
  }

  @Override
  public Future<Long> placeOrder(BaselineOrderRequest request) {
    BaselineKeys saleKeys = BaselineKeys.of(request.saleId());
    return connection
        .send(
            RedisClient.buildRequest(
                Command.EVALSHA,
                ORDER_SCRIPT.sha1(),
                5,
                saleKeys.stock(),
                saleKeys.purchasedUnits(),
                saleKeys.idempotencyKeys(),
                saleKeys.sequence(),
                saleKeys.outbox(),
                request.getIdempotencyField(),
                request.shopperId(),
                request.quantity(),
                BaselineOrderRequest.LIMIT_PER_SHOPPER,
                BaselineKeys.buildOutboxTemplate(request)))
        .map(Response::toLong);
  }
}
