package io.seckill.gateway.ratelimit;

import io.vertx.core.http.HttpServerRequest;
import jakarta.enterprise.context.ApplicationScoped;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/** Application-scoped for lazy creation, since Quarkus creates filters before it starts Vert.x. */
@ApplicationScoped
class AnonymousRateLimitFilter {
  private final RateLimiter rateLimiter;

  AnonymousRateLimitFilter(RateLimiter rateLimiter) {
    this.rateLimiter = rateLimiter;
  }

  @ServerRequestFilter
  @AnonymousRateLimit
  void enforceLimit(HttpServerRequest request) {
    rateLimiter.enforceAnonymousLimit(request);
  }
}
