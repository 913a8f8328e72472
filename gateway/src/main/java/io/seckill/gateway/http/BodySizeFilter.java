package io.seckill.gateway.http;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Rejection;
import io.seckill.runtime.http.ProblemExceptionMapper;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/**
 * Rejects a request whose {@code Content-Length} exceeds its route's limit. {@link
 * BodyBufferingHandler} limits chunked bodies.
 */
@Singleton
public final class BodySizeFilter {
  /** Before Quarkus security, and before Quarkus's own limit, whose 413 response has no body. */
  public static final int ROUTE_ORDER = -1000;

  private static final String ADMIN_PATH_PREFIX = "/api/admin/";
  private static final int MAX_SHOPPER_BODY_BYTES = 64 << 10;
  private static final int MAX_ADMIN_BODY_BYTES = 8 << 20;
  private static final int MAX_CATALOG_BODY_BYTES = 64 << 20;

  void registerRoute(@Observes Router router) {

    router.route().order(ROUTE_ORDER).handler(BodySizeFilter::checkContentLength);
  }

  private static void checkContentLength(RoutingContext context) {
    String contentLength = context.request().getHeader(HttpHeaders.CONTENT_LENGTH);
    if (contentLength == null || Long.parseLong(contentLength) <= getMaxBytes(context)) {
      context.next();
    } else {
      ProblemExceptionMapper.sendProblem(context, createTooLargeRejection(context));
    }
  }

  public static Rejection createTooLargeRejection(RoutingContext context) {
    return ErrorCode.TOO_LARGE.withDetail(
        "The body may be up to " + getMaxBytes(context) + " bytes");
  }

  public static int getMaxBytes(RoutingContext context) {
    String path = context.request().path();
    // Routing uses the normalised path, and /api/admin/../ does not require an operator.
    if (path == null
        || !path.startsWith(ADMIN_PATH_PREFIX)
        || !context.normalizedPath().startsWith(ADMIN_PATH_PREFIX)) {
      return MAX_SHOPPER_BODY_BYTES;
    }
    return path.equals("/api/admin/products/import")
        ? MAX_CATALOG_BODY_BYTES
        : MAX_ADMIN_BODY_BYTES;
  }
}
