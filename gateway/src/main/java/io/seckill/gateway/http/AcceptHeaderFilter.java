package io.seckill.gateway.http;

import io.quarkus.vertx.http.runtime.RouteConstants;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/**
 * Removes the {@code Accept} header, since each API route has one media type. For any other type,
 * Quarkus would respond with 500 or with the entity's {@code toString()}.
 */
@Singleton
final class AcceptHeaderFilter {
  void registerRoute(@Observes Router router) {
    // No trailing slash, since Quarkus REST also serves /api;x/
    router
        .route("/api*")
        .order(RouteConstants.ROUTE_ORDER_UPLOAD_LIMIT + 1)
        .handler(
            context -> {
              context.request().headers().remove(io.vertx.core.http.HttpHeaders.ACCEPT);
              context.next();
            });
  }
}
