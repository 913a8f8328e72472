package io.seckill.gateway.sale;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.nullValue;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.sale.AdmissionPolicy;
import io.seckill.domain.sale.DrawPage;
import io.seckill.domain.sale.Raffle;
import io.seckill.gateway.GatewayTestBase;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

@QuarkusTest
class RaffleDrawResourceTest extends GatewayTestBase {
  @Test
  void servesEachPageAndRejectsACursorBeyondTheLast() {
    LiveSaleFixture sale = createRaffle(Raffle.Stage.DRAWN);
    orderService.stubRoute("GET", getInternalPath(sale, 0), request -> createDrawPage("1"));
    orderService.stubRoute("GET", getInternalPath(sale, 1), request -> createDrawPage(null));

    getDrawPage(sale, "").statusCode(200).body("seed", equalTo("seed"), "next", equalTo("1"));
    getDrawPage(sale, "?cursor=1").statusCode(200).body("next", nullValue());
    getDrawPage(sale, "?cursor=2").statusCode(422).body("field", equalTo("cursor"));
    assertThat(orderService.getRequests(getInternalPath(sale, 2))).isEmpty();
  }

  @Test
  void rejectsARequestBeforeTheDrawWithoutCallingOrderService() {
    LiveSaleFixture sale = createRaffle(Raffle.Stage.ENTERING);

    getDrawPage(sale, "").statusCode(409).body("detail", containsString("has not been drawn"));
    assertThat(orderService.getRequests(getInternalPath(sale, 0))).isEmpty();
  }

  @Test
  void returnsTheRejectionOfOrderService() {
    LiveSaleFixture sale = createRaffle(Raffle.Stage.DRAWN);
    orderService.stubRoute(
        "GET", getInternalPath(sale, 0), request -> ErrorCode.UNAVAILABLE.toRejection());

    getDrawPage(sale, "").statusCode(503);
  }

  private LiveSaleFixture createRaffle(Raffle.Stage stage) {
    return new LiveSaleFixture(
        redis,
        new AdmissionPolicy(
            AdmissionPolicy.Audience.ANYONE, "seed", null, new Raffle(0, stage, Map.of())));
  }

  private static DrawPage createDrawPage(@Nullable String next) {
    return new DrawPage("seed", "hash", Map.of(), 1, 2, List.of(), next);
  }

  private static String getInternalPath(LiveSaleFixture sale, int pageIndex) {
    return "/internal/sales/" + sale.getId() + "/draw/" + pageIndex;
  }

  private static ValidatableResponse getDrawPage(LiveSaleFixture sale, String query) {
    return givenAnonymous().get(sale.getPath() + "/draw" + query).then();
  }
}
