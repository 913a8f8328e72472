package io.seckill.systemtest.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.harness.ApiResponse;
import io.seckill.harness.OperatorClient;
import io.seckill.harness.SaleClient;
import io.seckill.harness.SaleClient.StockCounts;
import io.seckill.harness.ShopperClient;
import io.seckill.systemtest.support.MockPaymentProvider;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class PaymentApiIT extends AbstractSharedStackTest {
  @Test
  void confirmsAHeldOrderOnceForDuplicateNotifications() throws Exception {
    SaleClient sale = openSale(2, 1, LONG_HOLDS);
    String orderId = ann.buyOneUnit(sale);
    paymentProvider.reportPayment("succeeded", orderId, paymentProvider.payOrder(orderId));

    assertThat(ann.getOrderState(orderId)).isEqualTo("confirmed");
    assertThat(ann.cancelOrder(orderId).status()).isEqualTo(409);
    assertThat(sale.getStockCounts()).isEqualTo(new StockCounts(1, 0, 1));
    assertThat(findRefundsDue(sale, orderId)).isEmpty();
  }

  @Test
  void rejectsAnInvalidSignatureOrTimestamp() throws Exception {
    String orderId = ann.buyOneUnit(openSale(1, 1, LONG_HOLDS));
    String notification =
        MockPaymentProvider.formatNotification(
            "succeeded",
            orderId,
            OperatorClient.createUniqueId("pay"),
            OperatorClient.PRICE,
            "EUR");
    var wrongSecretProvider =
        new MockPaymentProvider(operator.createAnonymousClient(), "whsec_" + "A".repeat(32));

    assertThat(
            List.of(
                wrongSecretProvider.sendNotification(notification, Instant.now()),
                paymentProvider.sendNotification(notification, Instant.now().minusSeconds(400)),
                paymentProvider.sendNotification(notification, Instant.now().plusSeconds(400)),
                operator.createAnonymousClient().send("POST /api/payments/webhook", notification)))
        .extracting(ApiResponse::status)
        .containsOnly(401);
    assertThat(ann.getOrderState(orderId)).isEqualTo("held");
  }

  @Test
  void keepsAHoldAfterAFailedPayment() throws Exception {
    String orderId = ann.buyOneUnit(openSale(1, 1, LONG_HOLDS));
    String paymentId = OperatorClient.createUniqueId("pay");

    paymentProvider.reportPayment("failed", orderId, paymentId);
    assertThat(ann.getOrderState(orderId)).isEqualTo("held");
    paymentProvider.reportPayment("succeeded", orderId, paymentId);
    paymentProvider.reportPayment("failed", orderId, OperatorClient.createUniqueId("pay"));
    assertThat(ann.getOrderState(orderId)).isEqualTo("confirmed");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void listsASecondPaymentAsRefundDueUntilItIsRefunded(boolean settled) throws Exception {
    SaleClient sale = openSale(1, 1, LONG_HOLDS);
    String orderId = ann.buyOneUnit(sale);
    paymentProvider.payOrder(orderId);
    if (settled) {
      sale.settle();
    }
    String secondPaymentId = paymentProvider.payOrder(orderId);

    assertThat(findRefundsDue(sale, orderId)).containsExactly(secondPaymentId);
    paymentProvider.reportPayment("refunded", orderId, secondPaymentId);
    assertThat(findRefundsDue(sale, orderId)).isEmpty();
    assertThat(ann.getOrderState(orderId)).isEqualTo("confirmed");
  }

  @ParameterizedTest
  @CsvSource({"9899, EUR", "9901, EUR", "9900, USD"})
  void listsAWrongAmountOrCurrencyAsRefundDueAndKeepsTheHold(long amount, String currency)
      throws Exception {
    SaleClient sale = openSale(1, 1, LONG_HOLDS);
    String orderId = ann.buyOneUnit(sale);
    String paymentId = OperatorClient.createUniqueId("pay");
    paymentProvider
        .sendNotification(
            MockPaymentProvider.formatNotification(
                "succeeded", orderId, paymentId, amount, currency),
            Instant.now())
        .requireSuccess();

    assertThat(ann.getOrderState(orderId)).isEqualTo("held");
    assertThat(findRefundsDue(sale, orderId)).containsExactly(paymentId);
  }

  @Test
  void listsAPaymentForAnUnknownOrderAsRefundDue() throws Exception {
    SaleClient sale = openSale(1, 1, LONG_HOLDS);

    for (String orderId :
        List.of("", OperatorClient.createUniqueId("nonsense"), ann.buyOneUnit(sale) + "999")) {
      String paymentId = paymentProvider.payOrder(orderId);
      assertThat(findRefundsDue(sale, orderId)).containsExactly(paymentId);
    }
  }

  @Test
  void confirmsAnExpiredOrderOnPaymentIfStockIsAvailable() throws Exception {
    SaleClient sale = openSale(1, 1, SHORT_HOLDS);
    String orderId = ann.buyOneUnit(sale);
    awaitOrderState(ann, orderId, "expired");
    paymentProvider.payOrder(orderId);

    assertThat(ann.getOrderState(orderId)).isEqualTo("confirmed");
    assertThat(sale.getStockCounts()).isEqualTo(new StockCounts(0, 0, 1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"the unit is sold", "the limit is used", "the sale is settled"})
  void listsALatePaymentAsRefundDueIfItCannotBeFulfilled(String reason) throws Exception {
    SaleClient sale = openSale(reason.contains("limit") ? 2 : 1, 1, SHORT_HOLDS);
    String orderId = ann.buyOneUnit(sale);
    awaitOrderState(ann, orderId, "expired");
    if (reason.contains("settled")) {
      sale.settle();
    } else {
      ShopperClient nextShopper = reason.contains("limit") ? ann : bob;
      waitUntilAsserted(
          () ->
              assertThat(
                      nextShopper
                          .placeOrder(
                              sale, "k", ShopperClient.buildOrderRequest(sale.getFirstSku(), 1))
                          .getOutcome())
                  .isEqualTo("201"));
      paymentProvider.payOrder(
          nextShopper
              .placeOrder(sale, "k", ShopperClient.buildOrderRequest(sale.getFirstSku(), 1))
              .getField("id"));
    }
    String paymentId = paymentProvider.payOrder(orderId);

    assertThat(ann.getOrderState(orderId)).isEqualTo("refund-due");
    assertThat(findRefundsDue(sale, orderId)).containsExactly(paymentId);
  }

  @Test
  void confirmsOrRefundsAPaymentThatRacesWithACancellation() throws Exception {
    SaleClient sale = openSale(20, 1, LONG_HOLDS);
    List<ShopperClient> shoppers = operator.createShoppers(20);
    List<String> orderIds = shoppers.stream().map(shopper -> shopper.buyOneUnit(sale)).toList();

    List<ApiResponse> responses =
        sendConcurrently(
            40,
            i ->
                i % 2 == 0
                    ? shoppers.get(i / 2).cancelOrder(orderIds.get(i / 2))
                    : paymentProvider
                        .sendNotification(
                            MockPaymentProvider.formatNotification(
                                "succeeded",
                                orderIds.get(i / 2),
                                OperatorClient.createUniqueId("pay"),
                                OperatorClient.PRICE,
                                "EUR"),
                            Instant.now())
                        .requireSuccess());

    for (int i = 0; i < 20; i++) {
      boolean cancelledFirst = responses.get(2 * i).isSuccessful();
      assertThat(shoppers.get(i).getOrderState(orderIds.get(i)))
          .isEqualTo(cancelledFirst ? "refund-due" : "confirmed");
      assertThat(findRefundsDue(sale, orderIds.get(i))).hasSize(cancelledFirst ? 1 : 0);
    }
  }

  @Test
  void listsAPaymentForACancelledOrderAsRefundDue() throws Exception {
    SaleClient sale = openSale(1, 1, LONG_HOLDS);
    String orderId = ann.buyOneUnit(sale);
    ann.cancelOrder(orderId).requireSuccess();
    String paymentId = paymentProvider.payOrder(orderId);

    assertThat(ann.getOrderState(orderId)).isEqualTo("refund-due");
    assertThat(findRefundsDue(sale, orderId)).containsExactly(paymentId);
    assertThat(sale.getStockCounts()).isEqualTo(new StockCounts(1, 0, 0));
  }

  @ParameterizedTest
  @CsvSource({"succeeded, refunded", "refunded, succeeded"})
  void appliesARefundBeforeOrAfterItsPaymentWithoutRestocking(
      String firstEventType, String secondEventType) throws Exception {
    SaleClient sale = openSale(1, 1, LONG_HOLDS);
    String orderId = ann.buyOneUnit(sale);
    String paymentId = OperatorClient.createUniqueId("pay");
    paymentProvider.reportPayment(firstEventType, orderId, paymentId);
    paymentProvider.reportPayment(secondEventType, orderId, paymentId);

    assertThat(ann.getOrderState(orderId)).isEqualTo("refunded");
    assertThat(sale.getStockCounts()).isEqualTo(new StockCounts(0, 0, 1));
  }

  @ParameterizedTest
  @CsvSource({"false, false", "false, true", "true, false", "true, true"})
  void cancelsAPaidOrderWithOptionalRestock(boolean settledFirst, boolean restock)
      throws Exception {
    SaleClient sale = openSale(1, 1, LONG_HOLDS);
    String orderId = ann.buyOneUnit(sale);
    String paymentId = paymentProvider.payOrder(orderId);
    if (settledFirst) {
      sale.settle();
    }
    for (int attempt = 0; attempt < 2; attempt++) {
      assertThat(
              admin
                  .send("POST /api/admin/orders/" + orderId + "/cancel", Map.of("restock", restock))
                  .requireSuccess()
                  .getField("state"))
          .isEqualTo("refund-due");
    }

    assertThat(findRefundsDue(sale, orderId)).containsExactly(paymentId);
    sale.settle();
    waitUntilAsserted(
        () -> assertThat(operator.getStock(sale.getFirstSku())).isEqualTo(restock ? 1 : 0));
  }

  /**
   * Waits until Postgres is up to date, and returns the ids of the payments to refund for {@code
   * orderId}.
   */
  private List<String> findRefundsDue(SaleClient sale, String orderId) throws InterruptedException {
    sale.awaitPostgres();
    return operator.listAll("/api/admin/refunds-due").stream()
        .filter(refund -> refund.path("orderId").asText().equals(orderId))
        .map(refund -> refund.path("paymentId").asText())
        .toList();
  }
}
