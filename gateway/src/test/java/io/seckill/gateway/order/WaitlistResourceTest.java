package io.seckill.gateway.order;

import static org.assertj.core.api.Assertions.assertThat;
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
import io.seckill.domain.sale.SaleStatus;
import io.seckill.gateway.GatewayTestBase;
import io.seckill.gateway.sale.LiveSaleFixture;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
class WaitlistResourceTest extends GatewayTestBase {
  private final String shopperId = generateId("shopper");

  @Test
  void returns202WithThePositionAndGeneratesAnIdempotencyKey() {
    var sale = new LiveSaleFixture(redis);
    sale.addWaitlistEntry(generateId("earlier"), 1, null);
    sale.addWaitlistEntry(shopperId, 2, null);
    sale.stubCommands(inventoryService, new CommandResult.Success());

    joinWaitlist(sale).statusCode(202).body("state", equalTo("waiting"), "position", equalTo(2));
    var command = (SaleCommand.JoinWaitlist) sale.getCommands(inventoryService).getFirst();
    assertThat(command.placeOrder().idempotencyKey()).isNotEmpty();
  }

  @Test
  void returns201WithTheOrderOrTheSalesRejection() {
    var sale = new LiveSaleFixture(redis);
    Order order = sale.createOrder(shopperId);

    sale.stubCommands(inventoryService, new CommandResult.OrderResult(order));
    joinWaitlist(sale).statusCode(201).body("id", equalTo(order.id()));
    sale.stubCommands(
        inventoryService, new CommandResult.Rejected(ErrorCode.LIMIT_REACHED.toRejection()));
    joinWaitlist(sale).statusCode(409).body("code", equalTo("limit-reached"));
  }

  @Test
  void reportsNoneWithoutAnEntryAndClosedAfterTheEnd() {
    var sale = new LiveSaleFixture(redis);
    getStatus(sale).body("state", equalTo("none"));

    sale.addWaitlistEntry(shopperId, 1, null);
    sale.setStage(SaleStatus.Stage.ENDED);
    getStatus(sale).body("state", equalTo("closed"), "position", nullValue());
  }

  @Test
  void hidesThePositionBeforeARaffleIsDrawn() {
    var sale =
        new LiveSaleFixture(
            redis,
            new AdmissionPolicy(
                AdmissionPolicy.Audience.ANYONE,
                "seed",
                null,
                new Raffle(0, Raffle.Stage.ENTERING, Map.of())));
    sale.addWaitlistEntry(shopperId, 1, 5L);

    getStatus(sale).body("state", equalTo("closed"), "position", nullValue());
  }

  @Test
  void removesTheEntryOnDelete() {
    var sale = new LiveSaleFixture(redis);
    sale.stubCommands(inventoryService, new CommandResult.Success());

    givenShopper(shopperId).delete(sale.getPath() + "/waitlist").then().statusCode(204);
    assertThat(sale.getCommands(inventoryService))
        .containsExactly(new SaleCommand.LeaveWaitlist(shopperId));
  }

  private ValidatableResponse joinWaitlist(LiveSaleFixture sale) {
    return givenShopper(shopperId)
        .body(LiveSaleFixture.ORDER_BODY)
        .post(sale.getPath() + "/waitlist")
        .then();
  }

  private ValidatableResponse getStatus(LiveSaleFixture sale) {
    return givenShopper(shopperId).get(sale.getPath() + "/waitlist").then().statusCode(200);
  }
}
