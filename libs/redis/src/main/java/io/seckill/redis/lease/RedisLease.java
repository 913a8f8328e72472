package io.seckill.redis.lease;

import io.seckill.redis.client.LuaScript;
import io.seckill.redis.client.RedisClient;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/**
 * A lock with an expiry and an owner token. Only its owner can renew or release it. A holder that
 * is paused past the expiry does not notice, so correctness needs a fence or idempotent work.
 * Thread-safe.
 */
public final class RedisLease {
  private static final LuaScript ACQUIRE_SCRIPT =
      LuaScript.of(
          """
      local owner = redis.call('GET', KEYS[1])
      if owner and owner ~= ARGV[1] then return owner end
      redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
      return ARGV[1]
      """);
  private static final LuaScript RENEW_SCRIPT =
      LuaScript.of(
          """
      if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
      return redis.call('PEXPIRE', KEYS[1], ARGV[2])
      """);
  private static final LuaScript RELEASE_SCRIPT =
      LuaScript.of(
          """
      if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end
      """);

  private final RedisClient redis;
  private final String key;
  private final String token;
  private final Duration ttl;

  /** Creates a lease with a random token, without acquiring it. */
  public RedisLease(RedisClient redis, String key, Duration ttl) {
    this(redis, key, UUID.randomUUID().toString(), ttl);
  }

  /** {@code token} must be unique to this owner. */
  public RedisLease(RedisClient redis, String key, String token, Duration ttl) {
    this.redis = redis;
    this.key = key;
    this.token = token;
    this.ttl = ttl;
  }

  public String getKey() {
    return key;
  }

  public String getToken() {
    return token;
  }

  public Duration getTtl() {
    return ttl;
  }

  /** Acquires or renews the lease unless another owner holds it, and returns the holder's token. */
  public Future<String> acquireOrGetOwner() {
    return redis
        .runScript(ACQUIRE_SCRIPT, List.of(key), List.of(token, ttl.toMillis()))
        .map(Object::toString);
  }

  /** Returns false if another owner holds the lease. */
  public Future<Boolean> tryAcquire() {
    return acquireOrGetOwner().map(token::equals);
  }

  /** Returns false if the lease has expired or has another owner. */
  public Future<Boolean> renew() {
    return redis
        .runScript(RENEW_SCRIPT, List.of(key), List.of(token, ttl.toMillis()))
        .map(reply -> reply.toInteger() == 1);
  }

  /** Never fails: if Redis is unavailable, the lease expires. */
  public Future<Void> release() {
    return redis
        .runScript(RELEASE_SCRIPT, List.of(key), List.of(token))
        .otherwiseEmpty()
        .mapEmpty();
  }
}
