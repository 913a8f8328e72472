package io.seckill.runtime.http;

import io.seckill.domain.sale.WarmupSale;
import io.seckill.runtime.config.RuntimeConfig;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/**
 * Logs each request if {@code SECKILL_LOG_REQUESTS} is true; otherwise no handler is installed.
 * Unlike the Quarkus access log, it omits personal data: client address, query and shopper id.
 */
@Singleton
final class RequestLogFilter {
  private static final Logger LOG = Logger.getLogger(RequestLogFilter.class);

  void installHandler(@Observes Router router, RuntimeConfig config) {
    if (config.logRequests()) {
      router.route().order(Integer.MIN_VALUE).handler(RequestLogFilter::logOnCompletion);
    }
  }

  private static void logOnCompletion(RoutingContext context) {
    HttpServerRequest request = context.request();
    String path = getNormalizedPath(context);
    if (!path.matches("/(q|internal)/.*")
        && Arrays.stream(path.split("/", -1)).noneMatch(WarmupSale::isWarmupId)) {
      String requestId = RequestId.getOrGenerate(request);
      request.headers().set(RequestId.HEADER, requestId);
      context.addHeadersEndHandler(
          ignored -> context.response().putHeader(RequestId.HEADER, requestId));
      long startNanos = System.nanoTime();
      context.addEndHandler(
          result -> {
            String message =
                "%s %s %s in %d ms"
                    .formatted(
                        request.method(),
                        path.replaceFirst("/shoppers/.*", "/shoppers/*"),
                        result.succeeded() ? context.response().getStatusCode() : "aborted",
                        TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos));
            RequestId.log(LOG, Logger.Level.INFO, requestId, message, null);
          });
    }
    context.next();
  }

  private static String getNormalizedPath(RoutingContext context) {
    try {
      return context.normalizedPath();
    } catch (IllegalArgumentException invalidEscape) {
      return "(malformed)";
    }
  }
}
