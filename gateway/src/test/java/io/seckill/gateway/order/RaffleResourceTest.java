package io.seckill.gateway.order;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.nullValue;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.order.Order;
import io.seckill.domain.sale.AdmissionPolicy;
import io.seckill.domain.sale.Raffle;
import io.seckill.domain.sale.RaffleEntrant;
import io.seckill.gateway.GatewayTestBase;
import io.seckill.gateway.sale.LiveSaleFixture;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
class RaffleResourceTest extends GatewayTestBase {
  private final String shopperId = generateId("shopper");

  @Test
  void returnsTheEntryNumberButNoPositionBeforeTheDraw() {
    LiveSaleFixture sale = createRaffle(Raffle.Stage.ENTERING);
    sale.addWaitlistEntry(shopperId, 7, 5L);
    sale.stubCommands(inventoryService, new CommandResult.Success());

    givenShopper(shopperId)
        .body(LiveSaleFixture.ORDER_BODY)
        .post(sale.getPath() + "/raffle")
        .then()
        .statusCode(202)
        .body("state", equalTo("entered"), "entry", equalTo(7), "position", nullValue());
    assertThat(sale.getCommands(inventoryService))
        .singleElement()
        .isInstanceOf(SaleCommand.EnterRaffle.class);
  }

  @Test
  void reportsThePositionByRankAfterTheDraw() {
    LiveSaleFixture sale = createRaffle(Raffle.Stage.DRAWN);
    sale.addWaitlistEntry(shopperId, 7, 5L);
    sale.addWaitlistEntry(generateId("other"), 8, 4L);

    getStatus(sale).body("state", equalTo("waiting"), "position", equalTo(2));
  }

  @Test
  void reportsAWinWhileOrderServiceIsUnavailable() {
    LiveSaleFixture sale = createRaffle(Raffle.Stage.DRAWN);
    Order order = sale.addOrder(shopperId);
    stubEntrant(sale, ErrorCode.UNAVAILABLE.toRejection());

    getStatus(sale).body("state", equalTo("won"), "orderId", equalTo(order.id()));
  }

  @Test
  void doesNotReportAnOrdinaryOrderAsAWin() {
    LiveSaleFixture sale = createRaffle(Raffle.Stage.DRAWN);
    Order order = sale.addOrder(shopperId);
    stubEntrant(sale, new RaffleEntrant(order.placedSequence(), null, null));

    getStatus(sale).body("state", equalTo("none"), "orderId", nullValue());
  }

  @Test
  void reportsACancelledWinOfASettledSaleAsLapsed() {
    LiveSaleFixture sale = createRaffle(Raffle.Stage.DRAWN);
    Order order = sale.createOrder(shopperId).revoke(true);
    sale.settleSale();
    stubEntrant(sale, new RaffleEntrant(order.version(), 7L, order.id()));
    orderService.stubRoute("GET", "/internal/orders/" + order.id(), request -> order);

    getStatus(sale).body("state", equalTo("lapsed"), "entry", equalTo(7));
  }

  @Test
  void rejectsASaleWithoutARaffle() {
    var sale = new LiveSaleFixture(redis);

    getStatus(sale).statusCode(409).body("detail", containsString(sale.getId()));
  }

  private LiveSaleFixture createRaffle(Raffle.Stage stage) {
    return new LiveSaleFixture(
        redis,
        new AdmissionPolicy(
            AdmissionPolicy.Audience.ANYONE, "seed", null, new Raffle(0, stage, Map.of())));
  }

  private void stubEntrant(LiveSaleFixture sale, Object response) {
    orderService.stubRoute(
        "GET", "/internal/sales/" + sale.getId() + "/entrant", request -> response);
  }

  private ValidatableResponse getStatus(LiveSaleFixture sale) {
    return givenShopper(shopperId).get(sale.getPath() + "/raffle").then();
  }
}
