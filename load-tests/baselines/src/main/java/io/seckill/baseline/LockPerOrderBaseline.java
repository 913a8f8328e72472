package io.seckill.baseline;

import io.seckill.redis.client.LuaScript;
import io.seckill.redis.client.RedisClient;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Response;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;

/** Each order takes the sale's lock, reads, decides in Java, and writes as it releases the lock. */
final class LockPerOrderBaseline implements BaselineDesign {
  private static final LuaScript WRITE_AND_RELEASE =
      LuaScript.of(
          """
      if redis.call('GET', KEYS[1]) ~= ARGV[1] then return redis.error_reply('lock lost') end
      if ARGV[2] then
        redis.call('DECRBY', KEYS[2], ARGV[4])
        redis.call('HINCRBY', KEYS[3], ARGV[3], ARGV[4])
        redis.call('HSET', KEYS[4], ARGV[2], redis.call('INCR', KEYS[5]))
        redis.call('RPUSH', KEYS[6], ARGV[5])
      end
      return redis.call('DEL', KEYS[1])
      """);

  private final Vertx vertx;
  private final RedisClient redis;

  LockPerOrderBaseline(Vertx vertx, RedisClient redis) {
    this.vertx = vertx;
    this.redis = redis;
  }

  @Override
  public Future<?> openSale(String saleId, long unitCount) {
    return BaselineKeys.initializeSale(redis, saleId, unitCount);
  }

  @Override
  public Future<Long> placeOrder(BaselineOrderRequest request) {
    String token = Long.toHexString(ThreadLocalRandom.current().nextLong());
    return redis
        .send(Command.SET, getLockKey(request), token, "NX", "PX", 2000)
        .compose(
            acquired ->
                acquired == null
                    ? vertx
                        .timer(ThreadLocalRandom.current().nextLong(5, 50))
                        .compose(timerId -> placeOrder(request))
                    : decideAndCommit(request, token));
  }

  private Future<Long> decideAndCommit(BaselineOrderRequest request, String token) {
    BaselineKeys saleKeys = BaselineKeys.of(request.saleId());
    List<String> keys =
        List.of(
            getLockKey(request),
            saleKeys.stock(),
            saleKeys.purchasedUnits(),
            saleKeys.idempotencyKeys(),
            saleKeys.sequence(),
            saleKeys.outbox());
    return redis
        .sendPipeline(
            List.of(
                RedisClient.buildRequest(
                    Command.HGET, saleKeys.idempotencyKeys(), request.getIdempotencyField()),
                RedisClient.buildRequest(
                    Command.HGET, saleKeys.purchasedUnits(), request.shopperId()),
                RedisClient.buildRequest(Command.GET, saleKeys.stock()),
                RedisClient.buildRequest(Command.GET, saleKeys.sequence())))
        .compose(
            replies -> {
              long result = findReplayOrRejection(request, replies);
              if (result != 0) {
                return redis.runScript(WRITE_AND_RELEASE, keys, List.of(token)).map(result);
              }
              long orderNumber = replies.get(3).toLong() + 1;
              String entry =
                  String.format(
                      Locale.ROOT,
                      BaselineKeys.buildOutboxTemplate(request),
                      orderNumber - 1,
                      orderNumber,
                      orderNumber,
                      orderNumber,
                      orderNumber);
              return redis
                  .runScript(
                      WRITE_AND_RELEASE,
                      keys,
                      List.of(
                          token,
                          request.getIdempotencyField(),
                          request.shopperId(),
                          request.quantity(),
                          entry))
                  .map(orderNumber);
            });
  }

  /** Returns a replayed order number or a rejection code, or 0 if a new order must be placed. */
  private static long findReplayOrRejection(BaselineOrderRequest request, List<Response> replies) {
    if (replies.get(0) != null) {
      return replies.get(0).toLong();
    }
    if ((replies.get(1) == null ? 0 : replies.get(1).toLong()) + request.quantity()
        > BaselineOrderRequest.LIMIT_PER_SHOPPER) {
      return LIMIT_REACHED;
    }
    return replies.get(2).toLong() < request.quantity() ? SOLD_OUT : 0;
  }

  private static String getLockKey(BaselineOrderRequest request) {
    return request.saleId() + ":lock";
  }
}
