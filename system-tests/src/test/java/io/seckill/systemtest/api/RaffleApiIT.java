package io.seckill.systemtest.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.harness.ApiResponse;
import io.seckill.harness.OperatorClient;
import io.seckill.harness.ProcessResult;
import io.seckill.harness.SaleClient;
import io.seckill.harness.ShopperClient;
import io.seckill.launcher.LauncherException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class RaffleApiIT extends AbstractSharedStackTest {
  private static final int ENTRY_COUNT = 8;

  @Test
  void drawsHoldsPromotesTheRunnerUpAndPublishesAVerifiableDraw() throws Exception {
    List<ShopperClient> shoppers = operator.createShoppers(ENTRY_COUNT);
    SaleClient sale = createPausedRaffle(shoppers, 3);
    JsonNode commitment = getPublicSale(sale).getJson().path("raffle");
    String firstEntryNumber = getEntry(shoppers.getFirst(), sale).getField("entry");
    assertThat(enterRaffle(shoppers.getFirst(), sale).getField("entry"))
        .isNotEmpty()
        .isEqualTo(firstEntryNumber);
    assertThat(getDraw(sale).getOutcome()).isEqualTo("409 conflict");
    String responsesBeforeDraw =
        getPublicSale(sale).text()
            + admin.send("GET " + sale.getAdminPath()).requireSuccess().text()
            + admin.send("GET " + sale.getAdminPath() + "/history").requireSuccess().text();
    sale.sendAction("resume").requireSuccess();

    waitUntilAsserted(() -> assertThat(getDraw(sale).status()).isEqualTo(200));

    assertThat(responsesBeforeDraw).doesNotContain(getDraw(sale).getField("seed"));
    assertThat(getDraw(sale).text()).doesNotContain("shopper");
    assertThat(enterRaffle(ann, sale).getOutcome()).isEqualTo("409 entries-closed");
    List<ShopperClient> winners = filterByEntryField(shoppers, sale, "state", "won");
    assertThat(winners).hasSize(2);
    String orderId = getEntry(winners.getFirst(), sale).getField("orderId");
    assertThat(winners.getFirst().getOrderState(orderId)).isEqualTo("held");
    waitUntilAsserted(
        () -> assertThat(winners.getFirst().api().send("GET /api/feed").text()).contains(orderId));
    ShopperClient runnerUp = filterByEntryField(shoppers, sale, "position", "1").getFirst();
    String entryNumber = getEntry(runnerUp, sale).getField("entry");

    winners.getFirst().cancelOrder(orderId).requireSuccess();

    waitUntilAsserted(
        () -> assertThat(getEntry(runnerUp, sale).getField("state")).isEqualTo("won"));
    waitUntilAsserted(() -> assertThat(getDraw(sale).text()).contains("called"));
    assertThat(getEntry(winners.getFirst(), sale).getField("state")).isEqualTo("lapsed");
    assertThat(getEntry(runnerUp, sale).getField("entry")).isEqualTo(entryNumber);
    assertThat(verifyDraw(sale, commitment.path("seedHash").asText(), entryNumber).requireSuccess())
        .contains("of 8 entries, 2 won and 1 had a later turn", "has rank 3: called");
    ProcessResult mismatch = verifyDraw(sale, "0".repeat(64), entryNumber);
    assertThat(mismatch.exitStatus()).isNotZero();
    assertThat(mismatch.stderr()).contains("the seed's hash is now");

    sale.sendAction("cancel").requireSuccess();
    sale.awaitState("settled");
    assertThat(getDraw(sale).requireSuccess().getJson().path("items")).hasSize(ENTRY_COUNT);
  }

  @Test
  void drawsOnAnEarlyEndAndReportsResultsAfterSettlement() throws Exception {
    SaleClient sale = openSale(1, 1, Map.of("admission", "raffle"));
    List<ShopperClient> entrants = List.of(ann, bob);
    List<String> entryNumbers =
        entrants.stream()
            .map(element -> enterRaffle(element, sale).requireSuccess().getField("entry"))
            .toList();
    assertThat(ann.placeOrder(sale, 1).getOutcome()).isEqualTo("403 not-admitted");

    sale.settle();

    waitUntilAsserted(
        () -> {
          List<ApiResponse> results =
              entrants.stream().map(element -> getEntry(element, sale)).toList();
          assertThat(results)
              .extracting(element -> element.getField("state"))
              .containsExactlyInAnyOrder("won", "closed");
          assertThat(results)
              .extracting(element -> element.getField("entry"))
              .isEqualTo(entryNumbers);
        });
    String shopperPath = "/api/admin/shoppers/" + ann.id();
    assertThat(
            admin
                .send("GET " + shopperPath)
                .requireSuccess()
                .getJson()
                .path("raffleEntries")
                .has(sale.id()))
        .isTrue();
    admin.send("DELETE " + shopperPath).requireSuccess();
    assertThat(getEntry(ann, sale).getField("entry")).isEmpty();
  }

  @Test
  void sellsTheUnitsThatRemainAfterTheDraw() throws Exception {
    SaleClient sale = createPausedRaffle(List.of(ann), 2);
    sale.sendAction("resume").requireSuccess();
    waitUntilAsserted(() -> assertThat(getEntry(ann, sale).getField("state")).isEqualTo("won"));

    String orderId = bob.buyOneUnit(sale);
    ShopperClient carol = operator.createShopper();
    assertThat(
            carol
                .api()
                .send(
                    "POST /api/sales/" + sale.id() + "/waitlist",
                    ShopperClient.buildOrderRequest(sale.getFirstSku(), 1))
                .getField("position"))
        .isEqualTo("1");
    bob.cancelOrder(orderId).requireSuccess();

    waitUntilAsserted(
        () -> assertThat(carol.api().send("GET /api/orders").text()).contains(sale.id()));
    waitUntilAsserted(() -> assertThat(getEntry(bob, sale).getField("state")).isEqualTo("none"));
    waitUntilAsserted(() -> assertThat(getDraw(sale).status()).isEqualTo(200));
    assertThat(
            verifyDraw(
                    sale, getDraw(sale).getField("seedHash"), getEntry(ann, sale).getField("entry"))
                .requireSuccess())
        .contains("1 won and 0 had a later turn");
  }

  @Test
  void requiresTheDrawTimeToBeInTheFuture() {
    Instant now = Instant.now();
    Map<String, Object> saleRequest =
        OperatorClient.buildSaleRequest(
            List.of(operator.createItem(1, 1)),
            Map.of(
                "admission",
                "raffle",
                "startsAt",
                now.minusSeconds(6000).toString(),
                "endsAt",
                now.plusSeconds(600).toString(),
                "raffle",
                Map.of("drawAt", now.minusSeconds(60).toString())));
    assertThat(admin.send("POST /api/admin/sales", saleRequest).getField("field"))
        .isEqualTo("raffle.drawAt");

    saleRequest.remove("raffle");
    String drawAt =
        admin
            .send("POST /api/admin/sales", saleRequest)
            .requireSuccess()
            .getJson()
            .at("/raffle/drawAt")
            .asText();
    assertThat(Instant.parse(drawAt)).isAfter(now.plusSeconds(299));
  }

  /**
   * Creates a raffle, enters {@code shoppers} and pauses it, which defers the draw. Retries with a
   * longer window if {@code entryWindowSeconds} elapse first.
   */
  private SaleClient createPausedRaffle(List<ShopperClient> shoppers, int entryWindowSeconds)
      throws InterruptedException {
    List<Map<String, Object>> items = List.of(operator.createItem(2, 1));
    Map<String, String> raffle =
        Map.of("drawAt", Instant.now().plusSeconds(entryWindowSeconds).toString());
    SaleClient sale;
    try {
      sale =
          createSale(items, Map.of("admission", "raffle", "payment", "webhook", "raffle", raffle));
    } catch (LauncherException rejection) {
      assertThat(rejection).hasMessageContaining("raffle.drawAt");
      assertThat(entryWindowSeconds).isLessThan(60);
      return createPausedRaffle(shoppers, 3 * entryWindowSeconds);
    }
    sale.awaitState("open");
    List<ApiResponse> entries =
        sendConcurrently(shoppers.size(), i -> enterRaffle(shoppers.get(i), sale));
    sale.sendAction("pause").requireSuccess();
    if (!getPublicSale(sale).getJson().at("/raffle/stage").asText().equals("entering")
        && entryWindowSeconds < 60) {
      return createPausedRaffle(shoppers, 3 * entryWindowSeconds);
    }
    assertThat(countOutcomes(entries)).containsOnlyKeys("202");
    return sale;
  }

  private ProcessResult verifyDraw(SaleClient sale, String seedHash, String entryNumber)
      throws Exception {
    return ProcessResult.runLauncher(
        "verify-draw",
        sale.id(),
        "--url",
        stack.getUrl(),
        "--seed-hash",
        seedHash,
        "--entry",
        entryNumber);
  }

  private ApiResponse getPublicSale(SaleClient sale) {
    return operator.createAnonymousClient().send("GET /api/sales/" + sale.id()).requireSuccess();
  }

  private ApiResponse getDraw(SaleClient sale) {
    return operator.createAnonymousClient().send("GET /api/sales/" + sale.id() + "/draw");
  }

  private static List<ShopperClient> filterByEntryField(
      List<ShopperClient> shoppers, SaleClient sale, String field, String value) {
    return shoppers.stream()
        .filter(element -> getEntry(element, sale).getField(field).equals(value))
        .toList();
  }

  private static ApiResponse enterRaffle(ShopperClient shopper, SaleClient sale) {
    return shopper
        .api()
        .send(
            "POST /api/sales/" + sale.id() + "/raffle",
            ShopperClient.buildOrderRequest(sale.getFirstSku(), 1));
  }

  private static ApiResponse getEntry(ShopperClient shopper, SaleClient sale) {
    return shopper.api().send("GET /api/sales/" + sale.id() + "/raffle").requireSuccess();
  }
}
