package io.seckill.gateway.shopper.account;

import static java.util.Objects.requireNonNull;

import io.seckill.domain.error.ErrorCode;
import io.seckill.gateway.auth.SessionCookies;
import io.seckill.gateway.auth.ShopperSession;
import io.seckill.gateway.ratelimit.RateLimiter;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.ws.rs.NameBinding;
import jakarta.ws.rs.Priorities;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/**
 * The checks that precede parsing the body of an account request. Application-scoped for lazy
 * creation, since Quarkus creates filters before it starts Vert.x.
 */
@ApplicationScoped
class AccountRequestFilters {
  /** The route needs built-in accounts and the CSRF header, and has the anonymous rate limit. */
  @NameBinding
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.METHOD)
  @interface RequiresAccounts {}

  /** The route needs an account's session cookie; a bearer token is not sufficient. */
  @NameBinding
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.METHOD)
  @interface RequiresSession {}

  /** The route needs a configured mail sender. */
  @NameBinding
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.METHOD)
  @interface RequiresMail {}

  private static final String SESSION_CONTEXT_KEY = ShopperSession.class.getName();

  private final SessionCookies sessionCookies;
  private final RateLimiter rateLimiter;
  private final PasswordLinkMailer linkMailer;

  AccountRequestFilters(
      SessionCookies sessionCookies, RateLimiter rateLimiter, PasswordLinkMailer linkMailer) {
    this.sessionCookies = sessionCookies;
    this.rateLimiter = rateLimiter;
    this.linkMailer = linkMailer;
  }

  /** Returns the session that a {@link RequiresSession} route was authenticated with. */
  static ShopperSession getSession(RoutingContext context) {
    return requireNonNull(context.get(SESSION_CONTEXT_KEY));
  }

  /** The CSRF header is required without a session too, which prevents login CSRF. */
  @ServerRequestFilter(priority = Priorities.AUTHENTICATION)
  @RequiresAccounts
  void requireAccounts(HttpServerRequest request) {
    if (!sessionCookies.isEnabled()) {
      throw ErrorCode.NOT_FOUND.withDetail("This shop has no built-in accounts").toException();
    }
    SessionCookies.requireCsrfHeader(request);
    rateLimiter.enforceAnonymousLimit(request);
  }

  @ServerRequestFilter
  @RequiresSession
  void requireSession(RoutingContext context) {
    context.put(
        SESSION_CONTEXT_KEY, Futures.await(sessionCookies.authenticateSession(context.request())));
  }

  @ServerRequestFilter
  @RequiresMail
  void requireMail() {
    if (!linkMailer.isEnabled()) {
      throw ErrorCode.CONFLICT.withDetail("This shop sends no mail").toException();
    }
  }
}
