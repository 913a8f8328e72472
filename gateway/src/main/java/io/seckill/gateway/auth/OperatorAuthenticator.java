package io.seckill.gateway.auth;

import static io.vertx.redis.client.Command.DEL;
import static io.vertx.redis.client.Command.GET;
import static io.vertx.redis.client.Command.SET;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.seckill.domain.admin.OperatorKeyIndex;
import io.seckill.domain.crypto.Sha256;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Rejection;
import io.seckill.domain.error.RejectionException;
import io.seckill.gateway.config.GatewayConfig;
import io.seckill.gateway.ratelimit.RateLimiter;
import io.seckill.redis.client.RedisClient;
import io.seckill.runtime.http.BearerHeader;
import io.vertx.core.Future;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Verifies the admin token, operators' access keys and console sessions. A session stores only the
 * digest of the key that opened it, so it ends when that key is revoked or rotated. Thread-safe.
 */
@Singleton
public final class OperatorAuthenticator {
  public static final String SESSION_COOKIE = "seckill_operator";
  public static final Duration SESSION_TTL = Duration.ofHours(12);

  private static final SecureRandom RANDOM = new SecureRandom();

  private final RedisClient redis;
  private final RateLimiter rateLimiter;
  private final Set<String> adminTokenDigests;

  /** Credentials that were valid at their last use. They skip the rate limit, not the lookup. */
  private final Cache<String, Boolean> acceptedCredentials =
      Caffeine.newBuilder().maximumSize(10_000).build();

  OperatorAuthenticator(RedisClient redis, RateLimiter rateLimiter, GatewayConfig config) {
    this.redis = redis;
    this.rateLimiter = rateLimiter;
    this.adminTokenDigests =
        Set.copyOf(
            config.adminToken().stream()
                .filter(token -> !token.isEmpty())
                .map(Sha256::digestToHex)
                .toList());
  }

  /** Verifies the bearer token of {@code request}, or its session cookie if it has no token. */
  public Future<OperatorPrincipal> authenticateRequest(HttpServerRequest request) {
    Cookie cookie = request.getCookie(SESSION_COOKIE);
    if (cookie == null || !getBearerToken(request).isEmpty()) {
      return authenticateBearerToken(request);
    }
    SessionCookies.requireCsrfHeader(request);
    String sessionKey = getSessionKey(cookie.getValue());
    return findOperatorWithRateLimit(
        sessionKey,
        request,
        () ->
            redis
                .send(GET, sessionKey)
                .compose(
                    keyDigest ->
                        keyDigest == null
                            ? failUnauthorized()
                            : findOperator(keyDigest.toString())));
  }

  /** The admin token is verified in memory, so it works while Redis and Postgres are down. */
  public Future<OperatorPrincipal> authenticateBearerToken(HttpServerRequest request) {
    String token = getBearerToken(request);
    String keyDigest = Sha256.digestToHex(token);
    if (adminTokenDigests.contains(keyDigest)) {
      return findOperator(keyDigest);
    }
    return token.startsWith(OperatorKeyIndex.ACCESS_KEY_PREFIX)
        ? findOperatorWithRateLimit(keyDigest, request, () -> findOperator(keyDigest))
        : failUnauthorized();
  }

  /** Returns the token for the session cookie. */
  public Future<String> openSession(OperatorPrincipal operator) {
    byte[] randomBytes = new byte[24];
    RANDOM.nextBytes(randomBytes);
    String sessionToken = HexFormat.of().formatHex(randomBytes);
    String sessionKey = getSessionKey(sessionToken);
    return redis
        .send(SET, sessionKey, operator.keyDigest(), "EX", SESSION_TTL.toSeconds())
        .onSuccess(reply -> acceptedCredentials.put(sessionKey, true))
        .map(sessionToken);
  }

  public Future<Void> closeSession(String sessionToken) {
    return redis.send(DEL, getSessionKey(sessionToken)).mapEmpty();
  }

  /**
   * Rate-limits only unknown credentials, so that invalid ones neither overload Redis nor lock out
   * an operator at the same client address.
   */
  private Future<OperatorPrincipal> findOperatorWithRateLimit(
      String credential, HttpServerRequest request, Supplier<Future<OperatorPrincipal>> lookup) {
    Rejection rejection =
        acceptedCredentials.getIfPresent(credential) == null
            ? rateLimiter.checkCredentialLookupLimit(request)
            : null;
    if (rejection != null) {
      return Future.failedFuture(rejection.toException());
    }
    return lookup
        .get()
        .andThen(
            result -> {
              if (result.succeeded()) {
                acceptedCredentials.put(credential, true);
              } else if (result.cause() instanceof RejectionException exception
                  && exception.getRejection().code() == ErrorCode.UNAUTHORIZED) {
                acceptedCredentials.invalidate(credential);
              }
            });
  }

  private Future<OperatorPrincipal> findOperator(String keyDigest) {
    if (adminTokenDigests.contains(keyDigest)) {
      return Future.succeededFuture(new OperatorPrincipal(null, keyDigest));
    }
    return redis
        .send(GET, OperatorKeyIndex.REDIS_KEY)
        .compose(
            json -> {
              OperatorKeyIndex index = RedisClient.parseJson(json, OperatorKeyIndex.class);
              if (index == null) {
                return Future.failedFuture(
                    ErrorCode.UNAVAILABLE
                        .withDetail("The operators are being restored")
                        .toException());
              }
              String name = index.namesByKeyDigest().get(keyDigest);
              return name == null
                  ? failUnauthorized()
                  : Future.succeededFuture(new OperatorPrincipal(name, keyDigest));
            });
  }

  private static String getBearerToken(HttpServerRequest request) {
    return BearerHeader.parseToken(request.getHeader(HttpHeaders.AUTHORIZATION));
  }

  private static String getSessionKey(String sessionToken) {
    return "operators:session:" + Sha256.digestToHex(sessionToken);
  }

  private static Future<OperatorPrincipal> failUnauthorized() {
    return Future.failedFuture(ErrorCode.UNAUTHORIZED.toRejection().toException());
  }
}
