package io.seckill.systemtest.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.harness.ApiResponse;
import io.seckill.harness.SaleClient;
import io.seckill.harness.SaleClient.StockCounts;
import io.seckill.harness.ShopperClient;
import java.net.URI;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

final class OrderApiIT extends AbstractSharedStackTest {
  @Test
  void makesAnOrderReadableImmediatelyAndPersistsIt() throws Exception {
    SaleClient sale = openSale(5, 2);
    ApiResponse order = ann.placeOrder(sale, 2);

    assertThat(order.getOutcome()).isEqualTo("201");
    assertThat(order.getField("state")).isEqualTo("confirmed");
    assertThat(order.getField("total")).isEqualTo("19800");
    assertThat(ann.getOrder(order.getField("id")).getJson()).isEqualTo(order.getJson());
    assertThat(ann.api().send("GET /api/orders").getJson().path("items"))
        .containsExactly(order.getJson());
    assertThat(sale.exportRows())
        .singleElement()
        .satisfies(
            row ->
                assertThat(row.toMap())
                    .containsAllEntriesOf(
                        Map.of(
                            "order_id",
                            order.getField("id"),
                            "shopper",
                            ann.id(),
                            "sku",
                            sale.getFirstSku(),
                            "quantity",
                            "2",
                            "unit_price",
                            "99.00",
                            "currency",
                            "EUR",
                            "state",
                            "confirmed")));
  }

  @Test
  void sellsExactlyTenUnitsToTwoHundredConcurrentShoppers() throws Exception {
    SaleClient sale = openSale(10, 1);
    List<ShopperClient> shoppers = operator.createShoppers(200);

    assertThat(
            countOutcomes(
                sendConcurrently(shoppers.size(), i -> shoppers.get(i).placeOrder(sale, 1))))
        .isEqualTo(Map.of("201", 10L, "409 sold-out", 190L));
    assertThat(sale.exportRows()).hasSize(10);
  }

  @Test
  void createsOneOrderForConcurrentRequestsWithOneKey() throws Exception {
    SaleClient sale = openSale(100, 1);
    List<ApiResponse> responses =
        sendConcurrently(
            50,
            i ->
                ann.placeOrder(
                    sale, "same", ShopperClient.buildOrderRequest(sale.getFirstSku(), 1)));

    assertThat(
            responses.stream().map(response -> response.requireSuccess().getField("id")).distinct())
        .hasSize(1);
    assertThat(sale.getStockCounts()).isEqualTo(new StockCounts(99, 0, 1));
  }

  @Test
  void enforcesTheLimitForConcurrentRequestsWithDifferentKeys() throws Exception {
    SaleClient sale = openSale(100, 1);

    assertThat(countOutcomes(sendConcurrently(50, i -> ann.placeOrder(sale, 1))))
        .isEqualTo(Map.of("201", 1L, "409 limit-reached", 49L));
    assertThat(sale.getStockCounts()).isEqualTo(new StockCounts(99, 0, 1));
  }

  @Test
  void returnsTheSameOrderOnRetryWhenSoldOutEndedAndSettled() throws Exception {
    SaleClient sale = openSale(1, 1);
    Supplier<String> placeWithSameKey =
        () ->
            ann.placeOrder(sale, "k", ShopperClient.buildOrderRequest(sale.getFirstSku(), 1))
                .requireSuccess()
                .getField("id");
    String orderId = placeWithSameKey.get();

    assertThat(bob.placeOrder(sale, 1).getOutcome()).isEqualTo("409 sold-out");
    assertThat(placeWithSameKey.get()).isEqualTo(orderId);
    sale.sendAction("end").requireSuccess();
    assertThat(placeWithSameKey.get()).isEqualTo(orderId);
    sale.settle();
    assertThat(placeWithSameKey.get()).isEqualTo(orderId);
    assertThat(ann.getOrderState(orderId)).isEqualTo("confirmed");
    assertThat(bob.placeOrder(sale, 1).getOutcome()).isEqualTo("409 ended");
  }

  @Test
  void scopesAnIdempotencyKeyToOneShopperAndOneBody() throws Exception {
    SaleClient sale = openSale(5, 3);
    String orderId =
        ann.placeOrder(sale, "k", ShopperClient.buildOrderRequest(sale.getFirstSku(), 1))
            .requireSuccess()
            .getField("id");

    assertThat(
            ann.placeOrder(sale, "\"k\"", ShopperClient.buildOrderRequest(sale.getFirstSku(), 1))
                .getField("id"))
        .isEqualTo(orderId);
    assertThat(
            ann.placeOrder(sale, "k", ShopperClient.buildOrderRequest(sale.getFirstSku(), 2))
                .getOutcome())
        .isEqualTo("422 idempotency-key-reused");
    assertThat(
            bob.placeOrder(sale, "k", ShopperClient.buildOrderRequest(sale.getFirstSku(), 1))
                .requireSuccess()
                .getField("id"))
        .isNotEqualTo(orderId);
  }

  @Test
  void allocatesAllLinesOfAnOrderOrNone() throws Exception {
    SaleClient sale =
        createSale(List.of(operator.createItem(5, 5), operator.createItem(1, 5)), Map.of())
            .awaitState("open");
    IntFunction<Object> buildRequest =
        secondQuantity ->
            Map.of(
                "lines",
                List.of(
                    Map.of("sku", sale.getFirstSku(), "quantity", 1),
                    Map.of("sku", sale.skus().get(1), "quantity", secondQuantity)));

    assertThat(ann.placeOrder(sale, "a", buildRequest.apply(2)).getOutcome())
        .isEqualTo("409 not-enough");
    assertThat(sale.getStockCounts()).isEqualTo(new StockCounts(5, 0, 0));
    assertThat(ann.placeOrder(sale, "a", buildRequest.apply(1)).getOutcome()).isEqualTo("201");
    assertThat(sale.exportRows()).hasSize(2);
  }

