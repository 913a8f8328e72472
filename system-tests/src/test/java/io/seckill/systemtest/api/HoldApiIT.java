package io.seckill.systemtest.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.harness.ApiResponse;
import io.seckill.harness.SaleClient;
import io.seckill.harness.SaleClient.StockCounts;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class HoldApiIT extends AbstractSharedStackTest {
  @Test
  void rejectsAnOrderForAHeldUnitWithAllHeld() throws Exception {
    SaleClient sale =
        openSale(
            1,
            1,
            Map.of(
                "payment",
                "webhook",
                "holdSeconds",
                300,
                "checkoutUrl",
                "https://shop.example/pay/{orderId}"));
    ApiResponse order = ann.placeOrder(sale, 1).requireSuccess();

    assertThat(order.getField("state")).isEqualTo("held");
    assertThat(order.getField("checkoutUrl"))
        .isEqualTo("https://shop.example/pay/" + order.getField("id"));
    assertThat(
            Duration.between(
                Instant.parse(order.getField("createdAt")),
                Instant.parse(order.getField("expiresAt"))))
        .hasSeconds(300);
    assertThat(bob.placeOrder(sale, 1).getOutcome()).isEqualTo("409 all-held");
    assertThat(sale.getStockCounts()).isEqualTo(new StockCounts(0, 1, 0));
  }

  @Test
  void releasesTheUnitAndTheQuotaOfAnExpiredHold() throws Exception {
    SaleClient sale = openSale(1, 1, SHORT_HOLDS);
    awaitOrderState(ann, ann.buyOneUnit(sale), "expired");

    assertThat(sale.getStockCounts()).isEqualTo(new StockCounts(1, 0, 0));
    assertThat(ann.placeOrder(sale, 1).getOutcome()).isEqualTo("201");
  }

  @Test
  void rejectsAShopperAfterFiveCancelledHolds() throws Exception {
    SaleClient sale = openSale(2, 1, LONG_HOLDS);
    for (int i = 0; i < 5; i++) {
      ann.cancelOrder(ann.buyOneUnit(sale)).requireSuccess();
    }

    assertThat(ann.placeOrder(sale, 1).getOutcome()).isEqualTo("409 limit-reached");
    assertThat(bob.placeOrder(sale, 1).getOutcome()).isEqualTo("201");
  }

  @Test
  void acceptsAPaymentDuringTheGracePeriod() throws Exception {
    SaleClient sale =
        openSale(1, 1, Map.of("payment", "webhook", "holdSeconds", 1, "graceSeconds", 300));
    ApiResponse order = ann.placeOrder(sale, 1).requireSuccess();
    waitUntilAsserted(
        () ->
            assertThat(Instant.now())
                .isAfter(Instant.parse(order.getField("expiresAt")).plusMillis(1500)));

    assertThat(bob.placeOrder(sale, 1).getOutcome()).isEqualTo("409 all-held");
    paymentProvider.payOrder(order.getField("id"));
    assertThat(ann.getOrderState(order.getField("id"))).isEqualTo("confirmed");
  }

  @Test
  void settlesAnEndedSaleOnlyAfterItsHoldsResolve() throws Exception {
    SaleClient sale = openSale(2, 1, LONG_HOLDS);
    String orderId = ann.buyOneUnit(sale);
    sale.sendAction("end").requireSuccess();
    sale.awaitState("ended");

    paymentProvider.payOrder(orderId);
    sale.awaitState("settled");
    assertThat(ann.getOrderState(orderId)).isEqualTo("confirmed");
    assertThat(operator.getStock(sale.getFirstSku())).isOne();
  }

  @ParameterizedTest
  @CsvSource({"test, true, confirmed", "webhook, false, held"})
  void acceptsATestPaymentOnlyInTestMode(
      String paymentMode, boolean expectedSuccess, String expectedState) throws Exception {
    String orderId = ann.buyOneUnit(openSale(1, 1, Map.of("payment", paymentMode)));

    assertThat(bob.api().send("POST /api/orders/" + orderId + "/pay").status()).isBetween(400, 499);
    assertThat(ann.api().send("POST /api/orders/" + orderId + "/pay").isSuccessful())
        .isEqualTo(expectedSuccess);
    assertThat(ann.getOrderState(orderId)).isEqualTo(expectedState);
  }
}
