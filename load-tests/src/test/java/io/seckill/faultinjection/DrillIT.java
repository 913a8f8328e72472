package io.seckill.faultinjection;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.seckill.faultinjection.proxy.FaultInjectingProxy;
import io.seckill.harness.ApiClient;
import io.seckill.harness.ApiResponse;
import io.seckill.harness.OperatorClient;
import io.seckill.harness.SaleClient;
import io.seckill.harness.ShopperClient;
import io.seckill.harness.TestWorkspace;
import io.seckill.harness.stores.RedisServerProcess;
import io.seckill.loadgen.LoadController.Action;
import io.seckill.loadgen.LoadPlan;
import io.seckill.loadgen.RequestEncoder;
import io.seckill.loadgen.RetryPolicy;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.args.ClientType;
import redis.clients.jedis.params.ClientKillParams;

/** A short drill on the engine with the list queue. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
final class DrillIT {
  /** The maximum number of orders that a gateway sends for one commit. */
  private static final int MAX_BATCH_SIZE = 512;

  private static final int COMMIT_DELAY_MILLIS = 200;
  private static final int OVERLOAD_SECONDS = Integer.getInteger("flood.seconds", 4);
  private static final int MAX_EXTRA_REQUESTS = 170_000;
  private static final int MAX_CONNECTIONS = 12_000;

  private TestWorkspace workspace;
  private TestCluster cluster;

  @BeforeAll
  void startCluster() throws Exception {
    workspace = new TestWorkspace("drill");
    cluster =
        new TestCluster(
            workspace,
            new TestCluster.Config(
                TestCluster.RedisMode.ENGINE, TestCluster.QueueMode.LIST, false));
  }

  @AfterAll
  void stopCluster() throws IOException {
    workspace.close();
  }

  static Stream<FaultType> listEngineFaults() {
    return Stream.of(FaultType.values())
        .filter(
            fault ->
                fault.getRedisMode() == TestCluster.RedisMode.ENGINE
                    && fault.appliesTo(TestCluster.QueueMode.LIST));
  }

  @ParameterizedTest
  @MethodSource("listEngineFaults")
  void keepsAllInvariantsUnder(FaultType fault) throws Exception {
    assertThat(FaultTrial.runTrial(cluster, fault, new SplittableRandom(fault.name().hashCode())))
        .matches(TrialResult::hasPassed, "keeps all invariants");
  }

  @Test
  void replaysARetryAtAGatewayThatMissedAnInvalidation() throws Exception {
    OperatorClient operator = cluster.getStack().createOperator();
    SaleClient sale =
        operator
            .createSale(
                OperatorClient.buildSaleRequest(List.of(operator.createItem(1, 1)), Map.of()))
            .awaitState("open");
    ShopperClient ann = operator.createShopper();
    ShopperClient bob = operator.createShopper();
    Map<String, Object> orderRequest = ShopperClient.buildOrderRequest(sale.getFirstSku(), 1);
    String firstOrderId = routeToGateway(0, ann).buyOneUnit(sale);
    try (Jedis engine = RedisServerProcess.connect(cluster.getEngine().getServer())) {
      await().until(() -> engine.clientKill(new ClientKillParams().type(ClientType.PUBSUB)) > 0);
    }
    assertThat(routeToGateway(1, bob).placeOrder(sale, 1).getOutcome()).isEqualTo("409 sold-out");

    routeToGateway(0, ann).cancelOrder(firstOrderId).requireSuccess();
    String secondOrderId =
        routeToGateway(0, bob).placeOrder(sale, "k", orderRequest).requireSuccess().getField("id");

    assertThat(
            routeToGateway(1, bob)
                .placeOrder(sale, "k", orderRequest)
                .requireSuccess()
                .getField("id"))
        .isEqualTo(secondOrderId);
  }

  private ShopperClient routeToGateway(int gatewayIndex, ShopperClient shopper) {
    String url = cluster.getGatewayUrls().get(gatewayIndex);
    return new ShopperClient(shopper.id(), new ApiClient(url, shopper.api().headers()));
  }

  /** Delayed commits limit the capacity, so that one machine can send three times as much. */
  @Test
  void shedsThreefoldOverloadAndServesTheNextOrder() throws Exception {
    OperatorClient operator = cluster.getStack().createOperator();
    SaleClient sale =
        operator
            .createSale(
                OperatorClient.buildSaleRequest(
                    List.of(operator.createItem(1_000_000, 1_000_000)), Map.of()))
            .awaitState("open");
    List<ProcessHandle> processes = cluster.getStack().findProcesses(".*");

    FaultInjectingProxy proxy = cluster.getEngine().getProxy();

    proxy.setRequestDelay(
        command -> Duration.ofMillis(Safeguard.isCommit(command) ? COMMIT_DELAY_MILLIS : 0));
    Map<Integer, List<Duration>> latenciesByStatus;
    try {
      latenciesByStatus = sendOverload(sale);
    } finally {
      proxy.setRequestDelay(FaultInjectingProxy.NO_DELAY);
    }
    long startNanos = System.nanoTime();
    ApiResponse nextResponse = operator.createShopper().placeOrder(sale, 1);

    System.out.printf("The next shopper: %d ms%n", (System.nanoTime() - startNanos) / 1_000_000);
    latenciesByStatus.forEach(
        (status, latencies) ->
            System.out.printf(
                "%d: %d responses, median %d ms, p99 %d ms%n",
                status,
                latencies.size(),
                latencies.get(latencies.size() / 2).toMillis(),
                latencies.get(latencies.size() * 99 / 100).toMillis()));
    assertThat(latenciesByStatus.keySet()).containsExactlyInAnyOrder(201, 503);
    assertThat(nextResponse.status()).isEqualTo(201);
    assertThat(cluster.getStack().findProcesses(".*"))
        .as("none ran out of memory")
        .isEqualTo(processes);
    assertThat(sale.getStockCounts().sold()).isGreaterThan(latenciesByStatus.get(201).size());
    // Leave no backlog for the other tests of this cluster.
    sale.settle();
  }

  /**
   * Sends three times the capacity for {@link #OVERLOAD_SECONDS}, and then until an order is
   * rejected. Returns the sorted latencies.
   */
  private Map<Integer, List<Duration>> sendOverload(SaleClient sale) throws IOException {
    int requestsPerSecond = 3 * MAX_BATCH_SIZE * 1000 / COMMIT_DELAY_MILLIS;
    List<byte[]> tokens =
        cluster.getShoppers().stream()
            .map(
                shopper ->
                    shopper.api().headers().get("Authorization").substring("Bearer ".length()))
            .map(token -> token.getBytes(US_ASCII))
            .toList();
    RequestEncoder orders =
        RequestEncoder.forShoppers(
            "POST /api/sales/" + sale.id() + "/orders",
            ApiResponse.JSON.writeValueAsString(
                ShopperClient.buildOrderRequest(sale.getFirstSku(), 1)),
            tokens);
    int minRequests = requestsPerSecond * OVERLOAD_SECONDS;
    Map<Integer, List<Duration>> latenciesByStatus = new TreeMap<>();
    new LoadPlan(
            URI.create(cluster.getStack().getUrl()).getPort(),
            orders,
            minRequests + MAX_EXTRA_REQUESTS,
            Duration.ofHours(1))
        .withRate(requestsPerSecond)
        .withConnectionCount(MAX_CONNECTIONS)
        .withRetryPolicy(new RetryPolicy(Duration.ofMinutes(2), Duration.ZERO, 1))
        .withListener(
            (requestIndex, status, body, latencyNanos) ->
                latenciesByStatus
                    .computeIfAbsent(status, key -> new ArrayList<>())
                    .add(Duration.ofNanos(latencyNanos)))
        .withController(
            requestIndex ->
                requestIndex >= minRequests && latenciesByStatus.containsKey(503)
                    ? Action.STOP
                    : Action.SEND)
        .run();
    latenciesByStatus.values().forEach(Collections::sort);
    return latenciesByStatus;
  }
}
