package io.seckill.systemtest.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.harness.OperatorClient;
import io.seckill.harness.SaleClient;
import io.seckill.harness.ShopperClient;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

final class EngagementApiIT extends AbstractSharedStackTest {
  @Test
  void countsALikeOncePerShopperAndRemovesIt() throws Exception {
    SaleClient sale = openSale(1, 1);
    ShopperClient carol = operator.createShopper();
    List.of(ann, ann, bob, carol).forEach(shopper -> likeFirstItem(shopper, sale));
    carol.api().send("DELETE /api/likes/" + sale.getFirstSku()).requireSuccess();

    assertThat(getInterest(sale).at("/items/0/likes").asLong()).isEqualTo(2);
    assertThat(ann.api().send("GET /api/likes").text()).contains(sale.getFirstSku());
    assertThat(carol.api().send("GET /api/likes").requireSuccess().getJson().path("items"))
        .isEmpty();
    assertThat(ann.api().send("PUT /api/likes/OTHER?sale=" + sale.id()).status()).isEqualTo(404);
  }

  @Test
  void enforcesTheFollowLimitUnderConcurrentRequests() {
    assertThat(
            countOutcomes(
                sendConcurrently(210, i -> ann.api().send("PUT /api/follows?brand=Brand" + i))))
        .isEqualTo(Map.of("204", 200L, "409 conflict", 10L));
    assertThat(ann.api().send("GET /api/follows").getJson().path("items")).hasSize(200);
  }

  @Test
  void notifiesOnlyShoppersWhoFollowTheBrandOrLikeTheItem() throws Exception {
    String brand = OperatorClient.createUniqueId("Åsa & Co/");
    String followsPath = " /api/follows?brand=" + URLEncoder.encode(brand, UTF_8);
    ShopperClient carol = operator.createShopper();
    List.of(carol, ann)
        .forEach(shopper -> shopper.api().send("PUT" + followsPath).requireSuccess());
    carol.api().send("DELETE" + followsPath).requireSuccess();
    admin
        .send("GET /api/admin/shoppers/" + carol.id())
        .requireSuccess(); // Blocks until Postgres has the unfollow.
    Map<String, Object> item = operator.createItem(1, 1);
    admin
        .send(
            "PUT /api/admin/products/" + item.get("sku"),
            Map.of("name", "Hat", "brand", brand, "listPrice", 14_900, "currency", "EUR"))
        .requireSuccess();

    SaleClient sale =
        createSale(List.of(item), Map.of("startsAt", Instant.now().plusSeconds(1800).toString()))
            .awaitState("scheduled");
    likeFirstItem(bob, sale);

    assertThat(awaitFeedEntry(ann, "announced", sale).path("brand").asText()).isEqualTo(brand);
    assertThat(awaitFeedEntry(bob, "opens-soon", sale).path("sku").asText())
        .isEqualTo(sale.getFirstSku());
    assertThat(getFeed(carol)).isEmpty();
  }

  @Test
  void addsAWaitlistPromotionToTheFeed() throws Exception {
    SaleClient sale = openSale(1, 1, LONG_HOLDS);
    String firstOrderId = ann.buyOneUnit(sale);
    bob.api()
        .withHeader("Idempotency-Key", "wait")
        .send(
            "POST /api/sales/" + sale.id() + "/waitlist",
            ShopperClient.buildOrderRequest(sale.getFirstSku(), 1))
        .requireSuccess();
    ann.cancelOrder(firstOrderId).requireSuccess();

    assertThat(bob.getOrderState(awaitFeedEntry(bob, "turn", sale).path("order").asText()))
        .isEqualTo("held");
    assertThat(getFeed(ann)).isEmpty();
  }

  @Test
  void ranksBestSellersByUnitsSoldMinusCancellations() throws Exception {
    // The "today" ranking resets at midnight UTC, which must not fall within this test.
    await()
        .pollDelay(Duration.ZERO)
        .atMost(Duration.ofMinutes(3))
        .until(() -> LocalTime.now(ZoneOffset.UTC).isBefore(LocalTime.of(23, 58)));
    SaleClient smallSale = openSale(900_000, 900_000);
    SaleClient largeSale = openSale(900_000, 900_000);
    ann.placeOrder(smallSale, 600_000).requireSuccess();
    ann.placeOrder(largeSale, 500_000).requireSuccess();
    String cancelledOrderId = bob.placeOrder(largeSale, 300_000).requireSuccess().getField("id");
    waitUntilAsserted(
        () ->
            assertThat(getBestSellers("today", smallSale, largeSale))
                .containsExactly(
                    largeSale.getFirstSku() + " 800000", smallSale.getFirstSku() + " 600000"));

    bob.cancelOrder(cancelledOrderId).requireSuccess();

    waitUntilAsserted(
        () ->
            assertThat(getBestSellers("week", smallSale, largeSale))
                .containsExactly(
                    smallSale.getFirstSku() + " 600000", largeSale.getFirstSku() + " 500000"));
    assertThat(operator.createAnonymousClient().send("GET /api/best-sellers?period=year").status())
        .isEqualTo(422);
  }

