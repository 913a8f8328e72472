package io.seckill.gateway.admin;

import static io.vertx.redis.client.Command.SMEMBERS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.equalTo;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.specification.RequestSpecification;
import io.seckill.domain.admin.AuditLogEntry;
import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.json.Json;
import io.seckill.domain.order.Order;
import io.seckill.domain.shopper.ShopperIds;
import io.seckill.gateway.FakeBackendService;
import io.seckill.gateway.GatewayTestBase;
import io.seckill.gateway.auth.OperatorAuthenticator;
import io.seckill.gateway.sale.LiveSaleFixture;
import io.seckill.runtime.concurrent.Futures;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class AdminResourcesTest extends GatewayTestBase {
  private static final String ERASURE_PATH = "/internal/shoppers";

  @Test
  void forwardsTheQueryAndBodyToTheOwningService() {
    inventoryService.stubRoute(
        "POST", "/api/admin/products/import", request -> Map.of("created", 1));

    givenOperator()
        .body("sku,name")
        .post("/api/admin/products/import?dryRun=true")
        .then()
        .statusCode(200)
        .body("created", equalTo(1));

    assertThat(inventoryService.getRequests("/api/admin/products/import"))
        .containsExactly(
            new FakeBackendService.RecordedRequest(
                "POST", "/api/admin/products/import", "dryRun=true", "sku,name"));
  }

  @Test
  void forwardsNothingWithoutTheRequiredRole() {
    givenAnonymous().get("/api/admin/operators").then().statusCode(401);
    givenOperator().body("{}").post("/api/admin/operators").then().statusCode(403);

    assertThat(inventoryService.getRequests("/api/admin/operators")).isEmpty();
  }

  @Test
  void opensAndClosesAConsoleSession() {
    String cookie =
        givenOperator()
            .post("/api/admin/session")
            .then()
            .statusCode(200)
            .extract()
            .cookie(OperatorAuthenticator.SESSION_COOKIE);

    givenConsoleSession(cookie)
        .get("/api/admin/session")
        .then()
        .statusCode(200)
        .body("name", equalTo(OPERATOR_NAME));
    givenConsoleSession(cookie).delete("/api/admin/session").then().statusCode(403);
    givenConsoleSession(cookie)
        .header("Seckill-Csrf", "1")
        .post("/api/admin/session")
        .then()
        .statusCode(401);
    givenConsoleSession(cookie)
        .header("Seckill-Csrf", "1")
        .delete("/api/admin/session")
        .then()
        .statusCode(204);
    givenConsoleSession(cookie).get("/api/admin/session").then().statusCode(401);
  }

  @Test
  void revokesAnOrderAndRecordsItInTheAuditLog() {
    LiveSaleFixture sale = new LiveSaleFixture(redis);
    Order order = sale.addOrder(generateId("shopper"));
    sale.stubCommands(inventoryService, new CommandResult.OrderResult(order));
    String relativePath = "orders/" + order.id() + "/cancel";

    givenOperator()
        .body("{}")
        .post("/api/admin/" + relativePath)
        .then()
        .statusCode(422)
        .body("detail", equalTo("restock is required"));
    givenOperator()
        .body(Map.of("restock", true))
        .post("/api/admin/" + relativePath)
        .then()
        .statusCode(200)
        .body("id", equalTo(order.id()));

    assertThat(sale.getCommands(inventoryService))
        .containsExactly(new SaleCommand.RevokeOrder(order.id(), true));
    assertThat(readAuditLog())
        .filteredOn(
            entry -> entry.path().equals(relativePath) && OPERATOR_NAME.equals(entry.operator()))
        .extracting(AuditLogEntry::status)
        .containsExactlyInAnyOrder(null, 422, null, 200);
  }

  @Test
  void erasesAShopperFromLiveSalesAndOrderService() {
    String displayId = generateId("zoë+");
    String shopperId = ShopperIds.fromMintedId(displayId);
    LiveSaleFixture sale = new LiveSaleFixture(redis);
    sale.addOrder(shopperId);
    sale.stubCommands(inventoryService, new CommandResult.Success());
    orderService.stubRoute("DELETE", ERASURE_PATH, request -> null);

    givenOperator().delete("/api/admin/shoppers/{id}", displayId).then().statusCode(204);

    assertThat(sale.getCommands(inventoryService))
        .singleElement()
        .isInstanceOfSatisfying(
            SaleCommand.EraseShopper.class,
            command -> assertThat(command.shopperId()).isEqualTo(shopperId));
    assertThat(orderService.getRequests(ERASURE_PATH))
        .extracting(FakeBackendService.RecordedRequest::query)
        .containsExactly("shopper=" + URLEncoder.encode(shopperId, UTF_8));
    assertThat(readAuditLog())
        .extracting(AuditLogEntry::path)
        .contains("shoppers/*")
        .noneMatch(path -> path.matches("shoppers/[^*].*"));
  }

  @Test
  void rejectsAnErasureWhileTheShoppersSaleIsSealed() {
    String shopperId = generateId("shopper");
    LiveSaleFixture sale = new LiveSaleFixture(redis);
    sale.addOrder(shopperId);
    sale.stubCommands(inventoryService, new CommandResult.SaleSealed());

    givenOperator().delete("/api/admin/shoppers/" + shopperId).then().statusCode(503);

    assertThat(orderService.getRequests(ERASURE_PATH)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {}                      | shoppers is required
          {"shoppers":[]}         | shoppers must have from 1 to 10000 entries
          {"shoppers":["a",null]} | shoppers[1] is required
          {"shoppers":["a"," "]}  | shoppers[1] must not be blank
          {"ttlSeconds":0}        | ttlSeconds must be from 1 to 31622400
          """)
  void rejectsAnInvalidTokenRequest(String body, String expectedDetail) {
    givenAdmin()
        .body(body)
        .post("/api/admin/shopper-tokens")
        .then()
        .statusCode(422)
        .body("detail", equalTo(expectedDetail));
  }

  private static RequestSpecification givenConsoleSession(String cookie) {
    return givenAnonymous().cookie(OperatorAuthenticator.SESSION_COOKIE, cookie);
  }

  private List<AuditLogEntry> readAuditLog() {
    return Futures.await(redis.send(SMEMBERS, AuditLogEntry.OUTBOX_KEY)).stream()
        .map(json -> Json.read(json.toBytes(), AuditLogEntry.class))
        .toList();
  }
}
