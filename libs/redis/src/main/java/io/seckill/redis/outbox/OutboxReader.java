package io.seckill.redis.outbox;

import io.seckill.redis.client.LuaScript;
import io.seckill.redis.client.RedisClient;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.List;
import java.util.function.Function;

/**
 * Reads an outbox with at-least-once delivery: entries stay in Redis until they are acknowledged.
 * Several readers may run concurrently, so consumers must be idempotent. Thread-safe; its methods
 * block.
 */
public final class OutboxReader {
  // Trims only if the last entry that was read is still at its index. After another reader's trim
  // or a failover it is not, and the remaining entries are read again.
  private static final LuaScript TRIM_SCRIPT =
      LuaScript.of(
          """
      local last = redis.call('LINDEX', KEYS[1], ARGV[1] - 1)
      if not last or redis.sha1hex(last) ~= ARGV[2] then return 0 end
      redis.call('LTRIM', KEYS[1], ARGV[1], -1)
      return tonumber(ARGV[1])
      """);

  private final RedisClient redis;
  private final String key;
  private final boolean isList;

  private OutboxReader(RedisClient redis, String key, boolean isList) {
    this.redis = redis;
    this.key = key;
    this.isList = isList;
  }

  /** For a list of distinct entries, which are read oldest first. */
  public static OutboxReader ofList(RedisClient redis, String key) {
    return new OutboxReader(redis, key, true);
  }

  /** For a set, whose entries are read in any order. */
  public static OutboxReader ofSet(RedisClient redis, String key) {
    return new OutboxReader(redis, key, false);
  }

  public long countEntries() {
    return Futures.await(redis.send(isList ? Command.LLEN : Command.SCARD, key)).toLong();
  }

  public List<byte[]> readEntries(int maxEntries) {
    return readEntries(maxEntries, request -> Futures.await(redis.send(request)));
  }

  /** Sends the read through {@code sender}, which may, for example, wait for replicas. */
  public List<byte[]> readEntries(int maxEntries, Function<Request, Response> sender) {
    Request request =
        isList
            ? RedisClient.buildRequest(Command.LRANGE, key, 0, maxEntries - 1)
            : RedisClient.buildRequest(Command.SRANDMEMBER, key, maxEntries);
    return sender.apply(request).stream().map(Response::toBytes).toList();
  }

  /**
   * Removes the result of one read, once the consumer has stored it durably.
   *
   * @return the number of entries removed, which is lower if another reader removed some first
   */
  public int acknowledge(List<byte[]> entries) {
    if (entries.isEmpty()) {
      return 0;
    }
    Future<Response> removedCount =
        isList
            ? redis.runScript(
                TRIM_SCRIPT,
                List.of(key),
                List.of(entries.size(), LuaScript.computeSha1(entries.getLast())))
            : redis.send(
                RedisClient.appendArguments(RedisClient.buildRequest(Command.SREM, key), entries));
    return Futures.await(removedCount).toInteger();
  }
}
