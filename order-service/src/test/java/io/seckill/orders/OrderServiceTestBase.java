package io.seckill.orders;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.agroal.api.AgroalDataSource;
import io.quarkus.test.common.QuarkusTestResource;
import io.seckill.domain.json.Json;
import io.seckill.domain.order.Order;
import io.seckill.domain.sale.AuditReport;
import io.seckill.orders.jdbc.BulkSql;
import io.seckill.orders.jdbc.Transactions;
import io.seckill.orders.repository.OrderRepository;
import io.seckill.redis.client.RedisClient;
import io.seckill.runtime.concurrent.Futures;
import io.seckill.runtime.http.BearerHeader;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Response;
import jakarta.inject.Inject;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.eclipse.microprofile.config.ConfigProvider;
import org.junit.jupiter.api.AfterEach;

/** Fixtures and helpers for the tests of the running service. */
@QuarkusTestResource(DataStoresResource.class)
public abstract class OrderServiceTestBase {
  private static final HttpClient HTTP_CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  @Inject protected RedisClient redis;
  @Inject protected Transactions transactions;
  @Inject protected BulkSql sql;
  @Inject OrderRepository orderRepository;
  @Inject AgroalDataSource pool;
  DataStoresResource.PostgresOutage outage;
  private final List<FakeSaleWriter> sales = new ArrayList<>();
  private boolean hasShopperConstraint;

  @AfterEach
  void deleteFixtures() {
    if (hasShopperConstraint) {
      dropShopperConstraint();
    }
    sales.forEach(FakeSaleWriter::deleteKeys);
  }

  protected FakeSaleWriter createSale(long units) {
    return createSale(units, "EUR");
  }

  protected FakeSaleWriter createSale(long units, String currency) {
    sales.add(new FakeSaleWriter(redis, units, currency));
    return sales.getLast();
  }

  protected static String generateId(String prefix) {
    return prefix + "-" + UUID.randomUUID();
  }

  protected static void waitUntilAsserted(ThrowingRunnable assertion) {
    await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(20))
        .atMost(Duration.ofSeconds(60))
        .ignoreExceptionsMatching(OrderServiceTestBase::isPostgresFailure)
        .untilAsserted(assertion);
  }

  protected Response sendToRedis(Command command, Object... arguments) {
    return Futures.await(redis.send(command, arguments));
  }

  /** Waits until the background relay has emptied the outbox of {@code sale}. */
  protected void waitUntilOutboxEmpty(FakeSaleWriter sale) {
    waitUntilAsserted(
        () -> assertThat(sendToRedis(Command.LLEN, sale.keys.outbox()).toLong()).isZero());
  }

  /**
   * Holds the outbox lease of {@code sale} while {@code action} runs, as another instance would.
   */
  protected void runWithRelayPaused(FakeSaleWriter sale, Runnable action) {
    String leaseKey = sale.keys.outbox() + ":reader";
    waitUntilAsserted(
        () -> assertThat((Object) sendToRedis(Command.SET, leaseKey, "", "NX")).isNotNull());
    try {
      action.run();
    } finally {
      sendToRedis(Command.DEL, leaseKey);
    }
  }

  protected void runWithPostgresStopped(Runnable action) throws IOException {
    outage.runDuringOutage(action);
    // The test's queries do not retry, so broken connections must leave the pool first.
    waitUntilAsserted(
        () -> {
          pool.flush(AgroalDataSource.FlushMode.INVALID);
          assertThat(sendRequest("GET", "/internal/stock-returns", null).statusCode())
              .isEqualTo(200);
        });
  }

  protected List<Order> readStoredOrders(FakeSaleWriter sale) {
    return transactions.call(
        () -> orderRepository.scanOrders("sale = ? order by placed_sequence", sale.id));
  }

  /** Makes Postgres reject the orders of {@code shopperId}, at most until the test ends. */
  protected void addShopperConstraint(String shopperId) {
    executeSql(
        "alter table sale_order add constraint rejected_shopper check (shopper <> '"
            + shopperId
            + "') not valid");
    hasShopperConstraint = true;
  }

  protected void dropShopperConstraint() {
    executeSql("alter table sale_order drop constraint rejected_shopper");
    hasShopperConstraint = false;
  }

  protected void executeSql(String statement, Object... arguments) {
    transactions.run(() -> sql.update(statement, arguments));
  }

  protected static AuditReport auditSale(FakeSaleWriter sale) {
    return getJson("/internal/sales/" + sale.id + "/audit", AuditReport.class);
  }

  protected static JsonNode getJson(String path) {
    return getJson(path, JsonNode.class);
  }

  protected static <T> T getJson(String path, Class<T> type) {
    return sendExpectingSuccess("GET", path, null, type);
  }

  protected static JsonNode postJson(String path, Object body) {
    return sendExpectingSuccess("POST", path, body, JsonNode.class);
  }

  protected static <T> T sendExpectingSuccess(
      String method, String path, Object body, Class<T> type) {
    HttpResponse<String> response = sendRequest(method, path, body);
    assertThat(response.statusCode()).as(response.body()).isBetween(200, 204);
    return response.body().isEmpty() ? null : Json.read(response.body().getBytes(UTF_8), type);
  }

  protected static HttpResponse<String> sendRequest(String method, String path, Object body) {
    return sendRequest(method, path, body, HttpResponse.BodyHandlers.ofString());
  }

  /** Sends no Content-Type, like the other services. */
  protected static <T> HttpResponse<T> sendRequest(
      String method, String path, Object body, HttpResponse.BodyHandler<T> handler) {
    String port = ConfigProvider.getConfig().getValue("quarkus.http.test-port", String.class);
    HttpRequest request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
            .header("Authorization", BearerHeader.format(DataStoresResource.SERVICE_SECRET))
            .method(
                method,
                body == null
                    ? HttpRequest.BodyPublishers.noBody()
                    : HttpRequest.BodyPublishers.ofByteArray(Json.toBytes(body)))
            .build();
    return HTTP_CLIENT.sendAsync(request, handler).join();
  }

  /** Returns the items of all pages. {@code path} must already contain a query string. */
  protected static List<JsonNode> getAllItems(String path) {
    List<JsonNode> items = new ArrayList<>();
    for (String cursor = ""; cursor != null; ) {
      JsonNode page = getJson(path + "&cursor=" + cursor);
      page.get("items").forEach(items::add);
      cursor = page.get("next").textValue();
    }
    return items;
  }

  protected static List<String> getRefundReasons(String orderId) {
    return getAllItems("/api/admin/refunds-due?limit=3").stream()
        .filter(refund -> refund.get("orderId").asText().equals(orderId))
        .map(refund -> refund.get("reason").asText())
        .toList();
  }

  private static boolean isPostgresFailure(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .anyMatch(SQLException.class::isInstance);
  }
}
