package io.seckill.bench.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import redis.clients.jedis.Jedis;

/** A call of inventory-service's commit script, with the writes of a batch of new orders. */
final class CommitScriptCall {
  static final int ORDER_COUNT = 16;

  private static final String SCRIPT =
      """
      if redis.call('GET', KEYS[1]) ~= ARGV[1] then return redis.error_reply('fenced') end
      if (redis.call('GET', KEYS[2]) or '') ~= ARGV[2] then return redis.error_reply('fenced') end
      local call, argv, keys, at = redis.call, ARGV, KEYS, 4
      for key = 3, #keys do
        local last = at + 1 + tonumber(argv[at + 1])
        call(argv[at], keys[key], unpack(argv, at + 2, last))
        at = last + 1
      end
      if argv[at] then call('PUBLISH', argv[at], argv[at + 1]) end
      call('PEXPIRE', keys[1], argv[3])
      return 1
      """;
  private static final String KEY_PREFIX = "sale:{bench}:";

  private final List<String> keys =
      new ArrayList<>(List.of(KEY_PREFIX + "lock", KEY_PREFIX + "head"));
  private final List<String> arguments = new ArrayList<>(List.of("token", "head", "600000"));

  /** Sets the lock and the head, and returns the script's SHA-1. */
  static String lockAndLoadScript(Jedis jedis) {
    jedis.mset(KEY_PREFIX + "lock", "token", KEY_PREFIX + "head", "head");
    return jedis.scriptLoad(SCRIPT);
  }

  /**
   * Returns the {@code EVALSHA} command; {@code shopperIdByIndex} gives each order's shopper id.
   */
  static List<String> buildCommand(String sha, IntFunction<String> shopperIdByIndex) {
    List<String> shopperIds = IntStream.range(0, ORDER_COUNT).mapToObj(shopperIdByIndex).toList();
    CommitScriptCall commit = new CommitScriptCall();
    commit.addWrite("ZADD", "stock", List.of("1000", "sku"));
    commit.addWrite("HSET", "counts", List.of("sku", "1000 16 0"));
    commit.addWrite("HSET", "accounts", buildPairs(shopperIds, "a".repeat(30), false));
    commit.addWrite("HSET", "replays", buildPairs(shopperIds, "r".repeat(60), false));
    commit.addWrite("HSET", "ledger", buildPairs(shopperIds, "o".repeat(180), false));
    commit.addWrite("ZADD", "holds", buildPairs(shopperIds, "1750000000000", true));
    shopperIds.forEach(id -> commit.addWrite("SADD", "orders:" + id, List.of(id)));
    commit.addWrite("SET", "outbox", List.of("e".repeat(200 * ORDER_COUNT)));
    commit.addWrite("SET", "head", List.of("head"));
    List<String> command = new ArrayList<>(List.of("EVALSHA", sha, "" + commit.keys.size()));
    command.addAll(commit.keys);
    command.addAll(commit.arguments);
    return command;
  }

  private static List<String> buildPairs(List<String> names, String value, boolean valueFirst) {
    return names.stream()
        .flatMap(name -> (valueFirst ? List.of(value, name) : List.of(name, value)).stream())
        .toList();
  }

  private void addWrite(String command, String key, List<String> values) {
    keys.add(KEY_PREFIX + key);
    Collections.addAll(arguments, command, "" + values.size());
    arguments.addAll(values);
  }
}