  @Test
  void releasesTheUnitAndTheQuotaOfACancelledOrder() throws Exception {
    SaleClient sale = openSale(1, 1);
    String orderId = ann.buyOneUnit(sale);
    assertThat(bob.placeOrder(sale, 1).getOutcome()).isEqualTo("409 sold-out");

    assertThat(ann.cancelOrder(orderId).getField("state")).isEqualTo("cancelled");
    assertThat(ann.cancelOrder(orderId).getOutcome()).isEqualTo("200");
    waitUntilAsserted(
        () ->
            assertThat(
                    bob.placeOrder(
                            sale, "b", ShopperClient.buildOrderRequest(sale.getFirstSku(), 1))
                        .getOutcome())
                .isEqualTo("201"));
    assertThat(ann.placeOrder(sale, 1).getOutcome()).isEqualTo("409 sold-out");
  }

  @Test
  void returnsNotFoundForAnotherShoppersOrder() throws Exception {
    SaleClient sale = openSale(1, 1);
    String orderId = ann.buyOneUnit(sale);

    assertThat(List.of(bob.getOrder(orderId), bob.cancelOrder(orderId)))
        .extracting(ApiResponse::status)
        .containsOnly(404);
    sale.settle();
    assertThat(List.of(bob.getOrder(orderId), bob.cancelOrder(orderId)))
        .extracting(ApiResponse::status)
        .containsOnly(404);
  }

  @Test
  void keepsAnOrdersAddressAfterTheAddressIsDeleted() throws Exception {
    SaleClient sale = openSale(5, 5, Map.of("ships", true));
    Map<String, Object> orderRequest = buildShippedOrderRequest(ann, sale);

    assertThat(ann.placeOrder(sale, 1).getOutcome()).isEqualTo("422 invalid");
    assertThat(bob.placeOrder(sale, "k", orderRequest).getOutcome()).isEqualTo("422 invalid");
    String orderId = ann.placeOrder(sale, "k", orderRequest).requireSuccess().getField("id");
    ann.api().send("DELETE /api/addresses/" + orderRequest.get("addressId")).requireSuccess();
    assertThat(ann.api().send("GET /api/addresses").requireSuccess().getJson().path("items"))
        .isEmpty();
    assertThat(ann.placeOrder(sale, "k", orderRequest).getJson().at("/address/city").asText())
        .isEqualTo("Köln");
    sale.settle();
    assertThat(ann.getOrder(orderId).getJson().at("/address/line1").asText())
        .isEqualTo("Größenweg 7");
  }

  @Test
  void preservesTheStartInstantOfAnyUtcOffset() throws Exception {
    Instant startsAt =
        Instant.now()
            .plusSeconds(1800)
            .truncatedTo(java.time.temporal.ChronoUnit.MINUTES)
            .plusSeconds(1);
    SaleClient sale =
        createSale(
                List.of(operator.createItem(1, 1)),
                Map.of("startsAt", startsAt.atOffset(ZoneOffset.ofHours(-9)).toString()))
            .awaitState("scheduled");

    assertThat(
            OffsetDateTime.parse(
                    operator
                        .createAnonymousClient()
                        .send("GET /api/sales/" + sale.id())
                        .getField("startsAt"))
                .toInstant())
        .isEqualTo(startsAt);
    assertThat(ann.placeOrder(sale, 1).getOutcome()).isEqualTo("409 not-started");
  }

  @Test
  void opensEndsAndSettlesOnScheduleAndReturnsUnsoldStock() throws Exception {
    SaleClient sale =
        createSale(
                List.of(operator.createItem(5, 2)),
                Map.of("startsAt", Instant.now().plusSeconds(2).toString()))
            .awaitState("open");
    assertThat(operator.getStock(sale.getFirstSku())).isZero();
    ann.placeOrder(sale, 2).requireSuccess();
    waitUntilAsserted(
        () ->
            assertThat(
                    admin
                        .send(
                            "PATCH " + sale.getAdminPath(),
                            Map.of("endsAt", Instant.now().plusSeconds(1).toString()))
                        .getOutcome())
                .isEqualTo("200"));

    sale.awaitState("settled");
    assertThat(operator.getStock(sale.getFirstSku())).isEqualTo(3);
    assertThat(sale.getStockCounts()).isEqualTo(new StockCounts(3, 0, 2));
  }

  @Test
  void storesASaleUnderItsDocumentedKeysUntilItSettles() throws Exception {
    SaleClient sale = openSale(5, 2);
    ann.placeOrder(sale, "k", buildShippedOrderRequest(ann, sale)).requireSuccess();
    String keyPrefix = "sale:{" + sale.id() + "}:";

    try (Jedis redis = new Jedis(URI.create(stack.readStatus().path("redis").asText()))) {
      assertThat(redis.lrange(keyPrefix + "products", 0, -1)).containsExactly(sale.getFirstSku());
      assertThat(redis.type(keyPrefix + "product:" + sale.getFirstSku())).isEqualTo("hash");
      assertThat(redis.ttl(keyPrefix + "product:" + sale.getFirstSku())).isPositive();
      assertThat(redis.zscore(keyPrefix + "stock", sale.getFirstSku())).isEqualTo(4);
      assertThat(redis.scard(keyPrefix + "orders:" + ann.id())).isOne();
      assertThat(redis.scard("shopper:{" + ann.id() + "}:addresses")).isOne();
      sale.settle();
      waitUntilAsserted(() -> assertThat(redis.keys(keyPrefix + "*")).isEmpty());
    }
  }
}
