package io.seckill.systemtest.operations;

import static io.seckill.harness.ApiClient.sendConcurrently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.domain.admin.OperatorKeyIndex;
import io.seckill.harness.ApiClient;
import io.seckill.harness.ApiResponse;
import io.seckill.harness.OperatorClient;
import io.seckill.harness.ProcessResult;
import io.seckill.harness.SaleClient;
import io.seckill.harness.SaleEventStreamClient;
import io.seckill.harness.ShopperClient;
import io.seckill.harness.StackDeployment;
import io.seckill.harness.TestWorkspace;
import io.seckill.launcher.LauncherException;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import redis.clients.jedis.Connection;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;

/** Two gateways with low rate limits. The tests act as their trusted proxy. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
final class TwoGatewayIT {
  private static final Duration TIMEOUT = Duration.ofSeconds(60);
  private static final String RATE_LIMITED = "429 rate-limited";
  private static final int ADDRESS_RATE = 12;

  private final AtomicInteger addressCounter = new AtomicInteger();
  private TestWorkspace workspace;
  private StackDeployment stack;
  private OperatorClient operator;
  private List<ApiClient> gateways;

  @BeforeAll
  void startStack() throws Exception {
    workspace = new TestWorkspace("two-gateways");
    stack =
        StackDeployment.start(
            workspace,
            workspace.resolve("data"),
            Map.of(
                "SECKILL_SHOPPER_RATE", "2",
                "SECKILL_ADDRESS_RATE", String.valueOf(ADDRESS_RATE),
                "SECKILL_MAX_STREAMS", "1",
                "SECKILL_TRUSTED_PROXIES", "127.0.0.1"),
            List.of("--empty", "--replicas", "2"));
    operator = stack.createOperator();
    gateways = stack.createClients("gateway");
  }

  /** One test terminates a gateway, which the launcher restarts on the same port. */
  @BeforeEach
  void awaitServices() throws InterruptedException {
    stack.awaitServices();
  }

  @AfterAll
  void stopStack() throws IOException {
    workspace.close();
  }

  @Test
  void rateLimitsAShopperAcrossIpAddresses() throws Exception {
    SaleClient sale = createSale(Map.of()).awaitState("open");
    ShopperClient bot = operator.createShopper();
    ApiResponse rejection = sendUntilRateLimited(i -> routeToGateway(0, bot).placeOrder(sale, 1));
    assertThat(rejection.getHeader("retry-after")).isEqualTo("1");
    assertThat(routeToGateway(0, operator.createShopper()).placeOrder(sale, 1).getOutcome())
        .isEqualTo("201");
    await()
        .atMost(TIMEOUT)
        .until(() -> routeToGateway(0, bot).api().send("GET /api/addresses").isSuccessful());
  }

  @Test
  void aggregatesLiveStatisticsOfBothGatewaysWithoutARateLimit() throws Exception {
    SaleClient sale = createSale(Map.of()).awaitState("open");
    routeToGateway(0, operator.createShopper()).buyOneUnit(sale);
    routeToGateway(1, operator.createShopper()).buyOneUnit(sale);
    ShopperClient bot = operator.createShopper();
    sendUntilRateLimited(i -> routeToGateway(1, bot).placeOrder(sale, 1000));
    String key =
        operator.api().send("POST /api/admin/operators", Map.of("name", "Ann")).getField("key");
    ApiClient console = gateways.getFirst().withToken(key);
    sendUntilRateLimited(i -> gateways.getFirst().send("GET /api/time"));

    await()
        .atMost(TIMEOUT)
        .untilAsserted(
            () -> {
              JsonNode seconds =
                  console
                      .send("GET " + sale.getAdminPath() + "/live?seconds=900")
                      .requireSuccess()
                      .getJson()
                      .path("seconds");
              assertThat(seconds.findValues("orders").stream().mapToLong(JsonNode::asLong).sum())
                  .isEqualTo(2);
              assertThat(seconds.findValues("rate-limited"))
                  .extracting(JsonNode::asLong)
                  .containsExactly(1L);
            });
  }

  @Test
  void rateLimitsInvalidAdminCredentialsButNotValidOnes() {
    ApiClient sharedAddressClient = createClient(0);
    ApiClient admin =
        sharedAddressClient.withHeader(
            "Authorization", operator.api().headers().get("Authorization"));
    String cookie =
        admin
            .send("POST /api/admin/session")
            .requireSuccess()
            .getHeader("set-cookie")
            .replaceFirst(";.*", "");
    ApiClient otherAddressClient = createClient(0);

    sendUntilRateLimited(
        i ->
            otherAddressClient
                .withToken(OperatorKeyIndex.ACCESS_KEY_PREFIX + i)
                .send("GET /api/admin/session"));
    sendUntilRateLimited(
        i -> sharedAddressClient.withHeader("Cookie", cookie + i).send("GET /api/admin/session"));

    for (ApiClient authenticatedClient :
        List.of(admin, sharedAddressClient.withHeader("Cookie", cookie))) {
      assertThat(
              ApiClient.sendConcurrently(
                  20, i -> authenticatedClient.send("GET /api/admin/session")))
          .extracting(ApiResponse::getOutcome)
          .containsOnly("200");
    }
  }

  @Test
  void sharesRateLimitUsageBetweenGateways() {
    ShopperClient bot = operator.createShopper();
    // This request rate is below the shopper limit, so the second gateway alone would accept it.
    await()
        .pollInterval(Duration.ofMillis(600))
        .atMost(TIMEOUT)
        .untilAsserted(
            () -> {
              ApiResponse secondGatewayResponse =
                  routeToGateway(1, bot).api().send("GET /api/addresses");
              sendUntilRateLimited(i -> routeToGateway(0, bot).api().send("GET /api/addresses"));
              assertThat(secondGatewayResponse.getOutcome()).isEqualTo(RATE_LIMITED);
            });
  }

  @Test
  void rateLimitsEachForwardedAddressSeparately() {
    ApiClient anonymous = createClient(0);
    sendUntilRateLimited(i -> anonymous.send("GET /api/time"));
    assertThat(createClient(0).send("GET /api/time").getOutcome()).isEqualTo("200");

    // Authenticated shoppers at that IP address have a bucket separate from anonymous clients.
    List<ShopperClient> shoppers = operator.createShoppers(1000);
    IntFunction<ApiResponse> sendAuthenticated =
        i ->
            shoppers
                .get(i)
                .api()
                .withHeader("X-Forwarded-For", anonymous.headers().get("X-Forwarded-For"))
                .send("GET /api/addresses");
    assertThat(sendConcurrently(4 * ADDRESS_RATE, sendAuthenticated))
        .allMatch(ApiResponse::isSuccessful);
    sendUntilRateLimited(sendAuthenticated);
  }

  @Test
  void servesConsistentQueuePositionsAndPassesFromMemory() throws Exception {
    SaleClient sale =
        createSale(OperatorClient.buildQueueSettings(1000, 3600)).awaitState("scheduled");
    List<ShopperClient> shoppers = operator.createShoppers(100);
    sendConcurrently(100, i -> routeToGateway(i, shoppers.get(i)).joinQueue(sale).requireSuccess());
    sale.startNow();
    await()
        .atMost(TIMEOUT)
        .until(
            () ->
                createClient(1)
                    .send("GET /api/sales/" + sale.id())
                    .getField("state")
                    .equals("open"));
    await()
        .pollInterval(Duration.ofMillis(600))
        .atMost(TIMEOUT)
        .until(
            () ->
                IntStream.range(0, 2)
                    .allMatch(
                        i ->
                            !routeToGateway(i, shoppers.get(i))
                                .getQueueStatus(sale)
                                .getField("pass")
                                .isEmpty()));
    List<ShopperClient> pollingShoppers = shoppers.subList(2, 100);

    long startNanos = System.nanoTime();
    List<ApiResponse> responses;
    try (RedisCommandMonitor monitor = new RedisCommandMonitor()) {
      responses =
          sendConcurrently(
              4 * pollingShoppers.size(),
              i ->
                  routeToGateway(i, pollingShoppers.get(i / 4))
                      .getQueueStatus(sale)
                      .requireSuccess());
      // Each gateway reads the queue log every 250 ms, regardless of the request count.
      long maxScriptCount =
          2 * (3 + Duration.ofNanos(System.nanoTime() - startNanos).toMillis() / 250);
      assertThat(monitor.countScriptCalls("sale:{" + sale.id() + "}:queue"))
          .isLessThanOrEqualTo(maxScriptCount);
    }

    assertThat(responses.stream().map(response -> response.getField("place")).distinct())
        .hasSameSizeAs(pollingShoppers);
    String pass =
        routeToGateway(0, shoppers.getFirst())
            .getQueueStatus(sale)
            .requireSuccess()
            .getField("pass");
    assertThat(
            routeToGateway(1, shoppers.getFirst()).withPass(pass).placeOrder(sale, 1).getOutcome())
        .isEqualTo("201");
  }

  @Test
  void reloadsAnExpiredProductOnceAndPropagatesEditsToEveryGateway() throws Exception {
    SaleClient sale = createSale(Map.of()).awaitState("open");
    String route = "GET /api/sales/" + sale.id();
    String key = "sale:{" + sale.id() + "}:product:" + sale.getFirstSku();
    try (Jedis redis = connectToRedis();
        RedisCommandMonitor monitor = new RedisCommandMonitor()) {
      assertThat(redis.del(key)).isOne();
      await()
          .atMost(TIMEOUT)
          .until(
              () -> {
                assertThat(sendConcurrently(40, i -> createClient(i).send(route).requireSuccess()))
                    .allMatch(page -> page.text().contains("Trail shoe"));
                return redis.exists(key);
              });
      // Each Postgres read is followed by one script call that writes the hash.
      assertThat(monitor.countScriptCalls(key)).isOne();
      assertThat(redis.ttl(key)).isBetween(1L, 3600L);
    }

    operator
        .api()
        .send(
            "PUT /api/admin/products/" + sale.getFirstSku(),
            Map.of("name", "Road shoe", "listPrice", 1, "currency", OperatorClient.CURRENCY))
        .requireSuccess();

    assertThat(createClient(0).send(route).text()).contains("Road shoe");
    await().atMost(TIMEOUT).until(() -> createClient(1).send(route).text().contains("Road shoe"));
    assertThat(createClient(1).send(route).getHeader("etag"))
        .isEqualTo(createClient(0).send(route).getHeader("etag"));
  }

  @Test
  void returnsNotFoundForUnknownSalesWithoutCallingBackendServices() throws Exception {
    createSale(Map.of()).awaitState("open");
    List<ProcessHandle> services = stack.findProcesses(".*-service");
    ProcessResult.sendSignal("STOP", services);
    try {
      assertThat(
              sendConcurrently(
                  200,
                  i ->
                      createClient(i)
                          .send("GET /api/sales/unknown-" + i + (i % 4 < 2 ? "" : "/draw"))))
          .extracting(ApiResponse::getOutcome)
          .containsOnly("404 not-found");
    } finally {
      ProcessResult.sendSignal("CONT", services);
    }
  }

  @Test
  void limitsEventStreamsAndClosesThemOnShutdown() throws Exception {
    SaleClient sale = createSale(Map.of()).awaitState("open");
    try (SaleEventStreamClient firstStream = new SaleEventStreamClient(createClient(1), sale)) {
      firstStream.awaitEvent(any -> true);
      assertThatThrownBy(() -> new SaleEventStreamClient(createClient(1), sale))
          .hasMessageEndingWith("503");
    }
    ProcessHandle gateway = stack.findProcesses("gateway").getLast();
    try (SaleEventStreamClient secondStream =
        await()
            .atMost(TIMEOUT)
            .ignoreException(LauncherException.class)
            .until(() -> new SaleEventStreamClient(createClient(1), sale), open -> true)) {
      secondStream.awaitEvent(any -> true);
      gateway.destroy();
      assertThat(secondStream.readRemaining()).doesNotContain("settled");
    }
    await().atMost(TIMEOUT).until(() -> !gateway.isAlive());
  }

  private SaleClient createSale(Map<String, Object> overrides) {
    return operator.createSale(
        OperatorClient.buildSaleRequest(List.of(operator.createItem(100, 1)), overrides));
  }

  /** Returns an anonymous client of gateway {@code gatewayIndex % 2}, with an unused IP address. */
  private ApiClient createClient(int gatewayIndex) {
    String address = "2001:db8:" + Integer.toHexString(addressCounter.incrementAndGet()) + "::1";
    return gateways.get(gatewayIndex % 2).withHeader("X-Forwarded-For", address);
  }

  private ShopperClient routeToGateway(int gatewayIndex, ShopperClient shopper) {
    return new ShopperClient(
        shopper.id(),
        createClient(gatewayIndex)
            .withHeader("Authorization", shopper.api().headers().get("Authorization")));
  }

  private Jedis connectToRedis() throws IOException {
    return new Jedis(
        URI.create(stack.readStatus().path("redis").asText()), (int) TIMEOUT.toMillis());
  }

  private static ApiResponse sendUntilRateLimited(IntFunction<ApiResponse> request) {
    return IntStream.range(0, 1000)
        .mapToObj(request)
        .filter(response -> response.getOutcome().equals(RATE_LIMITED))
        .findFirst()
        .orElseThrow(() -> new AssertionError("None of 1000 requests was rate-limited"));
  }

  /** Receives the commands that Redis executes after its creation. */
  private final class RedisCommandMonitor implements AutoCloseable {
    private final Connection connection = connectToRedis().getConnection();

    RedisCommandMonitor() throws IOException {
      connection.sendCommand(Protocol.Command.MONITOR);
      connection.getStatusCodeReply();
    }

    /** Returns the number of {@code EVALSHA} calls with {@code key} so far. */
    long countScriptCalls(String key) throws IOException {
      String endMarker = OperatorClient.createUniqueId("end");
      try (Jedis redis = connectToRedis()) {
        redis.echo(endMarker);
      }
      long count = 0;
      for (String line = connection.getBulkReply();
          !line.contains(endMarker);
          line = connection.getBulkReply()) {
        count += line.matches("(?i).*\"evalsha\".*") && line.contains('"' + key + '"') ? 1 : 0;
      }
      return count;
    }

    @Override
    public void close() {
      connection.close();
    }
  }
}
