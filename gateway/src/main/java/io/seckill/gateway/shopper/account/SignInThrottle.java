package io.seckill.gateway.shopper.account;

import io.seckill.domain.crypto.Sha256;
import io.seckill.domain.error.Rejection;
import io.seckill.gateway.config.GatewayConfig;
import io.seckill.redis.client.LuaScript;
import io.seckill.redis.client.RedisClient;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.redis.client.Response;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Limits password attempts and mails with counters in Redis, which all gateways share. It is
 * independent of whether an account exists, so a 429 does not reveal that. Its methods block.
 */
@Singleton
final class SignInThrottle {
  /** Lower than the account's limit, so that one client cannot lock the owner out. */
  private static final ThrottleLimit FAILURES_PER_CLIENT =
      new ThrottleLimit("client-guesses", 10, Duration.ofMinutes(15));

  private static final ThrottleLimit FAILURES_PER_ACCOUNT =
      new ThrottleLimit("guesses", 100, Duration.ofHours(1));
  private static final ThrottleLimit MAILS_PER_ACCOUNT =
      new ThrottleLimit("mails", 5, Duration.ofHours(1));

  // Returns nil if a permit was acquired, or else the milliseconds until the window ends.
  private static final LuaScript ACQUIRE_SCRIPT =
      LuaScript.of(
          """
          if tonumber(redis.call('GET', KEYS[1]) or 0) >= tonumber(ARGV[1]) then return redis.call('PTTL', KEYS[1]) end
          if redis.call('INCR', KEYS[1]) == 1 then redis.call('PEXPIRE', KEYS[1], ARGV[2]) end
          return false
          """);

  private static final LuaScript RELEASE_SCRIPT =
      LuaScript.of("if redis.call('DECR', KEYS[1]) <= 0 then redis.call('DEL', KEYS[1]) end");

  private record ThrottleLimit(String name, long maxCount, Duration window) {
    List<String> getKeys(String subject) {
      return List.of("throttle:" + name + ":" + Sha256.digestToHex(subject).substring(0, 32));
    }
  }

  private final RedisClient redis;
  private final ThrottleLimit hashesPerClient;
  private final ThrottleLimit mailsPerClient;

  SignInThrottle(RedisClient redis, GatewayConfig config) {
    this.redis = redis;
    long signInsPerMinute = config.signInsPerMinute();
    this.hashesPerClient =
        new ThrottleLimit("client-attempts", signInsPerMinute, Duration.ofMinutes(1));
    this.mailsPerClient =
        new ThrottleLimit(
            "client-mails", Math.ceilDiv(signInsPerMinute, 10), Duration.ofMinutes(1));
  }

  /** Call before each operation that computes a password hash. */
  void enforceHashLimit(String clientAddress) {
    acquirePermit(hashesPerClient, clientAddress);
  }

  void enforceMailLimits(String clientAddress, String loginId) {
    acquirePermit(mailsPerClient, clientAddress);
    acquirePermit(MAILS_PER_ACCOUNT, loginId);
  }

  /**
   * Returns the result of {@code passwordCheck}. The attempt is counted first, so that concurrent
   * attempts cannot exceed the limit, and refunded unless it fails.
   */
  boolean verifyFromUnknownDevice(
      String clientAddress, String loginId, BooleanSupplier passwordCheck) {
    enforceHashLimit(clientAddress);
    return verifyAndCountFailure(
        FAILURES_PER_CLIENT,
        loginId + " " + clientAddress,
        () -> verifyAndCountFailure(FAILURES_PER_ACCOUNT, loginId, passwordCheck));
  }

  /**
   * A device that has signed in to the account has its own counter, which other clients cannot
   * exhaust.
   */
  boolean verifyFromKnownDevice(
      String clientAddress, String deviceId, BooleanSupplier passwordCheck) {
    enforceHashLimit(clientAddress);
    return verifyAndCountFailure(FAILURES_PER_CLIENT, deviceId, passwordCheck);
  }

  private boolean verifyAndCountFailure(
      ThrottleLimit limit, String subject, BooleanSupplier passwordCheck) {
    acquirePermit(limit, subject);
    boolean failed = false;
    try {
      failed = !passwordCheck.getAsBoolean();
      return !failed;
    } finally {
      if (!failed) {
        Futures.await(redis.runScript(RELEASE_SCRIPT, limit.getKeys(subject), List.of()));
      }
    }
  }

  private void acquirePermit(ThrottleLimit limit, String subject) {
    Response retryAfterMillis =
        Futures.await(
            redis.runScript(
                ACQUIRE_SCRIPT,
                limit.getKeys(subject),
                List.of(limit.maxCount(), limit.window().toMillis())));
    if (retryAfterMillis != null) {
      throw Rejection.ofRateLimit(Math.max(1, Math.ceilDiv(retryAfterMillis.toLong(), 1000)))
          .toException();
    }
  }
}
