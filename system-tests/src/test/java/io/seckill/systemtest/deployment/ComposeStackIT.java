package io.seckill.systemtest.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.harness.ApiClient;
import io.seckill.harness.ApiResponse;
import io.seckill.harness.OperatorClient;
import io.seckill.harness.ProcessResult;
import io.seckill.harness.SaleClient;
import io.seckill.harness.ShopperClient;
import io.seckill.harness.TestWorkspace;
import io.seckill.redis.keys.SaleKeys;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import redis.clients.jedis.Jedis;

/** Runs the Compose stack's services, and checks their metrics, logs and health checks. */
@Tag("outside")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
final class ComposeStackIT {
  private static final Map<String, String> DOT_ENV =
      Map.of(
          "SECKILL_JAVA_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
          "SECKILL_WARM_UP_SECONDS", "1",
          "SECKILL_LOG_REQUESTS", "true");
  private static final String PERSONAL_DATA = "zanzibar";

  private TestWorkspace workspace;
  private ContainerEmulator stack;
  private PrometheusServer prometheus;
  private OperatorClient operator;
  private final Map<String, List<Double>> metricsAfterWarmUp = new HashMap<>();

  @BeforeAll
  void startStack() throws Exception {
    workspace = new TestWorkspace("compose");
    stack =
        new ContainerEmulator(workspace, ComposeConfiguration.resolveServices(List.of(), DOT_ENV));
    prometheus = PrometheusServer.startServer(workspace, stack);
    operator =
        new OperatorClient(
            stack
                .createGatewayClient()
                .withToken(stack.readSecret("gateway", "SECKILL_ADMIN_TOKEN_FILE")));
    awaitMetric("sum(seckill_ready)", ContainerEmulator.SERVICES.size());
    for (String metric :
        List.of("answers_total", "answer_seconds_count", "batch_commands_count", "units")) {
      metricsAfterWarmUp.put(metric, prometheus.queryValues("sum(seckill_" + metric + ")"));
    }
  }

  @BeforeEach
  void restartStoppedServices() throws IOException, InterruptedException {
    for (String serviceName : ContainerEmulator.SERVICES) {
      if (!stack.getProcess(serviceName).getHandle().isAlive()) {
        stack.getProcess(serviceName).restart();
      }
    }
    awaitMetric("sum(seckill_ready)", ContainerEmulator.SERVICES.size());
  }

  @AfterAll
  void stopStack() throws IOException {
    workspace.close();
  }

  @Test
  void excludesTheWarmUpFromMetrics() throws IOException {
    assertThat(stack.readLog("gateway")).anyMatch(line -> line.matches(".*Warmed up with [1-9].*"));
    assertThat(metricsAfterWarmUp)
        .allSatisfy((metric, values) -> assertThat(values).as(metric).containsExactly(0.0));
    assertThat(stack.createGatewayClient().send("GET /q/metrics").status()).isEqualTo(404);
  }

  /** No other test may place an order, because this one asserts exact counter values. */
  @Test
  void sellsDuringAPostgresOutageAndReportsItInMetrics() throws Exception {
    var overrides = Map.of("payment", "test");
    SaleClient sale =
        operator
            .createSale(
                OperatorClient.buildSaleRequest(List.of(operator.createItem(2, 1)), overrides))
            .awaitState("open");
    List<ShopperClient> shoppers =
        operator.signIn(List.of(PERSONAL_DATA + 1, PERSONAL_DATA + 2, PERSONAL_DATA + 3));
    payOrder(shoppers.get(0), shoppers.get(0).buyOneUnit(sale));
    sale.awaitPostgres();

    stack.getPostgres().server().stop();
    String heldOrderId = shoppers.get(1).buyOneUnit(sale);
    assertThat(shoppers.get(2).placeOrder(sale, 1).getOutcome()).isEqualTo("409 all-held");
    awaitMetric("seckill_sales_unrecorded", 1);
    awaitMetric("seckill_backlog_events", 1);
    awaitMetric("seckill_backlog_age_seconds > bool 0", 1);
    awaitMetric("seckill_units{state='held'}", 1);
    awaitMetric("seckill_sales{state='open'}", 1);
    for (String serviceName : ContainerEmulator.SERVICES) {
      assertThat(stack.isHealthy(serviceName)).as(serviceName).isTrue();
    }
    waitUntilAsserted(
        () ->
            assertThat(parseLog("order-service"))
                .extracting(line -> line.path("message").asText())
                .anyMatch(message -> message.contains("earlier-queue-drain"))
                .noneMatch(message -> message.contains("Kafka")));

    stack.getPostgres().server().restart();
    payOrder(shoppers.get(1), heldOrderId);
    sale.settle();
    assertThat(sale.getAudit().path("balanced").asBoolean()).isTrue();
    assertThat(sale.getStockCounts()).isEqualTo(new SaleClient.StockCounts(0, 0, 2));
    assertSaleMetrics();
    assertDashboardAndAlertQueriesHaveData();
  }

