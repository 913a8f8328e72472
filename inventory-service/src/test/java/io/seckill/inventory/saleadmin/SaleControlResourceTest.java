package io.seckill.inventory.saleadmin;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.seckill.domain.command.CommandResult;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.order.Order;
import io.seckill.inventory.InventoryTestBase;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
class SaleControlResourceTest extends InventoryTestBase {
  @Test
  void pausesAndResumesOrdering() {
    String entityTag = createSale(createSaleBody(5)).header("ETag");
    assertThat(createRequest().post(salePath + "/pause").<String>path("state")).isEqualTo("paused");
    assertThat(executeCommands(createOrderCommand("ann")))
        .containsExactly(new CommandResult.Rejected(ErrorCode.PAUSED.toRejection()));
    assertRejected(
        createRequest().header("If-Match", entityTag).post(salePath + "/resume"), ErrorCode.STALE);
    assertStatus(createRequest().post(salePath + "/resume"), 200);
    assertThat(placeOrder("ann").state()).isEqualTo(Order.State.CONFIRMED);
  }

  @Test
  void setsTheEndTime() {
    createSale(createSaleBody(5));
    assertThat(
            createRequest(Map.of("endsAt", "2099-01-01T01:00:00+01:00"))
                .patch(salePath)
                .<String>path("endsAt"))
        .isEqualTo("2099-01-01T00:00:00Z");
    assertInvalid(
        createRequest(Map.of("endsAt", "2021-01-01T00:00:00Z")).patch(salePath),
        "endsAt",
        "must be in the future");
    assertInvalid(createRequest(Map.of()).patch(salePath), "endsAt", "is required");
  }

  @Test
  void setsTheAdmissionRate() {
    Map<String, Object> body = createSaleBody(5);
    body.put("admission", "queue");
    assertThat(createSale(body).jsonPath().getMap("queue"))
        .isEqualTo(Map.of("perSecond", 100, "passSeconds", 300, "headStartSeconds", 5));
    assertThat(
            createRequest(Map.of("perSecond", 7))
                .patch(salePath + "/queue")
                .jsonPath()
                .getInt("queue.perSecond"))
        .isEqualTo(7);
    assertInvalid(
        createRequest(Map.of("perSecond", 0)).patch(salePath + "/queue"),
        "perSecond",
        "must be from 1 to 1000000");
  }

  @Test
  void rejectsAnAdmissionRateWithoutAWaitingRoom() {
    createSale(createSaleBody(5));
    assertRejected(
        createRequest(Map.of("perSecond", 7)).patch(salePath + "/queue"), ErrorCode.CONFLICT);
  }

  @Test
  void acceptsOnlyARepeatedEndAfterTheSeal() {
    createSale(createSaleBody(5));
    endSaleAndWaitForSeal();
    assertStatus(createRequest().post(salePath + "/end"), 200);
    assertRejected(createRequest().post(salePath + "/cancel"), ErrorCode.ENDED);
    assertRejected(createRequest().post(salePath + "/pause"), ErrorCode.ENDED);
    assertRejected(moveStock("add", 1, "add"), ErrorCode.ENDED);
    assertRejected(moveStock("withdraw", 1, "withdraw"), ErrorCode.ENDED);
    assertThat(getProductStock()).isEqualTo(95);
  }

  @Test
  void rejectsAnUnknownSale() {
    assertRejected(createRequest().post(salePath + "/pause"), ErrorCode.NOT_FOUND);
  }
}
