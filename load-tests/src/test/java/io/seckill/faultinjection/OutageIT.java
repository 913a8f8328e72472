package io.seckill.faultinjection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.faultinjection.proxy.FaultInjectingProxy;
import io.seckill.harness.ApiResponse;
import io.seckill.harness.OperatorClient;
import io.seckill.harness.SaleClient;
import io.seckill.harness.ShopperClient;
import io.seckill.harness.TestWorkspace;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Outages of single components, with one replica of each service and the Kafka queue. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
final class OutageIT {
  private static final Duration TIMEOUT = Duration.ofMinutes(2);
  private static final int MAX_BACKLOG = 400;
  private static final long UNITS = 100_000;

  private TestWorkspace workspace;
  private TestCluster cluster;
  private OperatorClient operator;
  private ShopperClient shopper;

  @BeforeAll
  void startCluster() throws Exception {
    workspace = new TestWorkspace("outages");
    Map<String, String> variables = Map.of("SECKILL_MAX_BACKLOG", String.valueOf(MAX_BACKLOG));
    cluster =
        new TestCluster(
            workspace,
            new TestCluster.Config(
                TestCluster.RedisMode.ENGINE, TestCluster.QueueMode.KAFKA, 1, false, variables));
    operator = cluster.getStack().createOperator();
    shopper = operator.createShopper();
  }

  @AfterAll
  void stopCluster() throws IOException {
    workspace.close();
  }

  @ParameterizedTest
  @EnumSource(names = {"KILL_ORDER_SERVICE", "CUT_POSTGRES_REPLY", "EMPTY_ENGINE"})
  void keepsAllInvariantsUnder(FaultType fault) throws Exception {
    assertThat(FaultTrial.runTrial(cluster, fault, new SplittableRandom(1)))
        .matches(TrialResult::hasPassed);
  }

  @Test
  void sellsUpToTheBacklogLimitDuringAKafkaOutage() throws Exception {
    SaleClient sale = createSale();
    List<String> orderIds = new ArrayList<>(List.of(placeOrderWithRetries(sale, "first")));
    sale.awaitPostgres();

    cluster.getBroker().kill();
    try {
      ApiResponse response = shopper.placeOrder(sale, 1);
      for (;
          response.isSuccessful() && orderIds.size() < 2 * MAX_BACKLOG;
          response = shopper.placeOrder(sale, 1)) {
        orderIds.add(response.getField("id"));
      }
      assertThat(response.getOutcome()).isEqualTo("503 unavailable");
      assertThat(orderIds.size()).isBetween(MAX_BACKLOG - 10, MAX_BACKLOG + 1);
      assertThat(placeOrderWithRetries(sale, "first")).as("a retry").isEqualTo(orderIds.getFirst());
    } finally {
      cluster.getBroker().restart();
    }

    orderIds.add(placeOrderWithRetries(sale, "last"));
    assertInPostgres(sale, orderIds);
  }

  @Test
  void sellsBeyondTheBacklogLimitDuringAPostgresOutage() throws Exception {
    SaleClient sale = createSale();
    List<String> orderIds = new ArrayList<>();

    cluster.getPostgres().server().kill();
    try {
      while (orderIds.size() < MAX_BACKLOG + 50) {
        orderIds.add(placeOrderWithRetries(sale, "key-" + orderIds.size()));
      }
    } finally {
      cluster.getPostgres().server().restart();
    }

    assertInPostgres(sale, orderIds);
  }

  @Test
  void parksACommitThatPostgresRejectsUntilItIsReplayed() throws Exception {
    SaleClient sale = createSale();
    executeSql(
        "alter table orders.sale_order add constraint reject_test_key check (key <> 'rejected')");
    List<String> orderIds =
        List.of(placeOrderWithRetries(sale, "rejected"), placeOrderWithRetries(sale, "subsequent"));

    JsonNode parked =
        await()
            .atMost(TIMEOUT)
            .until(() -> operator.listAll("/api/admin/parked"), list -> !list.isEmpty())
            .getFirst();
    assertThat(parked.path("reason").asText()).contains("reject_test_key");
    assertThat(parked.path("orders").path(0).asText()).isEqualTo(orderIds.getFirst());

    executeSql("alter table orders.sale_order drop constraint reject_test_key");
    operator.api().send("POST /api/admin/parked/" + sale.id() + "/replay").requireSuccess();
    assertInPostgres(sale, orderIds);
    assertThat(operator.listAll("/api/admin/parked")).isEmpty();
  }

