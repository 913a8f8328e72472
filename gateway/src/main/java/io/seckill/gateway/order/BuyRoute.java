package io.seckill.gateway.order;

import io.seckill.domain.error.ErrorCode;
import io.seckill.gateway.auth.ShopperAuthenticator;
import io.seckill.gateway.http.BodyBufferingHandler;
import io.seckill.gateway.http.BodySizeFilter;
import io.seckill.gateway.monitoring.TrafficRecorder;
import io.seckill.runtime.http.IdempotencyKey;
import io.seckill.runtime.http.ProblemExceptionMapper;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import org.jboss.resteasy.reactive.RestResponse;

/**
 * The Buy route. It rejects a request from cached state, or adds it to the sale's next batch. It is
 * a Vert.x route ahead of Quarkus security and Quarkus REST, whose dispatch would cost more CPU
 * than deciding the order.
 */
@Singleton
final class BuyRoute {
  private final ShopperAuthenticator authenticator;
  private final OrderSubmissionService submissions;
  private final TrafficRecorder trafficRecorder;

  BuyRoute(
      ShopperAuthenticator authenticator,
      OrderSubmissionService submissions,
      TrafficRecorder trafficRecorder) {
    this.authenticator = authenticator;
    this.submissions = submissions;
    this.trafficRecorder = trafficRecorder;
  }

  void registerRoute(@Observes Router router) {
    router
        .route("/api/sales/:id/orders")
        .order(BodySizeFilter.ROUTE_ORDER + 1)
        .handler(BodyBufferingHandler::bufferBody)
        .handler(this::handleRequest);
  }

  private void handleRequest(RoutingContext context) {
    if (!context.request().method().equals(HttpMethod.POST)) {
      ProblemExceptionMapper.sendProblem(context, ErrorCode.METHOD_NOT_ALLOWED.toRejection());
      return;
    }
    placeOrder(context)
        .onComplete(
            response -> sendResponse(context.response(), response),
            failure ->
                ProblemExceptionMapper.sendProblem(
                    context, ProblemExceptionMapper.toRejection(failure, context.request())));
  }

  private Future<RestResponse<byte[]>> placeOrder(RoutingContext context) {
    HttpServerRequest request = context.request();
    String saleId = context.pathParam("id");
    return Future.succeededFuture(request)
        .compose(authenticator::authenticateRequest)
        .compose(
            shopper ->
                submissions.placeOrder(
                    request,
                    shopper,
                    saleId,
                    IdempotencyKey.parseRequired(request.getHeader(IdempotencyKey.HEADER)),
                    OrderForm.parseRequest(BodyBufferingHandler.getBody(context))))
        .onFailure(trafficRecorder.createFailureRecorder(saleId));
  }

  private static void sendResponse(HttpServerResponse target, RestResponse<byte[]> response) {
    response
        .getHeaders()
        .forEach((name, values) -> target.putHeader(name, values.getFirst().toString()));
    target.setStatusCode(response.getStatus()).end(Buffer.buffer(response.getEntity()));
  }
}
