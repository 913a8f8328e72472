package io.seckill.gateway.auth;

import io.seckill.domain.error.Rejection;
import io.seckill.domain.error.RejectionException;
import io.seckill.gateway.ratelimit.RateLimiter;
import io.seckill.runtime.http.BearerHeader;
import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;

/**
 * Authenticates and rate-limits shoppers, for both the hot routes and {@link
 * GatewayAuthenticationMechanism}. Thread-safe.
 */
@Singleton
public final class ShopperAuthenticator {
  private final RateLimiter rateLimiter;
  private final ShopperTokenService tokenService;
  private final OidcTokenVerifier oidcVerifier;
  private final SessionCookies sessionCookies;

  ShopperAuthenticator(
      RateLimiter rateLimiter,
      ShopperTokenService tokenService,
      OidcTokenVerifier oidcVerifier,
      SessionCookies sessionCookies) {
    this.rateLimiter = rateLimiter;
    this.tokenService = tokenService;
    this.oidcVerifier = oidcVerifier;
    this.sessionCookies = sessionCookies;
  }

  /**
   * Returns the principal of {@code request}, or fails with a rejection. Each call counts against
   * the rate limits. It completes synchronously, except for an uncached JWT, or a cookie while the
   * {@link RevokedSessionCache} is stale.
   */
  public Future<ShopperPrincipal> authenticateRequest(HttpServerRequest request) {
    return verifyCredentials(request).compose(principal -> enforceRateLimit(principal, request));
  }

  private Future<ShopperPrincipal> enforceRateLimit(
      ShopperPrincipal principal, HttpServerRequest request) {
    Rejection rejection = rateLimiter.checkShopperLimit(principal.shopperId(), request);
    return rejection == null
        ? Future.succeededFuture(principal)
        : Future.failedFuture(rejection.toException());
  }

  private Future<ShopperPrincipal> verifyCredentials(HttpServerRequest request) {
    try {
      String authorization = request.getHeader(HttpHeaders.AUTHORIZATION);
      String token = BearerHeader.parseToken(authorization);
      if (token.isEmpty()) {
        return sessionCookies.authenticateSession(request).map(ShopperSession::toPrincipal);
      }
      return oidcVerifier.supportsToken(token)
          ? oidcVerifier.authenticateToken(token, () -> rateLimiter.enforceAnonymousLimit(request))
          : Future.succeededFuture(
              new ShopperPrincipal(
                  tokenService.verifyAuthorization(authorization), ShopperPrincipal.Kind.MINTED));
    } catch (RejectionException exception) {
      return Future.failedFuture(exception);
    }
  }
}
