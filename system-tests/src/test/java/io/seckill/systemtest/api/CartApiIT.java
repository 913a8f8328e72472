package io.seckill.systemtest.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.harness.ApiResponse;
import io.seckill.harness.OperatorClient;
import io.seckill.harness.SaleClient;
import io.seckill.harness.ShopperClient;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

final class CartApiIT extends AbstractSharedStackTest {
  @Test
  void ordersACartThatWasFilledBeforeTheStart() throws Exception {
    Map<String, Object> saleRequest =
        OperatorClient.buildSaleRequest(
            List.of(
                operator.createItem(5, 2), operator.createItem(5, 2), operator.createItem(5, 2)),
            Map.of("startsAt", Instant.now().plusSeconds(600).toString(), "ships", true));
    SaleClient sale = operator.createSale(saleRequest).awaitState("scheduled");
    List<String> skus = sale.skus();
    skus.forEach(sku -> putCartLine(ann, sale, sku, 1).requireSuccess());
    putCartLine(ann, sale, skus.get(0), 2).requireSuccess();
    ApiResponse cart =
        ann.api().send("DELETE " + getCartPath(sale) + "/" + skus.get(2)).requireSuccess();
    assertThat(parseQuantities(cart)).isEqualTo(Map.of(skus.get(0), 2L, skus.get(1), 1L));
    assertThat(parseQuantities(bob.api().send("GET " + getCartPath(sale)))).isEmpty();
    Map<String, String> body =
        Map.of(
            "addressId",
            ann.api().send("POST /api/addresses", ADDRESS).requireSuccess().getField("id"));
    assertThat(orderCart(ann, sale, "go", body).getOutcome()).isEqualTo("409 not-started");

    saleRequest.put("startsAt", Instant.now().toString());
    admin.send("PUT " + sale.getAdminPath(), saleRequest).requireSuccess();
    sale.awaitState("open");
    ApiResponse order = orderCart(ann, sale, "go", body);

    assertThat(order.status()).isEqualTo(201);
    assertThat(parseQuantities(order)).isEqualTo(parseQuantities(cart));
    assertThat(parseQuantities(ann.api().send("GET " + getCartPath(sale)))).isEmpty();
  }

  @Test
  void returnsTheSameOrderOnRetryAndKeepsNewCartLines() throws Exception {
    SaleClient sale = openSale(3, 3);
    putCartLine(ann, sale, sale.getFirstSku(), 1).requireSuccess();

    List<ApiResponse> responses = sendConcurrently(20, i -> orderCart(ann, sale, "go", ""));
    String orderId = responses.getFirst().requireSuccess().getField("id");
    assertThat(responses).extracting(response -> response.getField("id")).containsOnly(orderId);
    assertThat(orderCart(ann, sale, "again", "").getField("detail")).isEqualTo("cart is empty");

    putCartLine(ann, sale, sale.getFirstSku(), 1).requireSuccess();
    sale.settle();
    assertThat(orderCart(ann, sale, "go", "").getField("id")).isEqualTo(orderId);
    assertThat(parseQuantities(ann.api().send("GET " + getCartPath(sale))))
        .isEqualTo(Map.of(sale.getFirstSku(), 1L));
    assertThat(sale.getStockCounts().sold()).isOne();
  }

  @Test
  void ordersOnlyTheRequestedLinesAndKeepsTheOthers() throws Exception {
    SaleClient sale =
        createSale(List.of(operator.createItem(5, 2), operator.createItem(5, 2)), Map.of())
            .awaitState("open");
    String omittedSku = sale.skus().getLast();
    putCartLine(ann, sale, sale.getFirstSku(), 1).requireSuccess();
    putCartLine(ann, sale, omittedSku, 2).requireSuccess();

    ApiResponse order =
        orderCart(ann, sale, "go", ShopperClient.buildOrderRequest(sale.getFirstSku(), 1));

    assertThat(parseQuantities(order)).isEqualTo(Map.of(sale.getFirstSku(), 1L));
    assertThat(parseQuantities(ann.api().send("GET " + getCartPath(sale))))
        .isEqualTo(Map.of(omittedSku, 2L));
    assertThat(
            orderCart(ann, sale, "go", ShopperClient.buildOrderRequest(sale.getFirstSku(), 1))
                .getField("id"))
        .isEqualTo(order.getField("id"));
    assertThat(
            orderCart(ann, sale, "go", ShopperClient.buildOrderRequest(omittedSku, 2)).getOutcome())
        .isEqualTo("422 idempotency-key-reused");
    assertThat(orderCart(ann, sale, "none", Map.of("lines", List.of())).getOutcome())
        .isEqualTo("422 invalid");
  }

