package io.seckill.systemtest.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.harness.ApiResponse;
import io.seckill.harness.SaleClient;
import io.seckill.harness.SaleClient.StockCounts;
import io.seckill.harness.ShopperClient;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class WaitlistApiIT extends AbstractSharedStackTest {
  @Test
  void placesAnOrderOnJoinIfStockIsAvailable() throws Exception {
    ApiResponse joinResponse = joinWaitlist(ann, openSale(1, 1, LONG_HOLDS));

    assertThat(joinResponse.status()).isEqualTo(201);
    assertThat(joinResponse.getField("state")).isEqualTo("held");
  }

  @Test
  void promotesEntriesInFifoOrderToHolds() throws Exception {
    SaleClient sale = openSale(1, 1, LONG_HOLDS);
    String firstOrderId = ann.buyOneUnit(sale);
    ShopperClient carol = operator.createShopper();
    assertThat(List.of(joinWaitlist(bob, sale), joinWaitlist(carol, sale)))
        .extracting(ApiResponse::status)
        .containsOnly(202);

    ann.cancelOrder(firstOrderId).requireSuccess();
    assertThat(operator.createShopper().placeOrder(sale, 1).getOutcome()).isEqualTo("409 all-held");
    JsonNode promotedOrder = awaitPromotion(bob);
    assertThat(promotedOrder.path("state").asText()).isEqualTo("held");
    assertThat(promotedOrder.has("expiresAt")).isTrue();
    assertThat(listOrders(carol)).isEmpty();

    bob.cancelOrder(promotedOrder.path("id").asText()).requireSuccess();
    assertThat(awaitPromotion(carol).path("state").asText()).isEqualTo("held");
  }

  @Test
  void allocatesAddedStockToTheWaitlistFirst() throws Exception {
    SaleClient sale = openSale(1, 1, LONG_HOLDS);
    paymentProvider.payOrder(ann.buyOneUnit(sale));
    assertThat(joinWaitlist(bob, sale).status()).isEqualTo(202);
    operator.setStock(sale.getFirstSku(), 2);
    admin
        .send(
            "POST " + sale.getAdminPath() + "/items/" + sale.getFirstSku() + "/stock",
            Map.of("add", 2))
        .requireSuccess();

    awaitPromotion(bob);
    assertThat(sale.getStockCounts()).isEqualTo(new StockCounts(1, 1, 1));
  }

  @Test
  void doesNotPromoteAShopperWhoLeft() throws Exception {
    SaleClient sale = openSale(1, 1, LONG_HOLDS);
    String orderId = ann.buyOneUnit(sale);
    joinWaitlist(bob, sale).requireSuccess();
    assertThat(bob.api().send("GET " + getWaitlistPath(sale)).status()).isEqualTo(200);
    bob.api().send("DELETE " + getWaitlistPath(sale)).requireSuccess();
    ann.cancelOrder(orderId).requireSuccess();

    assertThat(ann.placeOrder(sale, 1).getOutcome()).isEqualTo("201");
    assertThat(listOrders(bob)).isEmpty();
  }

  @Test
  void doesNotPromoteAfterTheSaleEnds() throws Exception {
    SaleClient sale = openSale(1, 1, LONG_HOLDS);
    String orderId = ann.buyOneUnit(sale);
    joinWaitlist(bob, sale).requireSuccess();
    sale.sendAction("end").requireSuccess();
    ann.cancelOrder(orderId).requireSuccess();

    sale.awaitState("settled");
    assertThat(listOrders(bob)).isEmpty();
    assertThat(operator.getStock(sale.getFirstSku())).isOne();
  }

  private static ApiResponse joinWaitlist(ShopperClient shopper, SaleClient sale) {
    return shopper
        .api()
        .withHeader("Idempotency-Key", "wait")
        .send(
            "POST " + getWaitlistPath(sale),
            ShopperClient.buildOrderRequest(sale.getFirstSku(), 1));
  }

  private static String getWaitlistPath(SaleClient sale) {
    return "/api/sales/" + sale.id() + "/waitlist";
  }

  private static JsonNode listOrders(ShopperClient shopper) {
    return shopper.api().send("GET /api/orders").requireSuccess().getJson().path("items");
  }

  private static JsonNode awaitPromotion(ShopperClient shopper) {
    waitUntilAsserted(() -> assertThat(listOrders(shopper)).hasSize(1));
    return listOrders(shopper).get(0);
  }
}
