package io.seckill.systemtest.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.bench.waitingroom.WaitingRoomScenario;
import io.seckill.harness.ApiResponse;
import io.seckill.harness.OperatorClient;
import io.seckill.harness.SaleClient;
import io.seckill.harness.SaleEventStreamClient;
import io.seckill.harness.ShopperClient;
import java.net.URI;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

final class WaitingRoomApiIT extends AbstractSharedStackTest {
  private static final String NOT_ADMITTED = "403 not-admitted";

  @Test
  void shufflesEarlyShoppersAndAppendsLateOnesWithStablePositions() throws Exception {
    SaleClient sale = createScheduledSale(100, OperatorClient.buildQueueSettings(1, 3600));
    List<ShopperClient> earlyShoppers = operator.createShoppers(20);
    assertThat(ann.getQueueStatus(sale).getOutcome()).isEqualTo("404 not-found");
    for (ShopperClient shopper : earlyShoppers) {
      ApiResponse joinResponse = shopper.joinQueue(sale).requireSuccess();
      assertThat(joinResponse.getField("state")).isEqualTo("waiting");
      assertThat(joinResponse.getField("place")).isEmpty();
    }
    assertThat(countOutcomes(sendConcurrently(30, i -> earlyShoppers.getFirst().joinQueue(sale))))
        .containsOnlyKeys("200");

    sale.startNow();

    assertThat(ann.joinQueue(sale).requireSuccess().getField("place")).isEqualTo("21");
    assertThat(bob.joinQueue(sale).requireSuccess().getField("place")).isEqualTo("22");
    assertThat(ann.joinQueue(sale).requireSuccess().getField("place")).isEqualTo("21");
    List<Integer> sortedPositions = IntStream.rangeClosed(1, 20).boxed().toList();
    assertThat(
            earlyShoppers.stream()
                .map(
                    shopper ->
                        shopper
                            .getQueueStatus(sale)
                            .requireSuccess()
                            .getJson()
                            .path("place")
                            .asInt())
                .toList())
        .containsExactlyInAnyOrderElementsOf(sortedPositions)
        .isNotEqualTo(sortedPositions);
  }

  @Test
  void estimatesTheWaitFromTheAdmissionRateAndAppliesANewRate() throws Exception {
    SaleClient sale =
        createScheduledSale(1000, OperatorClient.buildQueueSettings(1, 3600)).startNow();
    List<ShopperClient> shoppersAhead = operator.createShoppers(150);
    sendConcurrently(
        shoppersAhead.size(), i -> shoppersAhead.get(i).joinQueue(sale).requireSuccess());
    ApiResponse queueStatus = ann.joinQueue(sale).requireSuccess();
    assertThat(queueStatus.getField("state")).isEqualTo("waiting");
    assertThat(queueStatus.getField("waitSeconds"))
        .isNotEmpty()
        .isEqualTo(queueStatus.getField("position"));
    assertThat(queueStatus.getField("pass")).isEmpty();

    admin
        .send("PATCH " + sale.getAdminPath() + "/queue", Map.of("perSecond", 1000))
        .requireSuccess();

    assertThat(ann.withPass(awaitPass(ann, sale)).placeOrder(sale, 1).getOutcome())
        .isEqualTo("201");
  }

  @Test
  void rejectsAPassThatIsMissingModifiedOrForAnotherShopperOrSale() throws Exception {
    SaleClient sale =
        createScheduledSale(5, OperatorClient.buildQueueSettings(100, 3600)).startNow();
    SaleClient otherSale =
        createScheduledSale(5, OperatorClient.buildQueueSettings(100, 3600)).startNow();
    String pass = awaitPass(ann, sale);
    ShopperClient passHolder = ann.withPass(pass);

    assertThat(
            List.of(
                ann.placeOrder(sale, 1),
                ann.withPass("9" + pass).placeOrder(sale, 1),
                ann.withPass("nonsense").placeOrder(sale, 1),
                bob.withPass(pass).placeOrder(sale, 1),
                passHolder.placeOrder(otherSale, 1),
                bob.api()
                    .send(
                        "POST /api/sales/" + sale.id() + "/waitlist",
                        ShopperClient.buildOrderRequest(sale.getFirstSku(), 1))))
        .extracting(ApiResponse::getOutcome)
        .containsOnly(NOT_ADMITTED);
    assertThat(passHolder.placeOrder(sale, 1).getOutcome()).isEqualTo("201");
    // A previous buyer's request bypasses the gateway's cached rejection, but still needs a pass.
    assertThat(ann.placeOrder(sale, 1).getOutcome()).isEqualTo(NOT_ADMITTED);
    assertThat(ann.withPass(pass).placeOrder(sale, 1).getOutcome()).isEqualTo("409 limit-reached");
  }

  @Test
  void rejectsAnExpiredPassAndRequeuesItsShopperAtTheTail() throws Exception {
    SaleClient sale = createScheduledSale(5, OperatorClient.buildQueueSettings(100, 2)).startNow();
    String pass = awaitPass(ann, sale);
    waitUntilAsserted(
        () -> assertThat(ann.getQueueStatus(sale).getField("reason")).isEqualTo("expired"));

    waitUntilAsserted(
        () ->
            assertThat(ann.withPass(pass).placeOrder(sale, 2).getOutcome())
                .isEqualTo(NOT_ADMITTED));
    assertThat(ann.withPass(pass).placeOrder(sale, 1).getOutcome()).isEqualTo(NOT_ADMITTED);
    assertThat(ann.joinQueue(sale).requireSuccess().getJson().path("place").asInt())
        .isGreaterThan(1);
  }

