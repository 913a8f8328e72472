package io.seckill.gateway.order;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.order.Order;
import io.seckill.domain.sale.AdmissionPolicy;
import io.seckill.domain.sale.SaleStatus;
import io.seckill.gateway.GatewayTestBase;
import io.seckill.gateway.sale.LiveSaleFixture;
import io.seckill.runtime.http.IdempotencyKey;
import io.seckill.runtime.http.Problem;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
class BuyRouteTest extends GatewayTestBase {
  private final String shopperId = generateId("shopper");

  @Test
  void forwardsAnOrderAndReturnsIt() {
    var sale = new LiveSaleFixture(redis);
    Order order = sale.createOrder(shopperId);
    sale.stubCommands(inventoryService, new CommandResult.OrderResult(order));

    postOrder(sale).statusCode(201).body("id", equalTo(order.id()), "total", equalTo(100));
    assertThat(sale.getCommands(inventoryService))
        .containsExactly(
            new SaleCommand.PlaceOrder(shopperId, "key", LiveSaleFixture.ORDER_REQUEST, null));
  }

  @Test
  void rejectsASoldOutItemWithoutCallingInventoryService() {
    var sale = new LiveSaleFixture(redis);
    sale.sellAllUnits();

    postOrder(sale)
        .statusCode(409)
        .contentType(Problem.MEDIA_TYPE)
        .body("code", equalTo("sold-out"));
    assertThat(sale.getCommands(inventoryService)).isEmpty();
  }

  @Test
  void forwardsAPastBuyerAfterTheSaleHasSoldOut() {
    var sale = new LiveSaleFixture(redis);
    Order order = sale.addOrder(shopperId);
    sale.sellAllUnits();
    sale.stubCommands(inventoryService, new CommandResult.OrderResult(order));

    postOrder(sale).statusCode(201).body("id", equalTo(order.id()));
  }

  @Test
  void forwardsToOrderServiceOnceTheSaleIsSealed() {
    var sale = new LiveSaleFixture(redis);
    Order order = sale.addOrder(shopperId);
    sale.setStage(SaleStatus.Stage.SEALED);
    sale.stubCommands(inventoryService, new CommandResult.SaleSealed());
    sale.stubCommands(orderService, new CommandResult.OrderResult(order));

    postOrder(sale).statusCode(201).body("id", equalTo(order.id()));
  }

  @Test
  void returns503WhenInventoryServiceClosesTheConnection() {
    var sale = new LiveSaleFixture(redis);
    inventoryService.stubRoute(
        "POST",
        sale.getCommandsPath(),
        request -> {
          throw new IllegalStateException("Closes the connection without a response");
        });

    postOrder(sale)
        .statusCode(503)
        .header("Retry-After", "1")
        .body("code", equalTo("unavailable"), "detail", containsString("inventory-service"));
  }

  @Test
  void rejectsAnOrderWithoutAPassForASaleWithAWaitingRoom() {
    var sale =
        new LiveSaleFixture(
            redis,
            new AdmissionPolicy(
                AdmissionPolicy.Audience.ANYONE,
                "seed",
                new AdmissionPolicy.WaitingRoom(1, 60, 0),
                null));

    postOrder(sale).statusCode(403).body("code", equalTo("not-admitted"));
    assertThat(sale.getCommands(inventoryService)).isEmpty();
  }

  @Test
  void requiresATokenAnIdempotencyKeyAndAKnownSale() {
    String path = new LiveSaleFixture(redis).getPath() + "/orders";

    givenAnonymous()
        .header(IdempotencyKey.HEADER, "key")
        .body(LiveSaleFixture.ORDER_BODY)
        .post(path)
        .then()
        .statusCode(401);
    givenShopper(shopperId)
        .body(LiveSaleFixture.ORDER_BODY)
        .post(path)
        .then()
        .statusCode(400)
        .body("code", equalTo("idempotency-key-missing"));
    givenShopper(shopperId)
        .header(IdempotencyKey.HEADER, "key")
        .body(LiveSaleFixture.ORDER_BODY)
        .post("/api/sales/unknown/orders")
        .then()
        .statusCode(404)
        .body("detail", containsString("unknown"));
  }

  @Test
  void forwardsTheShoppersAddressWithTheOrder() {
    var sale = new LiveSaleFixture(redis);
    sale.stubCommands(inventoryService, new CommandResult.OrderResult(sale.createOrder(shopperId)));
    String addressId =
        givenShopper(shopperId)
            .body(Map.of("name", "Ann", "line1", "1 High St", "city", "Bonn", "country", "DE"))
            .post("/api/addresses")
            .then()
            .statusCode(201)
            .extract()
            .path("id");

    givenShopper(shopperId)
        .header(IdempotencyKey.HEADER, "key")
        .body(
            Map.of(
                "lines",
                List.of(Map.of("sku", LiveSaleFixture.SKU, "quantity", 1)),
                "addressId",
                addressId))
        .post(sale.getPath() + "/orders")
        .then()
        .statusCode(201);

    assertThat(sale.getCommands(inventoryService))
        .singleElement()
        .isInstanceOfSatisfying(
            SaleCommand.PlaceOrder.class,
            command -> assertThat(command.address().city()).isEqualTo("Bonn"));
  }

  @Test
  void forwardsAPastBuyerWithoutAPassAsNotAdmitted() {
    var sale =
        new LiveSaleFixture(
            redis,
            new AdmissionPolicy(
                AdmissionPolicy.Audience.ANYONE,
                "seed",
                new AdmissionPolicy.WaitingRoom(1, 60, 0),
                null));
    sale.addOrder(shopperId);
    sale.stubCommands(
        inventoryService, new CommandResult.Rejected(ErrorCode.NOT_ADMITTED.toRejection()));

    postOrder(sale).statusCode(403).body("detail", containsString("pass"));
    assertThat(sale.getCommands(inventoryService))
        .containsExactly(
            new SaleCommand.PlaceOrder(
                shopperId, "key", LiveSaleFixture.ORDER_REQUEST, null, false));
  }

  @Test
  void rejectsOtherMethodsAndForbidsCaching() {
    givenShopper(shopperId)
        .get(new LiveSaleFixture(redis).getPath() + "/orders")
        .then()
        .statusCode(405)
        .header("Cache-Control", "no-store")
        .body("code", equalTo("method-not-allowed"));
  }

  private ValidatableResponse postOrder(LiveSaleFixture sale) {
    return givenShopper(shopperId)
        .header(IdempotencyKey.HEADER, "key")
        .body(LiveSaleFixture.ORDER_BODY)
        .post(sale.getPath() + "/orders")
        .then();
  }
}
