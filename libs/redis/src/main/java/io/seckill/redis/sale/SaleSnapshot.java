package io.seckill.redis.sale;

import static java.util.Objects.requireNonNull;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.json.Json;
import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.SaleDefinition;
import io.seckill.domain.sale.SaleState;
import io.seckill.domain.sale.SaleStatus;
import io.seckill.domain.sale.Stock;
import io.seckill.redis.client.LuaScript;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.SaleKeys;
import io.vertx.core.Future;
import io.vertx.redis.client.Response;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A sale's state in Redis at one instant.
 *
 * @param sale null if Redis has no such sale
 * @param nowMillis the Redis server time, in epoch milliseconds
 * @param buyerListLength the number of entries in the buyer hash list
 */
public record SaleSnapshot(@Nullable SaleState sale, long nowMillis, long buyerListLength) {
  // Omits the parts that the caller has cached, since the definition can be large and rarely
  // changes.
  private static final LuaScript READ_SCRIPT =
      LuaScript.of(
          """
          local head = redis.call('GET', KEYS[1])
          local reply = {redis.call('TIME'), redis.call('LLEN', KEYS[6]), head}
          if not head or head == ARGV[1] then return reply end
          reply[4] = redis.call('ZRANGE', KEYS[4], 0, -1, 'WITHSCORES')
          reply[5] = redis.call('HGETALL', KEYS[5])
          reply[6] = redis.call('GET', KEYS[3])
          if reply[6] ~= ARGV[2] then reply[7] = redis.call('GET', KEYS[2]) end
          return reply
          """);

  /** Reads the sale. {@code cached} is the caller's previous result, if any. */
  static Future<SaleSnapshot> read(RedisClient redis, String saleId, @Nullable SaleState cached) {
    SaleKeys keys = new SaleKeys(saleId);
    return redis
        .runScript(
            READ_SCRIPT,
            List.of(
                keys.head(),
                keys.definition(),
                keys.status(),
                keys.stock(),
                keys.counts(),
                keys.buyerHashes()),
            cached == null
                ? List.of("", "")
                : List.of(cached.head().toText(), Json.toText(cached.status())))
        .map(
            reply ->
                new SaleSnapshot(
                    parse(saleId, reply, cached),
                    RedisClient.toEpochMillis(reply.get(0)),
                    reply.get(1).toLong()));
  }

  /** Returns an item's value in the counts hash, which omits the available units. */
  public static String encodeCounts(Stock stock) {
    String counts =
        stock.total() + " " + stock.held() + " " + stock.sold() + " " + stock.waitlistSize();
    return stock.offerCursor() == null ? counts : counts + " " + stock.offerCursor();
  }

  private static @Nullable SaleState parse(
      String saleId, Response reply, @Nullable SaleState cached) {
    if (reply.get(2) == null) {
      return null;
    }
    if (reply.size() == 3) {
      return cached;
    }
    return new SaleState(
        Head.parse(reply.get(2).toString()),
        reply.size() == 6
            ? requireNonNull(cached).definition()
            : parseRequired(saleId, reply.get(6), SaleDefinition.class),
        parseRequired(saleId, reply.get(5), SaleStatus.class),
        parseStock(reply.get(3), reply.get(4)));
  }

  private static <T> T parseRequired(String saleId, @Nullable Response value, Class<T> type) {
    if (value == null) {
      throw ErrorCode.UNAVAILABLE
          .withDetail("Redis has lost the " + type.getSimpleName() + " of sale " + saleId)
          .toException();
    }
    return Json.read(value.toBytes(), type);
  }

  private static Map<String, Stock> parseStock(Response scores, Response counts) {
    Map<String, Long> available = new HashMap<>();
    for (int i = 0; i < scores.size(); i += 2) {
      available.put(scores.get(i).toString(), scores.get(i + 1).toDouble().longValue());
    }
    Map<String, Stock> stock = new HashMap<>();
    for (int i = 0; i < counts.size(); i += 2) {
      String sku = counts.get(i).toString();
      long[] fields =
          Arrays.stream(counts.get(i + 1).toString().split(" "))
              .mapToLong(Long::parseLong)
              .toArray();
      stock.put(
          sku,
          new Stock(
              fields[0],
              available.getOrDefault(sku, 0L),
              fields[1],
              fields[2],
              fields[3],
              fields.length > 4 ? fields[4] : null));
    }
    return stock;
  }
}
