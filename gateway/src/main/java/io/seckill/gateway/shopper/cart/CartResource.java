package io.seckill.gateway.shopper.cart;

import io.seckill.domain.error.Validation;
import io.seckill.domain.json.Json;
import io.seckill.domain.order.OrderView;
import io.seckill.gateway.auth.CurrentShopper;
import io.seckill.gateway.auth.Roles;
import io.seckill.gateway.auth.ShopperAuthenticator;
import io.seckill.gateway.auth.ShopperPrincipal;
import io.seckill.gateway.monitoring.TrafficRecorder;
import io.seckill.gateway.order.OrderForm;
import io.seckill.runtime.concurrent.Futures;
import io.seckill.runtime.http.IdempotencyKey;
import io.seckill.runtime.validation.JsonRequest;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.vertx.core.Handler;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.PermitAll;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBodySchema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.hibernate.validator.constraints.Range;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** A shopper's cart for one sale. It can be filled before the start, and ordered in one request. */
@Path("/api/sales/{id}/cart")
@RolesAllowed(Roles.SHOPPER)
@RunOnVirtualThread
public class CartResource {
  @JsonRequest
  @Schema(name = "CartQuantityForm")
  public record QuantityRequest(
      @NotNull @Range(min = 1, max = OrderForm.MAX_UNITS) Long quantity) {}

  /** If {@code lines} is present it is ordered, even if another device has changed the cart. */
  @Schema(name = "CartPressForm")
  public record CheckoutRequest(@Nullable List<OrderForm.Line> lines, @Nullable String addressId) {}

  @Schema(name = "CartLine")
  public record CartLine(String sku, long quantity) {}

  @Schema(name = "Cart")
  public record Cart(List<CartLine> lines) {
    static Cart of(Map<String, Long> unitsBySku) {
      return new Cart(
          unitsBySku.entrySet().stream()
              .map(line -> new CartLine(line.getKey(), line.getValue()))
              .toList());
    }
  }

  private static final byte[] EMPTY_JSON_OBJECT = {'{', '}'};

  private final CurrentShopper currentShopper;
  private final ShopperAuthenticator authenticator;
  private final CartService cartService;
  private final TrafficRecorder trafficRecorder;

  CartResource(
      CurrentShopper currentShopper,
      ShopperAuthenticator authenticator,
      CartService cartService,
      TrafficRecorder trafficRecorder) {
    this.currentShopper = currentShopper;
    this.authenticator = authenticator;
    this.cartService = cartService;
    this.trafficRecorder = trafficRecorder;
  }

  @GET
  public Cart getCart(@RestPath("id") String saleId) {
    return Cart.of(cartService.getLines(currentShopper.getId(), saleId));
  }

  @PUT
  @Path("{sku}")
  public Cart setQuantity(
      @RestPath("id") String saleId, @RestPath String sku, @Valid QuantityRequest body) {
    return Cart.of(cartService.setQuantity(currentShopper.getId(), saleId, sku, body.quantity()));
  }

  @DELETE
  @Path("{sku}")
  public Cart removeLine(@RestPath("id") String saleId, @RestPath String sku) {
    return Cart.of(cartService.removeLine(currentShopper.getId(), saleId, sku));
  }

  /**
   * Like Buy, it authenticates and parses its body itself, so that the sale's traffic statistics
   * include those rejections.
   */
  @POST
  @Path("order")
  @PermitAll
  @APIResponseSchema(value = OrderView.class, responseCode = "201")
  @Produces(MediaType.APPLICATION_JSON)
  @Consumes(MediaType.WILDCARD)
  public RestResponse<byte[]> checkOutCart(
      @Context HttpServerRequest request,
      @RestPath("id") String saleId,
      @RestHeader(IdempotencyKey.HEADER) @Nullable String idempotencyKeyHeader,
      @RequestBodySchema(CheckoutRequest.class) byte @Nullable [] body) {
    Handler<Throwable> failureRecorder = trafficRecorder.createFailureRecorder(saleId);
    try {
      ShopperPrincipal principal = Futures.await(authenticator.authenticateRequest(request));
      String idempotencyKey = IdempotencyKey.parseRequired(idempotencyKeyHeader);
      byte[] json = body == null || body.length == 0 ? EMPTY_JSON_OBJECT : body;
      CheckoutRequest checkout = Json.parseRequest(json, CheckoutRequest.class);
      String addressId = Validation.requireOptionalText("addressId", checkout.addressId(), 64);
      return cartService.checkOutCart(
          request,
          principal,
          saleId,
          idempotencyKey,
          checkout.lines() == null ? null : OrderForm.parseRequest(json).units(),
          addressId);
    } catch (RuntimeException e) {
      failureRecorder.handle(e);
      throw e;
    }
  }
}