  @Test
  void ordersACartOnceForConcurrentRequestsWithDifferentKeys() throws Exception {
    SaleClient sale = openSale(20, 20);
    putCartLine(ann, sale, sale.getFirstSku(), 1).requireSuccess();

    assertThat(sendConcurrently(20, i -> orderCart(ann, sale, "go-" + i, "")))
        .extracting(ApiResponse::getOutcome)
        .containsOnlyOnce("201")
        .isSubsetOf("201", "409 conflict", "422 invalid");

    putCartLine(ann, sale, sale.getFirstSku(), 1).requireSuccess();
    assertThat(orderCart(ann, sale, "bad", Map.of("addressId", "none")).status()).isEqualTo(422);
    assertThat(orderCart(ann, sale, "next", "").getOutcome()).isEqualTo("201");
  }

  @Test
  void keepsASoldOutCartAndAcceptsCartsWithOtherItems() throws Exception {
    SaleClient sale =
        createSale(List.of(operator.createItem(1, 1), operator.createItem(1, 1)), Map.of())
            .awaitState("open");
    ShopperClient carol = operator.createShopper();
    putCartLine(bob, sale, sale.getFirstSku(), 1).requireSuccess();
    putCartLine(carol, sale, sale.skus().getLast(), 1).requireSuccess();
    ann.buyOneUnit(sale);

    assertThat(orderCart(bob, sale, "go", "").getOutcome()).isEqualTo("409 sold-out");
    assertThat(orderCart(carol, sale, "go", "").getOutcome()).isEqualTo("201");
    assertThat(orderCart(bob, sale, "go", "").getOutcome()).isEqualTo("409 sold-out");
    assertThat(parseQuantities(bob.api().send("GET " + getCartPath(sale)))).hasSize(1);
  }

  @Test
  void enforcesAdmissionAndLimitsOnACart() throws Exception {
    SaleClient sale = openSale(5, 2, Map.of("admission", "queue"));

    assertThat(putCartLine(ann, sale, sale.getFirstSku(), 3).getOutcome())
        .isEqualTo("409 limit-reached");
    assertThat(putCartLine(ann, sale, sale.getFirstSku(), 0).getOutcome()).isEqualTo("422 invalid");
    assertThat(putCartLine(ann, sale, "OTHER", 1).getOutcome()).isEqualTo("404 not-found");
    putCartLine(ann, sale, sale.getFirstSku(), 2).requireSuccess();
    assertThat(orderCart(ann, sale, "go", "").getOutcome()).isEqualTo("403 not-admitted");
  }

  @Test
  void evictsLinesOfFinishedSalesFromAFullCart() throws Exception {
    SaleClient sale = openSale(1, 1);
    try (Jedis redis = new Jedis(URI.create(stack.readStatus().path("redis").asText()))) {
      for (int i = 0; i < 200; i++) {
        redis.hset("shopper:{" + ann.id() + "}:cart", "last-year SKU-" + i, "1");
        redis.hset("shopper:{" + bob.id() + "}:cart", sale.id() + " SKU-" + i, "1");
      }
    }

    assertThat(putCartLine(ann, sale, sale.getFirstSku(), 1).getOutcome()).isEqualTo("200");
    assertThat(putCartLine(bob, sale, sale.getFirstSku(), 1).getOutcome())
        .isEqualTo("409 conflict");
  }

  private static String getCartPath(SaleClient sale) {
    return "/api/sales/" + sale.id() + "/cart";
  }

  private static ApiResponse putCartLine(
      ShopperClient shopper, SaleClient sale, String sku, long quantity) {
    return shopper.api().send("PUT " + getCartPath(sale) + "/" + sku, Map.of("quantity", quantity));
  }

  private static ApiResponse orderCart(
      ShopperClient shopper, SaleClient sale, String idempotencyKey, Object body) {
    return shopper
        .api()
        .withHeader("Idempotency-Key", idempotencyKey)
        .send("POST " + getCartPath(sale) + "/order", body);
  }

  private static Map<String, Long> parseQuantities(ApiResponse response) {
    return response
        .requireSuccess()
        .getJson()
        .path("lines")
        .valueStream()
        .collect(
            Collectors.toMap(
                line -> line.path("sku").asText(), line -> line.path("quantity").asLong()));
  }
}
