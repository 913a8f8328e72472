package io.seckill.orders.feed;

import io.seckill.domain.json.Json;
import io.seckill.domain.sale.SaleDefinition;
import io.seckill.domain.shopper.FeedEntry;
import io.seckill.redis.client.LuaScript;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.ShopperKeys;
import io.vertx.core.Future;
import io.vertx.redis.client.Response;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Adds entries to shoppers' feeds in Redis. */
@Singleton
final class FeedWriter {
  private static final int MAX_ENTRIES = 100;
  private static final Duration FEED_TTL = Duration.ofDays(30);

  // Deduplicates by entry id: Postgres commits the progress afterwards, so a crash repeats the
  // push.
  private static final LuaScript PUSH_SCRIPT =
      LuaScript.of(
"""
for _, entry in ipairs(redis.call('LRANGE', KEYS[1], 0, -1)) do
  if string.sub(entry, 1, #ARGV[1]) == ARGV[1] then return 0 end
end
redis.call('LPUSH', KEYS[1], ARGV[2])
redis.call('LTRIM', KEYS[1], 0, ARGV[3] - 1)
redis.call('EXPIRE', KEYS[1], ARGV[4])
return 1
""");

  private final RedisClient redis;
  private final Clock clock;

  FeedWriter(RedisClient redis, Clock clock) {
    this.redis = redis;
    this.clock = clock;
  }

  Future<Response> pushEntry(String shopperId, FeedEntry entry) {
    return redis.runScript(
        PUSH_SCRIPT,
        List.of(new ShopperKeys(shopperId).feed()),
        List.of(
            "{\"id\":" + Json.toText(entry.id()),
            Json.toBytes(entry),
            MAX_ENTRIES,
            FEED_TTL.toSeconds()));
  }

  /** {@code subject} is a brand, a SKU or an order id, depending on {@code type}. */
  FeedEntry createEntry(FeedEntry.Type type, SaleDefinition sale, String subject) {
    return new FeedEntry(
        type.toText() + ":" + sale.id() + ":" + subject,
        type,
        Instant.ofEpochMilli(clock.millis()),
        sale.id(),
        sale.name(),
        Instant.ofEpochMilli(sale.startsAt()),
        type == FeedEntry.Type.ANNOUNCED ? subject : null,
        type == FeedEntry.Type.OPENS_SOON ? subject : null,
        type == FeedEntry.Type.TURN ? subject : null);
  }
}