  private void assertSaleMetrics() {
    awaitMetric("seckill_answers_total{outcome='ordered'}", 2);
    awaitMetric("seckill_answers_total{outcome='all-held'}", 1);
    awaitMetric("seckill_answer_seconds_count", 3);
    awaitMetric("seckill_batch_commands_sum >= bool 4", 1);
    awaitMetric("seckill_lock_handovers_total", 0);
    awaitMetric("seckill_audits_total{result='balanced'} > bool 0", 1);
    awaitMetric("seckill_backlog_events", 0);
  }

  private void assertDashboardAndAlertQueriesHaveData() throws IOException {
    var dashboard = PrometheusServer.CONFIG_DIRECTORY.resolve("../grafana/dashboards/seckill.json");
    List<String> queries = ApiResponse.JSON.readTree(dashboard.toFile()).findValuesAsText("expr");
    String alerts = Files.readString(PrometheusServer.CONFIG_DIRECTORY.resolve("alerts.yml"));
    List<String> selectors =
        Pattern.compile("seckill_\\w+(\\{[^}]*})?")
            .matcher(alerts)
            .results()
            .map(MatchResult::group)
            .toList();
    for (List<String> expressions : List.of(queries, selectors)) {
      waitUntilAsserted(
          () ->
              assertThat(expressions)
                  .isNotEmpty()
                  .allSatisfy(
                      query ->
                          assertThat(
                                  prometheus.queryValues(query.replace("$__rate_interval", "5m")))
                              .as(query)
                              .isNotEmpty()));
    }
  }

  @Test
  void logsAFailedRequestWithItsRequestId() throws Exception {
    try (Connection connection = stack.getPostgres().database().connect();
        Statement statement = connection.createStatement()) {
      statement.execute(
          """
          create function fail_insert() returns trigger language plpgsql
            as $$ begin raise 'injected failure' using detail = new::text; end $$;
          create trigger fail_insert before insert on inventory.product
            for each row when (new.sku = 'BAD') execute function fail_insert()
          """);
    }
    ApiResponse errorResponse =
        operator
            .api()
            .withHeader("X-Request-Id", "trace-7")
            .send(
                "PUT /api/admin/products/BAD",
                Map.of("name", PERSONAL_DATA, "listPrice", 1, "currency", OperatorClient.CURRENCY));
    assertThat(errorResponse.getOutcome()).isEqualTo("500 internal");
    assertThat(errorResponse.getField("detail")).contains("trace-7");
    assertThat(errorResponse.getHeader("x-request-id")).isEqualTo("trace-7");
    assertThat(findLogEntries("inventory-service", "trace-7"))
        .anyMatch(line -> line.toString().contains("injected failure"));
    waitUntilAsserted(
        () ->
            assertThat(findLogEntries("gateway", "trace-7"))
                .extracting(line -> line.path("message").asText())
                .singleElement()
                .asString()
                .contains("PUT /api/admin/products/BAD 500"));
  }

