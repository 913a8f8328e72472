package io.seckill.gateway.waitingroom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.sale.AdmissionPolicy;
import io.seckill.gateway.GatewayTestBase;
import io.seckill.gateway.sale.LiveSaleFixture;
import io.seckill.runtime.http.IdempotencyKey;
import org.junit.jupiter.api.Test;

@QuarkusTest
class WaitingRoomResourceTest extends GatewayTestBase {
  private static final AdmissionPolicy ADMISSION =
      new AdmissionPolicy(
          AdmissionPolicy.Audience.ANYONE,
          "seed",
          new AdmissionPolicy.WaitingRoom(100, 600, 0),
          null);

  private final String shopperId = generateId("shopper");

  @Test
  void issuesAPassThatAdmitsOnlyItsShopper() {
    var sale = new LiveSaleFixture(redis, ADMISSION);
    sale.stubCommands(inventoryService, new CommandResult.OrderResult(sale.createOrder(shopperId)));

    String pass =
        joinQueue(sale)
            .body("state", equalTo("admitted"), "place", equalTo(1))
            .extract()
            .path("pass");

    postOrder(sale, generateId("other"), pass).statusCode(403);
    postOrder(sale, shopperId, pass).statusCode(201);
    assertThat(sale.getCommands(inventoryService))
        .containsExactly(
            new SaleCommand.PlaceOrder(
                shopperId, "key", LiveSaleFixture.ORDER_REQUEST, null, true));
  }

  @Test
  void returns404BeforeJoiningAndTheSameTicketAfterwards() {
    var sale = new LiveSaleFixture(redis, ADMISSION);
    getStatus(sale).statusCode(404);

    joinQueue(sale).body("place", equalTo(1));
    joinQueue(sale).body("place", equalTo(1));
    getStatus(sale).body("place", equalTo(1));
  }

  @Test
  void closesWhenTheSaleSellsOutOrIsSettled() {
    var sale = new LiveSaleFixture(redis, ADMISSION);

    sale.sellAllUnits();
    joinQueue(sale).body("state", equalTo("closed"), "reason", equalTo("sold-out"));
    sale.settleSale();
    joinQueue(sale).body("state", equalTo("closed"), "reason", equalTo("ended"));
  }

  @Test
  void rejectsAnAnonymousRequestAndASaleWithoutAWaitingRoom() {
    var sale = new LiveSaleFixture(redis);

    givenAnonymous().post(sale.getPath() + "/queue").then().statusCode(401);
    joinQueue(sale).statusCode(409).body("detail", containsString("has no queue"));
  }

  private ValidatableResponse joinQueue(LiveSaleFixture sale) {
    return givenShopper(shopperId).post(sale.getPath() + "/queue").then();
  }

  private ValidatableResponse getStatus(LiveSaleFixture sale) {
    return givenShopper(shopperId).get(sale.getPath() + "/queue").then();
  }

  private ValidatableResponse postOrder(LiveSaleFixture sale, String buyerId, String pass) {
    return givenShopper(buyerId)
        .header(IdempotencyKey.HEADER, "key")
        .header("Admission-Pass", pass)
        .body(LiveSaleFixture.ORDER_BODY)
        .post(sale.getPath() + "/orders")
        .then();
  }
}
