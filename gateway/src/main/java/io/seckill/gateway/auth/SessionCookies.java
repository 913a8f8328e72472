package io.seckill.gateway.auth;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.shopper.Account;
import io.seckill.gateway.config.GatewayConfig;
import io.seckill.redis.shopper.ShopperRecordWriter;
import io.vertx.core.Future;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Issues and verifies the cookies of built-in accounts. Thread-safe. */
@Singleton
public final class SessionCookies {
  /** A cross-site request cannot carry this header, since the gateway does not allow CORS. */
  private static final String CSRF_HEADER = "Seckill-Csrf";

  private static final Duration DEVICE_COOKIE_TTL = Duration.ofDays(365);

  private final HmacTokenSigner sessionSigner;
  private final HmacTokenSigner deviceSigner;
  private final RevokedSessionCache revokedSessions;
  private final Clock clock;
  private final boolean enabled;
  private final boolean secure;
  private final String sessionCookieName;
  private final String deviceCookieName;

  SessionCookies(RevokedSessionCache revokedSessions, GatewayConfig config, Clock clock)
      throws GeneralSecurityException {
    this.sessionSigner = new HmacTokenSigner(config.tokenSecret(), "session", clock);
    this.deviceSigner = new HmacTokenSigner(config.tokenSecret(), "device", clock);
    this.clock = clock;
    this.revokedSessions = revokedSessions;
    this.enabled = config.accounts();
    this.secure =
        config
            .publicUrl()
            .map(URI::create)
            .filter(url -> "https".equalsIgnoreCase(url.getScheme()))
            .isPresent();
    // The __Host- prefix prevents a sibling subdomain from setting the cookie.
    this.sessionCookieName = (secure ? "__Host-" : "") + "seckill_session";
    this.deviceCookieName = (secure ? "__Host-" : "") + "seckill_trust";
  }

  public boolean isEnabled() {
    return enabled;
  }

  /** Throws {@code FORBIDDEN} unless {@code request} is a GET or HEAD, or has the CSRF header. */
  public static void requireCsrfHeader(HttpServerRequest request) {
    boolean isSafeMethod =
        request.method().equals(HttpMethod.GET) || request.method().equals(HttpMethod.HEAD);
    if (!isSafeMethod && request.getHeader(CSRF_HEADER) == null) {
      throw ErrorCode.FORBIDDEN
          .withDetail("This request needs the header " + CSRF_HEADER + ": 1")
          .toException();
    }
  }

  /**
   * Returns the session in the request's cookie. Throws, or fails with, a rejection if it is
   * invalid or revoked.
   */
  public Future<ShopperSession> authenticateSession(HttpServerRequest request) {
    Cookie cookie = enabled ? request.getCookie(sessionCookieName) : null;
    String text = cookie == null ? null : sessionSigner.verifyToken(cookie.getValue());
    if (text == null) {
      throw ErrorCode.UNAUTHORIZED.toRejection().toException();
    }
    requireCsrfHeader(request);
    ShopperSession session = ShopperSession.parse(text);
    return revokedSessions
        .isRevoked(session)
        .compose(
            revoked ->
                revoked
                    ? Future.failedFuture(ErrorCode.UNAUTHORIZED.toRejection().toException())
                    : Future.succeededFuture(session));
  }

  /**
   * Returns the last session issued to this browser, even if it is revoked; null if there is none.
   */
  public @Nullable ShopperSession findPreviousSession(HttpServerRequest request) {
    Cookie cookie = request.getCookie(deviceCookieName);
    String text = cookie == null ? null : deviceSigner.verifyToken(cookie.getValue());
    return text == null ? null : ShopperSession.parse(text);
  }

  /**
   * Sets a new session cookie, and the long-lived device cookie that {@link #findPreviousSession}
   * reads.
   */
  public void startSession(HttpServerRequest request, Account account) {
    Duration sessionTtl = ShopperRecordWriter.SESSION_TTL;
    Instant now = clock.instant();
    String text = ShopperSession.of(account, now).toText();
    setCookie(
        request, sessionCookieName, sessionSigner.signText(text, now.plus(sessionTtl)), sessionTtl);
    setCookie(
        request,
        deviceCookieName,
        deviceSigner.signText(text, now.plus(DEVICE_COOKIE_TTL)),
        DEVICE_COOKIE_TTL);
  }

  public void clearSession(HttpServerRequest request) {
    setCookie(request, sessionCookieName, "", Duration.ZERO);
  }

  private void setCookie(HttpServerRequest request, String name, String value, Duration maxAge) {
    request
        .response()
        .addCookie(
            Cookie.cookie(name, value)
                .setPath("/")
                .setMaxAge(maxAge.toSeconds())
                .setHttpOnly(true)
                .setSameSite(CookieSameSite.LAX)
                .setSecure(secure || request.isSSL()));
  }
}
