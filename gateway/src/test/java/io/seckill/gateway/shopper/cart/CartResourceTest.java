package io.seckill.gateway.shopper.cart;

import static io.vertx.redis.client.Command.HSET;
import static io.vertx.redis.client.Command.LPUSH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.equalTo;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.json.Json;
import io.seckill.domain.order.OrderRequest;
import io.seckill.gateway.GatewayGoldenValues;
import io.seckill.gateway.GatewayTestBase;
import io.seckill.gateway.sale.LiveSaleFixture;
import io.seckill.redis.keys.ShopperKeys;
import io.seckill.runtime.concurrent.Futures;
import io.seckill.runtime.http.IdempotencyKey;
import jakarta.inject.Inject;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
@SuppressWarnings("NullAway.Init") // Quarkus injects the repository.
class CartResourceTest extends GatewayTestBase {
  @Inject CartRepository repository;

  private final String shopperId = generateId("shopper");
  private LiveSaleFixture sale;

  @BeforeEach
  void createSale() {
    sale = new LiveSaleFixture(redis);
  }

  @Test
  void setsAndRemovesALine() {
    setQuantity(2)
        .then()
        .statusCode(200)
        .body("lines.sku", contains(LiveSaleFixture.SKU), "lines.quantity", contains(2));

    givenShopper(shopperId).delete(getLinePath()).then().statusCode(200).body("lines", empty());
  }

  @Test
  void rejectsAQuantityOutOfRangeOrOverTheLimit() {
    setQuantity(0)
        .then()
        .statusCode(422)
        .body("detail", equalTo("quantity must be from 1 to 1000000"));
    setQuantity(3).then().body("code", equalTo(ErrorCode.LIMIT_REACHED.toText()));
  }

  @Test
  void emptiesTheCartAndResubmitsTheSameLinesOnARetry() {
    stubOrderPlaced();
    setQuantity(2);

    checkOutCart("key-1").then().statusCode(201);
    givenShopper(shopperId).get(sale.getPath() + "/cart").then().body("lines", empty());
    checkOutCart("key-1").then().statusCode(201);

    SaleCommand expected =
        new SaleCommand.PlaceOrder(
            shopperId, "key-1", new OrderRequest(Map.of(LiveSaleFixture.SKU, 2L), null), null);
    assertThat(sale.getCommands(inventoryService)).containsExactly(expected, expected);
    checkOutCart("key-2").then().statusCode(422).body("detail", equalTo("cart is empty"));
  }

  @Test
  void keepsTheClaimWhileTheOutcomeIsUnknown() {
    setQuantity(1);
    inventoryService.stubRoute(
        "POST", sale.getCommandsPath(), request -> ErrorCode.UNAVAILABLE.toRejection());
    checkOutCart("key-1").then().statusCode(503);
    stubOrderPlaced();

    checkOutCart("key-2")
        .then()
        .statusCode(409)
        .body("detail", equalTo("This cart is being ordered with another key"));
    checkOutCart("key-1").then().statusCode(201);
  }

  @Test
  void releasesTheClaimAfterARejection() {
    setQuantity(1);
    sale.stubCommands(
        inventoryService, new CommandResult.Rejected(ErrorCode.LIMIT_REACHED.toRejection()));
    checkOutCart("key-1").then().body("code", equalTo(ErrorCode.LIMIT_REACHED.toText()));
    stubOrderPlaced();

    checkOutCart("key-2").then().statusCode(201);
  }

  @Test
  void rejectsASoldOutSaleWithoutCallingInventoryService() {
    setQuantity(1);
    sale.sellAllUnits();

    checkOutCart("key-1").then().body("code", equalTo(ErrorCode.SOLD_OUT.toText()));

    assertThat(sale.getCommands(inventoryService)).isEmpty();
  }

  @Test
  void readsAReleasedCartAndCheckout() {
    ShopperKeys keys = new ShopperKeys(shopperId);
    String checkoutJson = GatewayGoldenValues.getValue("cart-order");
    Futures.await(
        redis.send(
            HSET,
            keys.cart(),
            GatewayGoldenValues.getValue("cart-field"),
            GatewayGoldenValues.getValue("cart-value")));
    Futures.await(redis.send(LPUSH, keys.cartOrders(), checkoutJson));

    CheckoutAttempt attempt = repository.claimCart(shopperId, "noon", "key-1");

    assertThat(repository.readLines(shopperId, "noon")).isEqualTo(Map.of("cap", 3L));
    assertThat(attempt).isEqualTo(new CheckoutAttempt("noon", "key-1", Map.of("mug", 2L)));
    assertThat(Json.toText(attempt)).isEqualTo(checkoutJson);
  }

  private void stubOrderPlaced() {
    sale.stubCommands(inventoryService, new CommandResult.OrderResult(sale.createOrder(shopperId)));
  }

  private String getLinePath() {
    return sale.getPath() + "/cart/" + LiveSaleFixture.SKU;
  }

  private Response setQuantity(int quantity) {
    return givenShopper(shopperId).body(Map.of("quantity", quantity)).put(getLinePath());
  }

  private Response checkOutCart(String idempotencyKey) {
    return givenShopper(shopperId)
        .header(IdempotencyKey.HEADER, idempotencyKey)
        .post(sale.getPath() + "/cart/order");
  }
}
