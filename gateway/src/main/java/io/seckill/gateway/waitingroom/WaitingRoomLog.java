package io.seckill.gateway.waitingroom;

import static io.vertx.redis.client.Command.LRANGE;

import io.seckill.domain.error.ErrorCode;
import io.seckill.redis.client.LuaScript;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.SaleKeys;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.core.Future;
import io.vertx.redis.client.Response;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The only reader and writer of a waiting room's log: a Redis list that all gateways append to. It
 * contains no shopper ids.
 */
final class WaitingRoomLog {
  private static final int PAGE_SIZE = 500;

  /** Writes nothing if the sale's head key is missing, so that no key outlives settlement. */
  private static final LuaScript APPEND_AND_READ_SCRIPT =
      LuaScript.of(
          """
      if redis.call('EXISTS', KEYS[1]) == 0 then return false end
      local time = redis.call('TIME')
      if ARGV[1] ~= '' then
        redis.call('RPUSH', KEYS[2], time[1] .. ' ' .. time[2] .. ' ' .. ARGV[1])
      end
      return {time, redis.call('GET', KEYS[3]) or '', redis.call('LRANGE', KEYS[2], ARGV[2], ARGV[3])}
      """);

  private static final LuaScript REWRITE_SCRIPT =
      LuaScript.of(
          """
      if redis.call('LINDEX', KEYS[1], ARGV[1]) ~= ARGV[2] then return 0 end
      redis.call('LSET', KEYS[1], ARGV[1], ARGV[3])
      return redis.call('INCR', KEYS[2])
      """);

  private final RedisClient redis;
  private final SaleKeys keys;

  // Derived from the entries read so far.
  private WaitingRoomState state = new WaitingRoomState(0);
  private long passTtlSeconds;
  private String logVersion = "";
  private long entryCount;
  private String lastEntry = "";

  WaitingRoomLog(RedisClient redis, String saleId) {
    this.redis = redis;
    this.keys = new SaleKeys(saleId);
  }

  /**
   * Appends an entry if it would change the state, then reads to the end of the log. Calls must not
   * overlap.
   */
  Future<WaitingRoomState> appendAndReadEntries(
      WaitingRoomLogEntry.SaleObservation observation,
      long requestedPassTtlSeconds,
      long[] shopperHashes) {
    if (requestedPassTtlSeconds != passTtlSeconds) {
      passTtlSeconds = requestedPassTtlSeconds;
      resetState();
    }
    boolean shouldAppend = shopperHashes.length > 0 || state.isChangedBy(observation);
    return appendAndReadEntries(
        shouldAppend ? WaitingRoomLogEntry.formatBody(observation, shopperHashes) : "");
  }

  /** Removes {@code shopperHash} from every entry. Blocks. */
  void eraseShopper(long shopperHash) {
    List<String> page;
    long index = 0;
    do {
      page =
          RedisClient.toStrings(
              Futures.await(
                  redis.send(LRANGE, keys.waitingRoomLog(), index, index + PAGE_SIZE - 1)));
      for (String text : page) {
        WaitingRoomLogEntry entry = WaitingRoomLogEntry.parse(text);
        if (Arrays.stream(entry.shopperHashes()).anyMatch(otherHash -> otherHash == shopperHash)) {
          rewriteEntry(index, text, entry.formatWithoutShopper(shopperHash));
        }
        index++;
      }
    } while (page.size() == PAGE_SIZE);
  }

  private void rewriteEntry(long index, String expectedText, String newText) {
    if (Futures.await(
                redis.runScript(
                    REWRITE_SCRIPT,
                    List.of(keys.waitingRoomLog(), keys.waitingRoomLogVersion()),
                    List.of(index, expectedText, newText)))
            .toLong()
        == 0) {
      throw ErrorCode.UNAVAILABLE
          .withDetail("The queue of sale " + keys.saleId() + " has changed; repeat the request")
          .toException();
    }
  }

  private Future<WaitingRoomState> appendAndReadEntries(String body) {
    // Re-read the last known entry, to detect that the log has been replaced.
    long fromIndex = Math.max(0, entryCount - 1);
    return redis
        .runScript(
            APPEND_AND_READ_SCRIPT,
            List.of(keys.head(), keys.waitingRoomLog(), keys.waitingRoomLogVersion()),
            List.of(body, fromIndex, fromIndex + PAGE_SIZE - 1))
        .compose(this::applyPage);
  }

  private Future<WaitingRoomState> applyPage(@Nullable Response reply) {
    if (reply == null) {
      return Future.failedFuture(
          ErrorCode.UNAVAILABLE
              .withDetail("Redis does not have sale " + keys.saleId())
              .toException());
    }
    List<String> page = RedisClient.toStrings(reply.get(2));
    boolean rewritten = !logVersion.equals(reply.get(1).toString());
    logVersion = reply.get(1).toString();
    if (entryCount > 0 && (rewritten || page.isEmpty() || !page.getFirst().equals(lastEntry))) {
      resetState();
      return appendAndReadEntries("");
    }
    for (String text : page.subList(entryCount > 0 ? 1 : 0, page.size())) {
      state.applyEntry(WaitingRoomLogEntry.parse(text));
      lastEntry = text;
      entryCount++;
    }
    if (page.size() == PAGE_SIZE) {
      return appendAndReadEntries("");
    }
    state.publishSnapshot(
        WaitingRoomLogEntry.toEpochNanos(
            reply.get(0).get(0).toLong(), reply.get(0).get(1).toLong()));
    return Future.succeededFuture(state);
  }

  private void resetState() {
    state = new WaitingRoomState(passTtlSeconds);
    entryCount = 0;
  }
}
