package io.seckill.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.common.QuarkusTestResource;
import io.restassured.RestAssured;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import io.seckill.domain.command.CommandBatch;
import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.json.Json;
import io.seckill.domain.order.Order;
import io.seckill.domain.order.OrderRequest;
import io.seckill.domain.sale.AuditReport;
import io.seckill.domain.sale.SalePhase;
import io.seckill.domain.sale.SaleState;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.SaleKeys;
import io.seckill.redis.sale.SaleReader;
import io.seckill.runtime.concurrent.Futures;
import io.seckill.runtime.http.Problem;
import io.vertx.redis.client.Command;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;

/** HTTP helpers for the Quarkus tests. Each test has its own {@link #sku} and {@link #saleId}. */
@QuarkusTestResource(InventoryTestEnvironment.class)
public abstract class InventoryTestBase {
  protected static final long INITIAL_PRODUCT_STOCK = 100;

  protected final String sku = "sku-" + UUID.randomUUID();
  protected final String saleId = "sale-" + UUID.randomUUID();
  protected final String productPath = "/api/admin/products/" + sku;
  protected final String salePath = "/api/admin/sales/" + saleId;
  protected final SaleKeys keys = new SaleKeys(saleId);
  protected OrderServiceStub orderService;
  @Inject protected RedisClient redis;
  @Inject protected OffsetClock clock;

  @AfterEach
  void resetClock() {
    clock.setOffset(Duration.ZERO);
  }

  protected static RequestSpecification createRequest() {
    return RestAssured.given()
        .header("Authorization", "Bearer " + InventoryTestEnvironment.SERVICE_SECRET);
  }

  protected static RequestSpecification createRequest(Object body) {
    return createRequest().contentType("application/json").body(Json.toText(body));
  }

  protected static Response assertStatus(Response response, int expectedStatus) {
    assertThat(response.statusCode()).as(response.asString()).isEqualTo(expectedStatus);
    return response;
  }

  protected static void assertRejected(Response response, ErrorCode expectedCode) {
    assertThat(assertStatus(response, Problem.getHttpStatus(expectedCode)).<String>path("code"))
        .isEqualTo(expectedCode.toText());
  }

  protected static void assertInvalid(
      Response response, String expectedField, String expectedMessage) {
    assertRejected(response, ErrorCode.INVALID);
    assertThat(response.<String>path("field")).isEqualTo(expectedField);
    assertThat(response.<String>path("detail")).startsWith(expectedField + " " + expectedMessage);
  }

  protected static void waitUntilAsserted(ThrowingRunnable assertion) {
    Awaitility.await().atMost(Duration.ofSeconds(30)).pollInSameThread().untilAsserted(assertion);
  }

  protected static Map<String, Object> createProductBody() {
    return new HashMap<>(
        Map.of(
            "name", "Lamp", "listPrice", 4990, "currency", "eur", "stock", INITIAL_PRODUCT_STOCK));
  }

  protected void createProduct() {
    assertStatus(createRequest(createProductBody()).put(productPath), 201);
  }

  protected long getProductStock() {
    return assertStatus(createRequest().get(productPath), 200).jsonPath().getLong("stock");
  }

  /** Returns an open sale with {@code units} of {@link #sku}, and no payment. */
  protected Map<String, Object> createSaleBody(long units) {
    return new HashMap<>(
        Map.of(
            "id",
            saleId,
            "name",
            "Noon",
            "currency",
            "eur",
            "startsAt",
            "2020-01-01T00:00:00Z",
            "endsAt",
            "2100-01-01T00:00:00Z",
            "payment",
            "none",
            "items",
            List.of(Map.of("sku", sku, "price", 1000, "stock", units))));
  }

  /** Creates the product, and then the sale. */
  protected Response createSale(Map<String, Object> body) {
    createProduct();
    return assertStatus(createRequest(body).post("/api/admin/sales"), 201);
  }

  protected Response getSale() {
    return assertStatus(createRequest().get(salePath), 200);
  }

  protected long getSaleStock(String countName) {
    return getSale().jsonPath().getLong("items[0]." + countName);
  }

  protected SaleState readState() {
    return Futures.await(new SaleReader(redis, saleId).readSnapshot(null)).sale();
  }

  protected SaleCommand.PlaceOrder createOrderCommand(String shopperId) {
    return new SaleCommand.PlaceOrder(
        shopperId, "key", new OrderRequest(Map.of(sku, 1L), null), null);
  }

  protected List<CommandResult> executeCommands(SaleCommand... commands) {
    Response response =
        createRequest(new CommandBatch(List.of(commands))).post(CommandBatch.getPath(saleId));
    return Json.read(assertStatus(response, 200).asByteArray(), CommandBatch.Result.class)
        .results();
  }

  protected Order placeOrder(String shopperId) {
    return ((CommandResult.OrderResult)
            executeCommands(createOrderCommand(shopperId)).getFirst().throwIfRejected())
        .order();
  }

  protected Response moveStock(String operation, long units, String idempotencyKey) {
    return createRequest(Map.of(operation, units))
        .header("Idempotency-Key", idempotencyKey)
        .post(salePath + "/items/" + sku + "/stock");
  }

  protected void endSaleAndWaitForSeal() {
    assertStatus(createRequest().post(salePath + "/end"), 200);
    waitForSeal();
  }

  protected void waitForSeal() {
    waitUntilAsserted(() -> assertThat(readState().isSealed()).isTrue());
  }

  /** Empties the outbox, as order-service would. Until then, the sale cannot settle. */
  protected void drainOutbox() {
    Futures.await(redis.send(Command.DEL, keys.outbox()));
  }

  protected void setAuditResponse(boolean balanced) {
    orderService.setResponse(
        "/internal/sales/" + saleId + "/audit",
        new AuditReport(
            SalePhase.ENDED, balanced, 0, true, List.of(), List.of(), List.of(), List.of()));
  }

  protected boolean hasKey(String key) {
    return Futures.await(redis.send(Command.EXISTS, key)).toBoolean();
  }
}
