package io.seckill.gateway.auth;

import io.seckill.domain.shopper.ShopperChange;
import io.seckill.gateway.cache.RefreshingCache;
import io.seckill.gateway.shopper.ShopperRecordStore;
import io.seckill.redis.client.LuaScript;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.ShopperKeys;
import io.seckill.redis.shopper.ShopperRecordWriter;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Response;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A local copy of the revoked sessions in Redis, at most {@link #CACHE_TTL} old. It saves a round
 * trip on each request with a session cookie. Thread-safe.
 */
@Singleton
public final class RevokedSessionCache {
  private static final Duration CACHE_TTL = Duration.ofMillis(500);
  private static final int PAGE_SIZE = 5000;

  // Returns the lowest score, the highest score, the entry count, and up to ARGV[2] entries with a
  // score above ARGV[1].
  private static final LuaScript READ_SCRIPT =
      LuaScript.of(
          """
          local key = KEYS[1]
          local found = redis.call('ZRANGEBYSCORE', key, '(' .. ARGV[1], '+inf', 'WITHSCORES', 'LIMIT', 0, ARGV[2])
          return {redis.call('ZRANGE', key, 0, 0, 'WITHSCORES')[2] or '0',
                  redis.call('ZRANGE', key, -1, -1, 'WITHSCORES')[2] or '0',
                  redis.call('ZCARD', key), found}
          """);

  /**
   * Times are from the Redis clock, in epoch microseconds. Sessions created before {@code
   * cutoffMicros} count as revoked.
   */
  private record RevocationCursor(long oldestMicros, long newestMicros, long cutoffMicros) {
    static final RevocationCursor START = new RevocationCursor(0, 0, 0);
  }

  private final RedisClient redis;
  private final ShopperRecordStore recordStore;
  private final RefreshingCache<RevocationCursor> cursorCache;
  private final Map<Long, Long> revocationMicrosById = new ConcurrentHashMap<>();

  RevokedSessionCache(Vertx vertx, RedisClient redis, ShopperRecordStore recordStore) {
    this.redis = redis;
    this.recordStore = recordStore;
    this.cursorCache = new RefreshingCache<>(vertx, CACHE_TTL, this::readNewRevocations);
  }

  /** Forces a reload, so that a session that this gateway has just revoked is rejected at once. */
  public void invalidate() {
    cursorCache.invalidate();
  }

  Future<Boolean> isRevoked(ShopperSession session) {
    return cursorCache
        .getValue()
        .map(
            cursor ->
                session.createdAtMillis() * 1000 < cursor.cutoffMicros()
                    || containsId(session.id())
                    || containsId(session.securityStamp()));
  }

  private boolean containsId(String id) {
    return revocationMicrosById.containsKey(HexFormat.fromHexDigitsToLong(id));
  }

  private Future<RevocationCursor> readNewRevocations(@Nullable RevocationCursor previous) {
    return recordStore
        .requireRestored(ShopperChange.Kind.SIGN_OUT)
        .compose(
            ignored ->
                readPagesAfter(Objects.requireNonNullElse(previous, RevocationCursor.START)));
  }

  private Future<RevocationCursor> readPagesAfter(RevocationCursor previous) {
    return redis
        .runScript(
            READ_SCRIPT,
            List.of(ShopperKeys.SIGN_OUTS),
            List.of(previous.newestMicros(), PAGE_SIZE))
        .compose(
            reply -> {
              long oldestMicros = parseMicros(reply.get(0));
              if (parseMicros(reply.get(1)) < previous.newestMicros()) {
                // After a failover to a server whose clock is behind.
                return readPagesAfter(RevocationCursor.START);
              }
              long newestMicros = previous.newestMicros();
              Response entries = reply.get(3);
              for (int i = 0; i < entries.size(); i += 2) {
                newestMicros = parseMicros(entries.get(i + 1));
                revocationMicrosById.put(
                    HexFormat.fromHexDigitsToLong(entries.get(i).toString()), newestMicros);
              }
              boolean isFull = reply.get(2).toLong() >= ShopperRecordWriter.MAX_SIGN_OUTS;
              RevocationCursor next =
                  new RevocationCursor(
                      oldestMicros, newestMicros, isFull ? oldestMicros : previous.cutoffMicros());
              evictEntriesOlderThan(previous.oldestMicros(), reply.get(2).toLong());
              return entries.size() == 2 * PAGE_SIZE
                  ? readPagesAfter(next)
                  : Future.succeededFuture(next);
            });
  }

  /**
   * Evicts in bulk, and only entries older than the previous cursor, which readers may still be
   * using.
   */
  private void evictEntriesOlderThan(long oldestMicros, long redisEntryCount) {
    if (revocationMicrosById.size() > redisEntryCount + PAGE_SIZE) {
      revocationMicrosById.values().removeIf(revokedAtMicros -> revokedAtMicros < oldestMicros);
    }
  }

  private static long parseMicros(Response score) {
    return (long) Double.parseDouble(score.toString());
  }
}