  @Test
  void omitsPersonalDataFromRequestLogs() throws IOException {
    ApiClient admin = operator.api().withHeader("X-Request-Id", "look-up");
    admin.send("GET /api/admin/account?email=" + PERSONAL_DATA + "@shop.example");
    admin.send("GET /api/admin/shoppers/" + PERSONAL_DATA + 1).requireSuccess();
    waitUntilAsserted(() -> assertThat(findLogEntries("gateway", "look-up")).hasSize(2));
    assertLogsHaveNoSecretsOrPersonalData();
  }

  @AfterEach
  void assertLogsHaveNoSecretsOrPersonalData() throws IOException {
    List<String> forbiddenValues = new ArrayList<>(List.of(PERSONAL_DATA));
    for (String secret :
        List.of("ADMIN_TOKEN", "PAYMENT_SECRET", "TOKEN_SECRET", "SERVICE_SECRET")) {
      forbiddenValues.add(stack.readSecret("gateway", "SECKILL_" + secret + "_FILE"));
    }
    for (String store : List.of("REDIS", "DATASOURCE")) {
      forbiddenValues.add(stack.readSecret("order-service", "QUARKUS_" + store + "_PASSWORD_FILE"));
    }
    for (String serviceName : ContainerEmulator.SERVICES) {
      assertThat(stack.readLog(serviceName))
          .allSatisfy(
              line ->
                  assertThat(line).doesNotContain(forbiddenValues).doesNotContain("is no setting"));
    }
  }

  @Test
  void failsToStartOnAnInvalidSettingAndNamesIt() throws Exception {
    ProcessResult result =
        stack.runWithVariable("inventory-service", "SECKILL_WAIT_FOR_REPLICAS", "ture");
    assertThat(result.exitStatus()).isEqualTo(1);
    assertThat(result.stderr().strip())
        .isEqualTo("SECKILL_WAIT_FOR_REPLICAS must be true or false");
  }

  @Test
  void reportsMetricsOfOtherSalesWhenOneIsUnreadable() throws Exception {
    SaleClient sale =
        operator
            .createSale(
                OperatorClient.buildSaleRequest(List.of(operator.createItem(5, 1)), Map.of()))
            .awaitState("open");
    try (Jedis redis = new Jedis(stack.getAddress("engine"), 6379)) {
      redis.auth(stack.readSecret("order-service", "QUARKUS_REDIS_PASSWORD_FILE"));
      redis.sadd(SaleKeys.LIVE_SALES, "without-keys");
      try {
        awaitMetric("seckill_sales_unreadable", 1);
        awaitMetric("seckill_units{state='available'}", 5);
      } finally {
        redis.srem(SaleKeys.LIVE_SALES, "without-keys");
        sale.settle();
      }
    }
  }

  @Test
  void requiresInventoryServiceButNotOrderServiceForAReadyGateway() throws Exception {
    stack.getProcess("order-service").stop();
    assertThat(stack.isHealthy("gateway")).isTrue();
    stack.getProcess("inventory-service").stop();
    assertThat(stack.isHealthy("gateway")).isFalse();
    awaitMetric("seckill_ready{job='gateway'}", 0);
  }

  private static void payOrder(ShopperClient shopper, String orderId) {
    shopper.api().send("POST /api/orders/" + orderId + "/pay").requireSuccess();
  }

  private List<JsonNode> findLogEntries(String serviceName, String requestId) throws IOException {
    return parseLog(serviceName).stream()
        .filter(line -> line.at("/mdc/requestId").asText().equals(requestId))
        .toList();
  }

  /** Throws if any line of the log of {@code serviceName} is not JSON. */
  private List<JsonNode> parseLog(String serviceName) throws IOException {
    List<JsonNode> lines = new ArrayList<>();
    for (String line : stack.readLog(serviceName)) {
      lines.add(ApiResponse.JSON.readTree(line));
    }
    return lines;
  }

  private void awaitMetric(String query, double expectedValue) {
    waitUntilAsserted(
        () -> assertThat(prometheus.queryValues(query)).as(query).containsExactly(expectedValue));
  }

  private static void waitUntilAsserted(ThrowingRunnable assertion) {
    await().atMost(Duration.ofSeconds(40)).untilAsserted(assertion);
  }
}
