package io.seckill.gateway.monitoring;

import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.nullValue;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.SaleStatus;
import io.seckill.gateway.GatewayTestBase;
import io.seckill.gateway.sale.LiveSaleFixture;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
class SaleReadinessResourceTest extends GatewayTestBase {
  @Test
  void isReadyWhenAllChecksPass() {
    var sale = new LiveSaleFixture(redis);
    stubServices(sale, sale.getHead());

    getReadiness(sale.getId())
        .body(
            "ready",
            equalTo(true),
            "checks.check",
            contains("engine", "pre-warmed", "inventory-service", "order-service", "backlog"));
  }

  @Test
  void reportsEachFailedCheckWithItsCause() {
    var sale = new LiveSaleFixture(redis);
    sale.setStage(SaleStatus.Stage.CLOSED);
    stubServices(sale, sale.getHead());
    inventoryService.stubRoute(
        "GET",
        "/api/admin/products",
        request -> ErrorCode.UNAVAILABLE.withDetail("Postgres is unavailable"));

    getReadiness(sale.getId())
        .body(
            "ready",
            equalTo(false),
            "checks[0].problem",
            nullValue(),
            "checks[1].problem",
            containsString("still being written"),
            "checks[2].problem",
            equalTo("Postgres is unavailable"));
  }

  @Test
  void isNotReadyWhilePostgresHasABacklog() {
    var sale = new LiveSaleFixture(redis);
    stubServices(sale, sale.getHead());
    sale.sellAllUnits();

    getReadiness(sale.getId())
        .body(
            "ready",
            equalTo(false),
            "checks[4].problem",
            equalTo("Events waiting for Postgres: 1"));
  }

  @Test
  void returns404ForASaleThatInventoryServiceDoesNotHave() {
    getReadiness(generateId("unknown")).statusCode(404);
  }

  private void stubServices(LiveSaleFixture sale, Head appliedHead) {
    inventoryService.stubRoute("GET", "/api/admin/sales/" + sale.getId(), request -> Map.of());
    inventoryService.stubRoute("GET", "/api/admin/products", request -> Map.of());
    orderService.stubRoute(
        "GET", "/internal/sales/" + sale.getId() + "/applied", request -> appliedHead);
  }

  private static ValidatableResponse getReadiness(String saleId) {
    return givenOperator().get("/api/admin/sales/" + saleId + "/readiness").then();
  }
}
