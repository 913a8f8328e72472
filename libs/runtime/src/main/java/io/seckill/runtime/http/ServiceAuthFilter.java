package io.seckill.runtime.http;

import io.quarkus.arc.properties.IfBuildProperty;
import io.seckill.domain.error.ErrorCode;
import io.seckill.runtime.config.RuntimeConfig;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;

/** Requires the service secret on every route of an internal service, except the health probes. */
@Singleton
@IfBuildProperty(name = "seckill.internal", stringValue = "true")
final class ServiceAuthFilter {
  void installHandler(@Observes Router router, RuntimeConfig config) {
    List<String> secrets = config.serviceSecret();
    router
        .route()
        .order(-1000)
        .handler(
            context -> {
              if (context.normalizedPath().startsWith("/q/health")
                  || BearerHeader.containsAnySecret(
                      context.request().getHeader(HttpHeaders.AUTHORIZATION), secrets)) {
                context.next();
              } else {
                ProblemExceptionMapper.sendProblem(context, ErrorCode.UNAUTHORIZED.toRejection());
              }
            });
  }
}
