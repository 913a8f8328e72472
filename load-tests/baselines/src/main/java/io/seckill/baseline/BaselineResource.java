package io.seckill.baseline;

import static java.util.Objects.requireNonNull;

import io.quarkus.runtime.Startup;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Rejection;
import io.seckill.domain.error.Validation;
import io.seckill.domain.json.Json;
import io.seckill.gateway.auth.ShopperAuthenticator;
import io.seckill.gateway.order.OrderForm;
import io.seckill.gateway.order.OrderResponses;
import io.seckill.redis.client.RedisClient;
import io.seckill.runtime.concurrent.Futures;
import io.seckill.runtime.http.IdempotencyKey;
import io.seckill.runtime.http.ProblemExceptionMapper;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.sqlclient.Pool;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** Serves each baseline with the gateway's authentication, rate limits and validation. */
@Startup
@Path("/baseline")
@PermitAll
public final class BaselineResource {
  private static final Rejection SOLD_OUT =
      ErrorCode.SOLD_OUT.withDetail(BaselineOrderRequest.SKU + " is sold out");

  private final ShopperAuthenticator authenticator;
  private final LuaPerOrderBaseline lua;
  private final Map<String, BaselineDesign> designs;

  BaselineResource(
      ShopperAuthenticator authenticator,
      Vertx vertx,
      RedisClient redis,
      Pool postgres,
      @ConfigProperty(name = "baseline.service-port") int servicePort) {
    this.authenticator = authenticator;
    this.lua = new LuaPerOrderBaseline(redis, Futures.await(redis.connect()));
    this.designs =
        Map.of(
            "lua",
            lua,
            "gateway",
            new GatewayHopBaseline(vertx, servicePort, lua),
            "lock",
            new LockPerOrderBaseline(vertx, redis),
            "row",
            new RowUpdateBaseline(postgres),
            "ceiling",
            new NoStoreBaseline());
  }

  @PUT
  @Path("{design}/{saleId}")
  public CompletionStage<Void> openSale(
      @RestPath String design, @RestPath String saleId, @RestQuery("units") long unitCount) {
    return requireNonNull(designs.get(design))
        .openSale(saleId, unitCount)
        .<Void>mapEmpty()
        .toCompletionStage();
  }

  @POST
  @Path("{design}/{saleId}/orders")
  public CompletionStage<RestResponse<byte[]>> placeOrder(
      @RestPath String design,
      @RestPath String saleId,
      HttpServerRequest request,
      @RestHeader(IdempotencyKey.HEADER) @Nullable String keyHeader,
      byte[] body) {
    return authenticator
        .authenticateRequest(request)
        .compose(
            principal -> {
              String idempotencyKey = IdempotencyKey.parseRequired(keyHeader);
              long quantity =
                  Validation.requirePresent(
                      "lines.sku",
                      OrderForm.parseRequest(body).units().get(BaselineOrderRequest.SKU));
              var orderRequest =
                  new BaselineOrderRequest(saleId, principal.shopperId(), idempotencyKey, quantity);
              return requireNonNull(designs.get(design))
                  .placeOrder(orderRequest)
                  .map(number -> toResponse(orderRequest, number));
            })
        .toCompletionStage();
  }

  /** The second hop of {@link GatewayHopBaseline}. */
  @POST
  @Path("purchases")
  public CompletionStage<String> placeForwardedOrder(byte[] body) {
    return lua.placeOrder(Json.read(body, BaselineOrderRequest.class))
        .map(String::valueOf)
        .toCompletionStage();
  }

  private static RestResponse<byte[]> toResponse(
      BaselineOrderRequest orderRequest, long orderNumber) {
    if (orderNumber < 0) {
      return ProblemExceptionMapper.toResponse(
          orderNumber == BaselineDesign.SOLD_OUT
              ? SOLD_OUT
              : ErrorCode.LIMIT_REACHED.toRejection());
    }
    return OrderResponses.ofJson(201, orderRequest.toOrderView(orderNumber));
  }
}