  @Test
  void countsViewsAndUniqueVisitors() throws Exception {
    SaleClient sale = openSale(1, 1);
    String route = "POST /api/sales/" + sale.id() + "/views";
    for (int i = 0; i < 150; i++) {
      operator
          .createAnonymousClient()
          .send(route, Map.of("visitor", "visitor-" + i % 100))
          .requireSuccess();
    }
    operator
        .createAnonymousClient()
        .send(route, Map.of("visitor", "visitor-1", "sku", sale.getFirstSku()))
        .requireSuccess();
    assertThat(
            operator
                .createAnonymousClient()
                .send(route, Map.of("visitor", "v", "sku", "OTHER"))
                .status())
        .isEqualTo(404);

    waitUntilAsserted(() -> assertThat(getInterest(sale).at("/items/0/views").asLong()).isOne());
    sale.settle();
    assertThat(getInterest(sale).path("views").asLong()).isEqualTo(150);
    assertThat(getInterest(sale).path("visitors").asLong()).isCloseTo(100, withinPercentage(3));
  }

  @Test
  void combinesAudiencesWithSetOperations() throws Exception {
    SaleClient firstSale = openSale(5, 1);
    SaleClient secondSale = openSale(5, 1);
    ShopperClient carol =
        operator.signIn(List.of("=" + OperatorClient.createUniqueId("cy"))).getFirst();
    List.of(ann, bob, carol).forEach(shopper -> likeFirstItem(shopper, firstSale));
    ann.buyOneUnit(firstSale);
    ann.buyOneUnit(secondSale);
    bob.buyOneUnit(secondSale);
    bob.cancelOrder(bob.buyOneUnit(firstSale)).requireSuccess();

    assertThat(
            exportAudience(
                "all=liked:" + firstSale.getFirstSku() + "&none=bought:" + firstSale.getFirstSku()))
        .containsExactlyInAnyOrder(bob.id(), "'" + carol.id());
    assertThat(
            exportAudience("all=bought-in:" + firstSale.id() + "&all=bought-in:" + secondSale.id()))
        .containsExactly(ann.id());
    assertThat(
            exportAudience(
                "all=liked-in:"
                    + firstSale.id()
                    + "&any=bought-in:"
                    + firstSale.id()
                    + "&any=bought-in:"
                    + secondSale.id()))
        .containsExactlyInAnyOrder(ann.id(), bob.id());
    assertThat(admin.send("GET /api/admin/audience.csv?all=liked:A&non=bought:A").status())
        .isEqualTo(422);
    assertThat(
            admin.send("GET /api/admin/audience.csv?all=liked:A&none=bought-in:no-such").status())
        .isEqualTo(404);
    assertThat(ann.api().send("GET /api/admin/audience.csv?all=liked:A").status()).isEqualTo(401);
  }

  private static void likeFirstItem(ShopperClient shopper, SaleClient sale) {
    shopper
        .api()
        .send("PUT /api/likes/" + sale.getFirstSku() + "?sale=" + sale.id())
        .requireSuccess();
  }

  private JsonNode getInterest(SaleClient sale) {
    return operator
        .createAnonymousClient()
        .send("GET /api/sales/" + sale.id() + "/interest")
        .requireSuccess()
        .getJson();
  }

  private static JsonNode getFeed(ShopperClient shopper) {
    return shopper.api().send("GET /api/feed").requireSuccess().getJson().path("items");
  }

  private static JsonNode awaitFeedEntry(ShopperClient shopper, String type, SaleClient sale) {
    waitUntilAsserted(() -> assertThat(getFeed(shopper)).hasSize(1));
    JsonNode entry = getFeed(shopper).get(0);
    assertThat(List.of(entry.path("type").asText(), entry.path("sale").asText()))
        .containsExactly(type, sale.id());
    return entry;
  }

  private List<String> getBestSellers(String period, SaleClient firstSale, SaleClient secondSale) {
    return operator
        .createAnonymousClient()
        .send("GET /api/best-sellers?period=" + period)
        .requireSuccess()
        .getJson()
        .path("items")
        .valueStream()
        .filter(
            item -> Set.of(firstSale.id(), secondSale.id()).contains(item.path("sale").asText()))
        .map(item -> item.path("sku").asText() + " " + item.path("units").asLong())
        .toList();
  }

  private List<String> exportAudience(String query) {
    return admin
        .send("GET /api/admin/audience.csv?" + query)
        .requireSuccess()
        .text()
        .lines()
        .skip(1)
        .map(row -> row.split(",", 2)[0].replace("\"", ""))
        .toList();
  }
}
