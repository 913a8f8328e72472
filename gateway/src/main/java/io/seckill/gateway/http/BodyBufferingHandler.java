package io.seckill.gateway.http;

import io.quarkus.vertx.http.runtime.RouteConstants;
import io.seckill.runtime.http.ProblemExceptionMapper;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.impl.RoutingContextInternal;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/**
 * Reads a request body on the event loop, up to its route's limit, before Quarkus REST dispatches
 * the request. Quarkus would read it on the resource's virtual thread while holding a monitor, so
 * on JDK 21 each slow upload would pin a carrier thread.
 */
@Singleton
public final class BodyBufferingHandler {
  void registerRoute(@Observes Router router) {
    // After the admin proxy, which streams its bodies.
    router
        .route()
        .method(HttpMethod.POST)
        .method(HttpMethod.PUT)
        .method(HttpMethod.PATCH)
        .method(HttpMethod.DELETE)
        .order(RouteConstants.ROUTE_ORDER_BEFORE_DEFAULT)
        .handler(BodyBufferingHandler::bufferBody);
  }

  public static byte[] getBody(RoutingContext context) {
    Buffer body = context.body().buffer();
    return body == null ? new byte[0] : body.getBytes();
  }

  public static void bufferBody(RoutingContext context) {
    HttpServerRequest request = context.request();
    if (request.isEnded()) {
      context.next();
      return;
    }
    int maxBytes = BodySizeFilter.getMaxBytes(context);
    Buffer body = Buffer.buffer();
    request
        .handler(
            chunk -> {
              if (body.length() + chunk.length() <= maxBytes) {
                body.appendBuffer(chunk);
              } else {
                request.handler(null).endHandler(null);
                ProblemExceptionMapper.sendProblem(
                    context, BodySizeFilter.createTooLargeRejection(context));
              }
            })
        .endHandler(
            ended -> {
              // As Vert.x's BodyHandler does, which cannot be used because it also decodes forms.
              ((RoutingContextInternal) context).setBody(body);
              context.next();
            })
        .resume();
  }
}
