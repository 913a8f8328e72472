package io.seckill.gateway.monitoring;

import static org.hamcrest.Matchers.equalTo;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.sale.Head;
import io.seckill.gateway.GatewayTestBase;
import io.seckill.gateway.sale.LiveSaleFixture;
import io.seckill.runtime.concurrent.Deadline;
import io.seckill.runtime.http.IdempotencyKey;
import java.time.Duration;
import org.junit.jupiter.api.Test;

@QuarkusTest
class LiveStatisticsResourceTest extends GatewayTestBase {
  @Test
  void reportsStockAndBacklog() {
    var sale = new LiveSaleFixture(redis);
    sale.sellAllUnits();
    orderService.stubRoute(
        "GET", "/internal/sales/" + sale.getId() + "/applied", request -> Head.NONE);

    getStatistics(sale)
        .body("state", equalTo("open"), "items[0].sold", equalTo(10), "backlog", equalTo(2));
  }

  @Test
  void reportsTrafficWhileOrderServiceIsUnavailable() {
    var sale = new LiveSaleFixture(redis);
    sale.sellAllUnits();
    orderService.stubRoute(
        "GET",
        "/internal/sales/" + sale.getId() + "/applied",
        request -> ErrorCode.UNAVAILABLE.toRejection());
    givenShopper(generateId("shopper"))
        .header(IdempotencyKey.HEADER, "key")
        .body(LiveSaleFixture.ORDER_BODY)
        .post(sale.getPath() + "/orders")
        .then()
        .statusCode(409);

    Deadline.after(Duration.ofSeconds(30))
        .waitUntil(
            Duration.ofMillis(200),
            () -> !getStatistics(sale).extract().jsonPath().getList("seconds").isEmpty());
    getStatistics(sale)
        .body("recording", equalTo(false), "seconds[0].refusals.sold-out", equalTo(1));
  }

  @Test
  void rejectsAShopperAndAWindowBeyondTheRetention() {
    String path = "/api/admin/sales/" + new LiveSaleFixture(redis).getId() + "/live";

    givenShopper(generateId("shopper")).get(path).then().statusCode(401);
    givenOperator()
        .get(path + "?seconds=901")
        .then()
        .statusCode(422)
        .body("field", equalTo("seconds"));
  }

  private ValidatableResponse getStatistics(LiveSaleFixture sale) {
    return givenAdmin().get("/api/admin/sales/" + sale.getId() + "/live").then().statusCode(200);
  }
}
