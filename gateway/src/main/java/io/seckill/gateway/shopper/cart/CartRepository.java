package io.seckill.gateway.shopper.cart;

import static io.vertx.redis.client.Command.HDEL;
import static io.vertx.redis.client.Command.HGETALL;
import static io.vertx.redis.client.Command.HKEYS;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.json.Json;
import io.seckill.redis.client.LuaScript;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.ShopperKeys;
import io.seckill.redis.lease.RedisLease;
import io.seckill.redis.sale.SaleIndexReader;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.redis.client.Response;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Stores a shopper's carts, one for each sale, in one Redis hash. Its methods block. */
@Singleton
final class CartRepository {
  private static final int MAX_LINES = 200;
  private static final int MAX_STORED_CHECKOUTS = 20;
  private static final Duration CART_TTL = Duration.ofDays(30);

  /** How long a checkout with an unknown outcome blocks other idempotency keys. */
  private static final Duration CLAIM_TTL = Duration.ofSeconds(60);

  // Acquires the claim's lease in the same round trip as it reads the cart and past checkouts.
  private static final LuaScript CLAIM_SCRIPT =
      LuaScript.of(
          """
          redis.call('SET', KEYS[3], ARGV[1], 'NX', 'EX', ARGV[2])
          return {redis.call('HGETALL', KEYS[1]), redis.call('LRANGE', KEYS[2], 0, -1), redis.call('GET', KEYS[3])}
          """);

  private static final LuaScript PUT_LINE_SCRIPT =
      LuaScript.of(
          """
          if redis.call('HLEN', KEYS[1]) >= tonumber(ARGV[3]) and redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0 then
            return 0
          end
          redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
          redis.call('EXPIRE', KEYS[1], ARGV[4])
          return 1
          """);

  // Idempotent. A line whose quantity has changed since the claim stays in the cart.
  private static final LuaScript COMPLETE_CHECKOUT_SCRIPT =
      LuaScript.of(
          """
          for _, entry in ipairs(redis.call('LRANGE', KEYS[2], 0, -1)) do
            if entry == ARGV[1] then return 0 end
          end
          redis.call('LPUSH', KEYS[2], ARGV[1])
          redis.call('LTRIM', KEYS[2], 0, ARGV[2] - 1)
          redis.call('EXPIRE', KEYS[2], ARGV[3])
          for i = 4, #ARGV, 2 do
            if redis.call('HGET', KEYS[1], ARGV[i]) == ARGV[i + 1] then redis.call('HDEL', KEYS[1], ARGV[i]) end
          end
          return 1
          """);

  private final RedisClient redis;
  private final SaleIndexReader saleIndex;

  CartRepository(RedisClient redis, SaleIndexReader saleIndex) {
    this.redis = redis;
    this.saleIndex = saleIndex;
  }

  /** Returns quantities by SKU, sorted by SKU. */
  Map<String, Long> readLines(String shopperId, String saleId) {
    return parseLines(
        saleId, Futures.await(redis.send(HGETALL, new ShopperKeys(shopperId).cart())));
  }

  /** At {@link #MAX_LINES}, it deletes the lines of settled sales before it throws. */
  void putLine(String shopperId, String saleId, String sku, long quantity) {
    String cartKey = new ShopperKeys(shopperId).cart();
    String field = buildField(saleId, sku);
    if (tryPutLine(cartKey, field, quantity)) {
      return;
    }
    deleteSettledLines(cartKey);
    if (!tryPutLine(cartKey, field, quantity)) {
      throw ErrorCode.CONFLICT
          .withDetail("A shopper's carts can have " + MAX_LINES + " lines in all")
          .toException();
    }
  }

  void deleteLine(String shopperId, String saleId, String sku) {
    Futures.await(redis.send(HDEL, new ShopperKeys(shopperId).cart(), buildField(saleId, sku)));
  }

  /**
   * Claims the cart for {@code idempotencyKey} until {@link #releaseClaim}, so that it cannot be
   * ordered twice. Returns the stored attempt if that key has already completed a checkout.
   */
  CheckoutAttempt claimCart(String shopperId, String saleId, String idempotencyKey) {
    ShopperKeys keys = new ShopperKeys(shopperId);
    Response reply =
        Futures.await(
            redis.runScript(
                CLAIM_SCRIPT,
                List.of(keys.cart(), keys.cartOrders(), keys.cartClaim(saleId)),
                List.of(idempotencyKey, CLAIM_TTL.toSeconds())));
    for (Response json : reply.get(1)) {
      CheckoutAttempt completed = Json.read(json.toBytes(), CheckoutAttempt.class);
      if (completed.saleId().equals(saleId) && completed.idempotencyKey().equals(idempotencyKey)) {
        return completed;
      }
    }
    if (!idempotencyKey.equals(reply.get(2).toString())) {
      throw ErrorCode.CONFLICT
          .withDetail("This cart is being ordered with another key")
          .toException();
    }
    return new CheckoutAttempt(saleId, idempotencyKey, parseLines(saleId, reply.get(0)));
  }

  /** Never throws: if Redis is unavailable, the claim expires. */
  void releaseClaim(String shopperId, CheckoutAttempt attempt) {
    String claimKey = new ShopperKeys(shopperId).cartClaim(attempt.saleId());
    Futures.await(new RedisLease(redis, claimKey, attempt.idempotencyKey(), CLAIM_TTL).release());
  }

  /** Stores {@code attempt} and removes its lines from the cart, and then releases the claim. */
  void completeCheckout(String shopperId, CheckoutAttempt attempt) {
    ShopperKeys keys = new ShopperKeys(shopperId);
    List<Object> arguments =
        new ArrayList<>(List.of(Json.toText(attempt), MAX_STORED_CHECKOUTS, CART_TTL.toSeconds()));
    attempt
        .unitsBySku()
        .forEach(
            (sku, quantity) ->
                arguments.addAll(List.of(buildField(attempt.saleId(), sku), quantity)));
    Futures.await(
        redis.runScript(
            COMPLETE_CHECKOUT_SCRIPT, List.of(keys.cart(), keys.cartOrders()), arguments));
    releaseClaim(shopperId, attempt);
  }

  private boolean tryPutLine(String cartKey, String field, long quantity) {
    return Futures.await(
            redis.runScript(
                PUT_LINE_SCRIPT,
                List.of(cartKey),
                List.of(field, quantity, MAX_LINES, CART_TTL.toSeconds())))
        .toBoolean();
  }

  private void deleteSettledLines(String cartKey) {
    List<String> fields = RedisClient.toStrings(Futures.await(redis.send(HKEYS, cartKey)));
    Set<String> liveSaleIds = Futures.await(saleIndex.readLiveSaleIds());
    Futures.await(
        redis.sendPipeline(
            fields.stream()
                .filter(field -> !liveSaleIds.contains(field.substring(0, field.indexOf(' '))))
                .map(field -> RedisClient.buildRequest(HDEL, cartKey, field))
                .toList()));
  }

  private static Map<String, Long> parseLines(String saleId, Response cartHash) {
    String prefix = buildField(saleId, "");
    Map<String, Long> unitsBySku = new TreeMap<>();
    RedisClient.toLongMap(cartHash)
        .forEach(
            (field, quantity) -> {
              if (field.startsWith(prefix)) {
                unitsBySku.put(field.substring(prefix.length()), quantity);
              }
            });
    return unitsBySku;
  }

  private static String buildField(String saleId, String sku) {
    return saleId + " " + sku;
  }
}