  @Test
  void admitsTheNextShopperOnlyAfterTheHeadStart() throws Exception {
    SaleClient longHeadStartSale = createScheduledSale(1, buildHeadStartSettings(3600)).startNow();
    SaleClient shortHeadStartSale = createScheduledSale(1, buildHeadStartSettings(1)).startNow();
    for (SaleClient sale : List.of(longHeadStartSale, shortHeadStartSale)) {
      awaitPass(ann, sale);
      bob.joinQueue(sale).requireSuccess();
    }

    assertThat(
            bob.withPass(awaitPass(bob, shortHeadStartSale))
                .placeOrder(shortHeadStartSale, 1)
                .getOutcome())
        .isEqualTo("201");
    // The head start is shortened to fit the sale's remaining time.
    assertThat(
            bob.getQueueStatus(longHeadStartSale)
                .requireSuccess()
                .getJson()
                .path("waitSeconds")
                .asInt())
        .isBetween(60, 3599);
  }

  @Test
  void admitsTheNextShopperOnceThePreviousOneHasOrdered() throws Exception {
    SaleClient sale =
        createSale(List.of(operator.createItem(4, 4)), buildHeadStartSettings(3600))
            .awaitState("scheduled")
            .startNow();
    for (ShopperClient shopper : operator.createShoppers(4)) {
      shopper.withPass(awaitPass(shopper, sale)).buyOneUnit(sale);
    }
    assertThat(sale.getStockCounts().sold()).isEqualTo(4);
  }

  @Test
  void extendsPassesByAPauseWithoutRequests() throws Exception {
    SaleClient sale =
        createScheduledSale(5, OperatorClient.buildQueueSettings(100, 3600)).startNow();
    awaitPass(ann, sale);
    Instant expiry = Instant.parse(ann.getQueueStatus(sale).getField("expiresAt"));

    try (Jedis redis = new Jedis(URI.create(stack.readStatus().path("redis").asText()))) {
      sale.sendAction("pause").requireSuccess();
      waitUntilAsserted(
          () ->
              assertThat(redis.lindex("sale:{" + sale.id() + "}:queue", -1)).contains(" paused "));
      sale.sendAction("resume").requireSuccess();
    }

    waitUntilAsserted(
        () ->
            assertThat(Instant.parse(ann.getQueueStatus(sale).getField("expiresAt")))
                .isAfter(expiry));
  }

  @Test
  void acceptsARetryWithoutAPass() throws Exception {
    SaleClient sale =
        createScheduledSale(1, OperatorClient.buildQueueSettings(100, 3600)).startNow();
    Map<String, Object> orderRequest = ShopperClient.buildOrderRequest(sale.getFirstSku(), 1);
    String orderId =
        ann.withPass(awaitPass(ann, sale))
            .placeOrder(sale, "key", orderRequest)
            .requireSuccess()
            .getField("id");
    assertThat(ann.placeOrder(sale, "key", orderRequest).requireSuccess().getField("id"))
        .isEqualTo(orderId);
  }

  @Test
  void reportsSoldOutAndKeepsPositionsWhenStockReturns() throws Exception {
    SaleClient sale = createScheduledSale(1, OperatorClient.buildQueueSettings(1, 3600)).startNow();
    ShopperClient passHolder = ann.withPass(awaitPass(ann, sale));
    bob.joinQueue(sale).requireSuccess();
    try (SaleEventStreamClient events =
        new SaleEventStreamClient(operator.createAnonymousClient(), sale)) {
      events.awaitEvent(event -> event.at("/queue/joined").asInt() == 2);

      String orderId = passHolder.buyOneUnit(sale);

      assertThat(bob.getQueueStatus(sale).requireSuccess().text()).contains("closed", "sold-out");
      events.awaitEvent(event -> event.path("soldOut").asBoolean());
      ann.cancelOrder(orderId).requireSuccess();
      assertThat(bob.getQueueStatus(sale).requireSuccess().getField("place")).isEqualTo("2");
    }
    sale.settle();
    assertThat(bob.getQueueStatus(sale).requireSuccess().text()).contains("closed", "ended");
  }

  @Test
  void rejectsAJoinWithoutAQueueAndAnInvalidRate() throws Exception {
    assertThat(ann.joinQueue(openSale(1, 1)).getOutcome()).isEqualTo("409 conflict");
    Map<String, Object> saleRequest =
        OperatorClient.buildSaleRequest(
            List.of(operator.createItem(1, 1)), OperatorClient.buildQueueSettings(0, 60));
    assertThat(admin.send("POST /api/admin/sales", saleRequest).getField("field"))
        .isEqualTo("queue.perSecond");
  }

  @Test
  void runsTheWaitingRoomBenchmark() throws Exception {
    List<String> lines = new ArrayList<>();
    WaitingRoomScenario.run(stack, 200, 20, lines::add);
    assertThat(lines.getLast()).startsWith("Sold out: all 20 streams had the event");
  }

  private static Map<String, Object> buildHeadStartSettings(long headStartSeconds) {
    Map<String, Object> overrides = new HashMap<>(OperatorClient.buildQueueSettings(100, 3600));
    overrides.put("queue", Map.of("passSeconds", 3600, "headStartSeconds", headStartSeconds));
    return overrides;
  }

  private SaleClient createScheduledSale(long unitCount, Map<String, Object> overrides)
      throws InterruptedException {
    return createSale(List.of(operator.createItem(unitCount, 1)), overrides)
        .awaitState("scheduled");
  }

  private static String awaitPass(ShopperClient shopper, SaleClient sale) {
    List<String> passes = new ArrayList<>();
    waitUntilAsserted(
        () -> {
          passes.add(shopper.joinQueue(sale).requireSuccess().getField("pass"));
          assertThat(passes.getLast()).isNotEmpty();
        });
    return passes.getLast();
  }
}
