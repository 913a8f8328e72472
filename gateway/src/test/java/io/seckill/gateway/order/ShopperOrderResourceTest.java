package io.seckill.gateway.order;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.equalTo;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.order.Order;
import io.seckill.domain.order.OrderIds;
import io.seckill.domain.sale.SaleStatus;
import io.seckill.domain.shopper.ShopperIds;
import io.seckill.gateway.GatewayTestBase;
import io.seckill.gateway.sale.LiveSaleFixture;
import io.seckill.runtime.http.Page;
import java.net.URLDecoder;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ShopperOrderResourceTest extends GatewayTestBase {
  private static final String SETTLED_ORDERS_PATH = "/internal/shoppers/orders";

  /** Contains percent escapes, which must reach order-service unchanged. */
  private final String shopperId = ShopperIds.fromMintedId(generateId("ann+{shop} é@example.com"));

  @Test
  void readsAnOrderOfALiveSaleFromRedis() {
    Order order = new LiveSaleFixture(redis).addOrder(shopperId);

    sendGet("/api/orders/" + order.id()).statusCode(200).body("state", equalTo("confirmed"));
    assertThat(orderService.getRequests("/internal/orders/" + order.id())).isEmpty();
  }

  @Test
  void returnsTheSame404ForAnotherShoppersOrderAsForAnUnknownOne() {
    var sale = new LiveSaleFixture(redis);
    Order order = sale.addOrder(generateId("other"));

    String body = sendGet("/api/orders/" + order.id()).statusCode(404).extract().asString();
    sendGet("/api/orders/" + OrderIds.format(sale.getId(), 1, 999))
        .statusCode(404)
        .body(equalTo(body));
    sale.settleSale();
    sendGet("/api/orders/" + OrderIds.format(sale.getId(), 1, 999))
        .statusCode(404)
        .body(equalTo(body));
  }

  @Test
  void returnsTheNewerVersionOfAnOrderInASealedSale() {
    var sale = new LiveSaleFixture(redis);
    Order order = sale.addOrder(shopperId);
    sale.setStage(SaleStatus.Stage.SEALED);
    String path = "/api/orders/" + order.id();
    String internalPath = "/internal/orders/" + order.id();

    orderService.stubRoute("GET", internalPath, request -> ErrorCode.UNAVAILABLE.toRejection());
    sendGet(path).body("state", equalTo("confirmed"));
    orderService.stubRoute(
        "GET", internalPath, request -> order.revoke(true).withVersion(order.version() - 1));
    sendGet(path).body("state", equalTo("confirmed"));
    orderService.stubRoute(
        "GET", internalPath, request -> order.revoke(true).withVersion(order.version() + 1));
    sendGet(path).body("state", equalTo("cancelled"));
  }

  @Test
  void readsAnOrderOfASettledSaleFromOrderService() {
    var sale = new LiveSaleFixture(redis);
    Order order = sale.addOrder(shopperId);
    sale.settleSale();
    orderService.stubRoute("GET", "/internal/orders/" + order.id(), request -> order);

    sendGet("/api/orders/" + order.id()).statusCode(200).body("id", equalTo(order.id()));
  }

  @Test
  void pagesThroughLiveOrdersAndThenSettledOrders() {
    var sale = new LiveSaleFixture(redis);
    List<Order> liveOrders = Stream.generate(() -> sale.addOrder(shopperId)).limit(3).toList();
    Order settledOrder = new LiveSaleFixture(redis).createOrder(shopperId);
    orderService.stubRoute(
        "GET", SETTLED_ORDERS_PATH, request -> new Page<>(List.of(settledOrder), "7"));

    String cursor =
        sendGet("/api/orders?limit=2")
            .body("items.id", contains(liveOrders.get(2).id(), liveOrders.get(1).id()))
            .extract()
            .path("next");
    sendGet("/api/orders?limit=2&cursor=" + cursor)
        .body(
            "items.id", contains(liveOrders.get(0).id(), settledOrder.id()), "next", equalTo("s7"));

    String query = requireNonNull(orderService.getRequests(SETTLED_ORDERS_PATH).getLast().query());
    assertThat(URLDecoder.decode(query, UTF_8).split("&"))
        .containsExactlyInAnyOrder("shopper=" + shopperId, "except=" + sale.getId(), "limit=1");
  }

  @Test
  void listsOnlyLiveOrdersWhileOrderServiceIsUnavailable() {
    orderService.stubRoute(
        "GET", SETTLED_ORDERS_PATH, request -> ErrorCode.UNAVAILABLE.toRejection());
    sendGet("/api/orders").statusCode(503);

    Order order = new LiveSaleFixture(redis).addOrder(shopperId);
    sendGet("/api/orders")
        .statusCode(200)
        .body("items.id", contains(order.id()), "next", equalTo("s"));
  }

  @Test
  void returnsTheCancelledOrderOrTheSalesRejection() {
    var sale = new LiveSaleFixture(redis);
    Order order = sale.addOrder(shopperId);
    String path = "/api/orders/" + order.id() + "/cancel";

    sale.stubCommands(inventoryService, new CommandResult.OrderResult(order.revoke(true)));
    givenShopper(shopperId).post(path).then().statusCode(200).body("state", equalTo("cancelled"));
    assertThat(sale.getCommands(inventoryService))
        .containsExactly(new SaleCommand.CancelOrder(shopperId, order.id()));

    sale.stubCommands(
        inventoryService, new CommandResult.Rejected(ErrorCode.NOT_CANCELLABLE.toRejection()));
    givenShopper(shopperId)
        .post(path)
        .then()
        .statusCode(409)
        .body("code", equalTo("not-cancellable"));
  }

  @Test
  void rejectsAnAnonymousRequestAndAnInvalidCursor() {
    givenAnonymous().get("/api/orders").then().statusCode(401);
    sendGet("/api/orders?cursor=x").statusCode(422).body("field", equalTo("cursor"));
  }

  private ValidatableResponse sendGet(String path) {
    return givenShopper(shopperId).get(path).then();
  }
}