  @Test
  void movesEachUnitOnceDespiteACrashAtEachPrewarmAndSettlementStep() throws Exception {
    Map<String, Object> item = operator.createItem(10, 10);
    Map<String, Object> saleRequest = OperatorClient.buildSaleRequest(List.of(item), Map.of());
    SaleClient sale =
        new SaleClient(operator, (String) saleRequest.get("id"), List.of((String) item.get("sku")));
    Predicate<String> isForSale = command -> command.contains(sale.id());
    Predicate<String> isSaleCommit = isForSale.and(Safeguard::isCommit);
    FaultInjectingProxy proxy = cluster.getEngine().getProxy();

    FaultInjectingProxy.HeldRequest prewarmCommit = proxy.holdNextRequest(isSaleCommit);
    var creation =
        CompletableFuture.supplyAsync(
            () -> operator.api().trySend("POST /api/admin/sales", saleRequest));
    crashInventoryAt(prewarmCommit);
    crashInventoryAt(
        proxy.holdNextRequest(isSaleCommit.and(command -> command.contains("\"armed\""))));
    assertThat(creation.get().isRetryable()).isTrue();
    cluster.getStack().awaitServices();
    sale.awaitState("open");
    assertThat(operator.getStock(sale.getFirstSku())).isZero();
    List<String> orderIds =
        List.of(placeOrderWithRetries(sale, "one"), placeOrderWithRetries(sale, "two"));

    FaultInjectingProxy.HeldRequest sealCommit =
        proxy.holdNextRequest(isSaleCommit.and(command -> command.contains("\"sealed\"")));
    operator.api().trySend("POST " + sale.getAdminPath() + "/end", "");
    crashInventoryAt(sealCommit);
    // Postgres has restored the product stock by now, and the engine still has the sale.
    crashInventoryAt(
        proxy.holdNextRequest(
            isForSale.and(command -> command.matches("(?is).*hset.*sales:settled.*"))));
    sale.awaitState("settled");
    cluster.getStack().awaitServices();

    assertThat(operator.getStock(sale.getFirstSku())).isEqualTo(8);
    assertInPostgres(sale, orderIds);
  }

  /** Kills inventory-service while {@code command} is held; the engine receives it afterwards. */
  private void crashInventoryAt(FaultInjectingProxy.HeldRequest command)
      throws IOException, InterruptedException {
    try (command) {
      command.awaitRequest();
      FaultTrial.killProcesses(cluster.getStack().findProcesses("inventory-service"));
    }
  }

  private SaleClient createSale() throws InterruptedException {
    return operator
        .createSale(
            OperatorClient.buildSaleRequest(List.of(operator.createItem(UNITS, UNITS)), Map.of()))
        .awaitState("open");
  }

  private String placeOrderWithRetries(SaleClient sale, String idempotencyKey) {
    return await()
        .atMost(TIMEOUT)
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .until(
            () ->
                shopper.placeOrder(
                    sale, idempotencyKey, ShopperClient.buildOrderRequest(sale.getFirstSku(), 1)),
            response -> !response.isRetryable())
        .requireSuccess()
        .getField("id");
  }

  private static void assertInPostgres(SaleClient sale, List<String> orderIds) {
    await()
        .atMost(TIMEOUT)
        .ignoreExceptions()
        .untilAsserted(
            () -> {
              assertThat(sale.exportRows())
                  .extracting(row -> row.get("order_id"))
                  .containsExactlyInAnyOrderElementsOf(orderIds);
              assertThat(sale.getAudit().path("balanced").asBoolean()).isTrue();
            });
  }

  private void executeSql(String sqlText) throws SQLException {
    try (Connection connection = cluster.getPostgres().database().connect();
        Statement statement = connection.createStatement()) {
      statement.execute(sqlText);
    }
  }
}
