package io.seckill.gateway.admin;

import io.seckill.gateway.client.AsyncServiceClients;
import io.seckill.gateway.http.BodySizeFilter;
import io.seckill.gateway.sale.SaleRegistry;
import io.seckill.runtime.client.ServiceClient;
import io.seckill.runtime.http.IdempotencyKey;
import io.seckill.runtime.http.ProblemExceptionMapper;
import io.seckill.runtime.http.RequestId;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Promise;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.net.HttpURLConnection;
import java.util.List;

/**
 * Forwards admin requests to the service that {@link AdminRouteTable} names. Bodies are streamed in
 * both directions, so a large import or export is not buffered.
 */
@Singleton
final class AdminProxy {
  private static final List<String> FORWARDED_REQUEST_HEADERS =
      List.of(
          "Content-Type",
          "Content-Length",
          "If-Match",
          "If-None-Match",
          IdempotencyKey.HEADER,
          RequestId.HEADER);
  private static final List<String> FORWARDED_RESPONSE_HEADERS =
      List.of(
          "Content-Type",
          "Content-Length",
          "Content-Disposition",
          "ETag",
          "Location",
          "Retry-After");

  private final AsyncServiceClients serviceClients;
  private final SaleRegistry saleRegistry;

  AdminProxy(AsyncServiceClients serviceClients, SaleRegistry saleRegistry) {
    this.serviceClients = serviceClients;
    this.saleRegistry = saleRegistry;
  }

  void registerRoute(@Observes Router router) {
    router.route(AdminRouteTable.PATH_PREFIX + "*").handler(this::routeRequest);
  }

  private void routeRequest(RoutingContext context) {
    switch (AdminRouteTable.findDestination(
        context.request().method(), AdminRouteTable.getRelativePath(context))) {
      case GATEWAY -> context.next();
      case INVENTORY_SERVICE -> forwardRequest(context, serviceClients.getInventoryService());
      case ORDER_SERVICE -> forwardRequest(context, serviceClients.getOrderService());
    }
  }

  private void forwardRequest(RoutingContext context, ServiceClient service) {
    HttpServerRequest request = context.request().pause();
    String path = context.normalizedPath();
    String uri = request.query() == null ? path : path + "?" + request.query();
    service
        .openRequest(path, request.method(), uri, ServiceClient.LONG_TIMEOUT)
        .compose(
            upstreamRequest ->
                sendRequest(context, upstreamRequest)
                    .compose(upstreamResponse -> relayResponse(upstreamResponse, context))
                    .onFailure(failure -> upstreamRequest.reset()))
        .onFailure(
            failure -> {
              if (context.response().headWritten()) {
                context.response().reset(); // A truncated export must not appear complete.
              } else {
                context.response().setChunked(false).headers().clear();
                ProblemExceptionMapper.sendProblem(
                    context, service.toUnavailableException(failure).getRejection());
              }
            });
  }

  private static Future<HttpClientResponse> sendRequest(
      RoutingContext context, HttpClientRequest upstreamRequest) {
    HttpServerRequest request = context.request();
    copyHeaders(FORWARDED_REQUEST_HEADERS, request.headers(), upstreamRequest.headers());
    upstreamRequest.setChunked(!upstreamRequest.headers().contains(HttpHeaders.CONTENT_LENGTH));
    Promise<HttpClientResponse> upstreamResponse = Promise.promise();
    upstreamRequest.response().onComplete(upstreamResponse::tryComplete, upstreamResponse::tryFail);
    // The service processes only a complete body, so an aborted or oversized upload has no effect.
    request
        .pipe()
        .endOnComplete(false)
        .to(upstreamRequest)
        .compose(
            ignored ->
                request.bytesRead() <= BodySizeFilter.getMaxBytes(context)
                    ? upstreamRequest.end()
                    : Future.failedFuture(
                        BodySizeFilter.createTooLargeRejection(context).toException()))
        .onFailure(
            failure -> {
              upstreamResponse.tryFail(failure);
              upstreamRequest.reset();
            });
    return upstreamResponse.future();
  }

  private Future<Void> relayResponse(HttpClientResponse upstreamResponse, RoutingContext context) {
    if (upstreamResponse.statusCode() == HttpURLConnection.HTTP_UNAUTHORIZED) {
      return Future.failedFuture("The service rejected SECKILL_SERVICE_SECRET with status 401");
    }
    if (!context.request().method().equals(HttpMethod.GET)) {
      // Makes the change visible on this gateway before the response is sent.
      saleRegistry.invalidateAll();
    }
    HttpServerResponse response = context.response().setStatusCode(upstreamResponse.statusCode());
    copyHeaders(FORWARDED_RESPONSE_HEADERS, upstreamResponse.headers(), response.headers());
    response.putHeader(HttpHeaders.CACHE_CONTROL, "no-store");
    if (upstreamResponse.headers().contains(HttpHeaders.TRANSFER_ENCODING)) {
      response.setChunked(true);
    }
    context.addEndHandler(
        result -> {
          if (result.failed()) {
            upstreamResponse.request().reset();
          }
        });
    return upstreamResponse.pipe().endOnFailure(false).to(response);
  }

  private static void copyHeaders(List<String> names, MultiMap source, MultiMap target) {
    names.stream().filter(source::contains).forEach(name -> target.set(name, source.get(name)));
  }
}
