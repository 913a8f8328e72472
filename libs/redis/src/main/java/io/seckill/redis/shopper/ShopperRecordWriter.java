package io.seckill.redis.shopper;

import io.seckill.domain.shopper.ShopperChange;
import io.seckill.redis.client.LuaScript;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.ShopperKeys;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import java.time.Duration;
import java.util.List;

/**
 * Writes shoppers' records to Redis. A gateway writes each change, and order-service writes it
 * again after persisting it, which completes a write interrupted by a crash. Neither overwrites a
 * later change. Thread-safe.
 */
public final class ShopperRecordWriter {
  /** The lifetime of a session, and therefore the minimum retention of its revocation. */
  public static final Duration SESSION_TTL = Duration.ofDays(14);

  /** At this many revocations, all sessions older than the oldest revocation are invalid. */
  public static final int MAX_SIGN_OUTS = 250_000;

  private static final LuaScript WRITE_MEMBER_SCRIPT =
      LuaScript.of(
          """
          local id, member, at, removed, stored = unpack(ARGV)
          if tonumber(redis.call('HGET', KEYS[2], id) or 0) > tonumber(at) then return 'late' end
          redis.call(removed == 'true' and 'SREM' or 'SADD', KEYS[1], member)
          if stored == 'true' then
            redis.call('HDEL', KEYS[2], id)
          else
            redis.call('HSET', KEYS[2], id, at)
            redis.call('EXPIRE', KEYS[2], 86400)
          end
          return 'done'
          """);

  private static final LuaScript WRITE_ACCOUNT_SCRIPT =
      LuaScript.of(
          """
          local held = redis.call('HMGET', KEYS[1], 'shopper', 'at')
          local same = held[1] == ARGV[1]
          if ARGV[4] == 'true' then
            if same then redis.call('DEL', KEYS[1]) end
          elseif not same or tonumber(held[2]) <= tonumber(ARGV[2]) then
            redis.call('HSET', KEYS[1], 'shopper', ARGV[1], 'at', ARGV[2], 'account', ARGV[3])
          end
          return 1
          """);

  // Scores increase strictly, so that a gateway can read incrementally.
  private static final LuaScript WRITE_SIGN_OUT_SCRIPT =
      LuaScript.of(
          """
          local time = redis.call('TIME')
          local last = redis.call('ZRANGE', KEYS[1], -1, -1, 'WITHSCORES')[2] or 0
          local now = math.max(time[1] * 1000000 + time[2], last + 1)
          redis.call('ZADD', KEYS[1], 'NX', now, ARGV[1])
          redis.call('ZREMRANGEBYSCORE', KEYS[1], 0, now - ARGV[2] * 1000000)
          redis.call('ZREMRANGEBYRANK', KEYS[1], 0, -ARGV[3] - 1)
          return 1
          """);

  private final RedisClient redis;

  public ShopperRecordWriter(RedisClient redis) {
    this.redis = redis;
  }

  /** Returns the retention of a revocation: the session lifetime plus one day for clock skew. */
  public static Duration getSignOutTtl() {
    return SESSION_TTL.plusDays(1);
  }

  /** Writes {@code change}. {@code isPersisted} is true if Postgres already has it. */
  public Future<Void> writeChange(ShopperChange change, boolean isPersisted) {
    return switch (change.kind()) {
      case ADDRESS, LIKE, FOLLOW ->
          writeMember(change, isPersisted)
              .compose(
                  outcome ->
                      outcome.equals("done") ? updateLikers(change) : Future.succeededFuture());
      case ACCOUNT ->
          redis
              .runScript(
                  WRITE_ACCOUNT_SCRIPT,
                  List.of(ShopperKeys.account(change.id())),
                  List.of(
                      change.shopperId(),
                      change.changedAtMicros(),
                      change.value(),
                      change.removed()))
              .mapEmpty();
      case SIGN_OUT ->
          redis
              .runScript(
                  WRITE_SIGN_OUT_SCRIPT,
                  List.of(ShopperKeys.SIGN_OUTS),
                  List.of(change.id(), getSignOutTtl().toSeconds(), MAX_SIGN_OUTS))
              .mapEmpty();
    };
  }

  private Future<String> writeMember(ShopperChange change, boolean isPersisted) {
    ShopperKeys keys = new ShopperKeys(change.shopperId());
    return redis
        .runScript(
            WRITE_MEMBER_SCRIPT,
            List.of(keys.records(change.kind()), keys.pendingChanges()),
            List.of(
                change.kind().toText() + " " + change.id(),
                change.value(),
                change.changedAtMicros(),
                change.removed(),
                isPersisted))
        .map(Object::toString);
  }

  private Future<Void> updateLikers(ShopperChange change) {
    return change.kind() == ShopperChange.Kind.LIKE
        ? redis
            .send(
                change.removed() ? Command.SREM : Command.SADD,
                ShopperKeys.likers(change.id()),
                change.shopperId())
            .mapEmpty()
        : Future.succeededFuture();
  }
}
