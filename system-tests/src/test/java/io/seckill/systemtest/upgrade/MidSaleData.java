package io.seckill.systemtest.upgrade;

import static io.seckill.systemtest.upgrade.UpgradeAssertions.assertAuditBalances;
import static io.seckill.systemtest.upgrade.UpgradeAssertions.assertContainsJson;
import static io.seckill.systemtest.upgrade.UpgradeAssertions.waitUntilAsserted;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.harness.ApiClient;
import io.seckill.harness.ApiResponse;
import io.seckill.harness.OperatorClient;
import io.seckill.harness.ProcessResult;
import io.seckill.harness.SaleClient;
import io.seckill.harness.ShopperClient;
import io.seckill.harness.StackDeployment;
import io.seckill.systemtest.support.AccountSession;
import io.seckill.systemtest.support.MockPaymentProvider;
import io.seckill.systemtest.support.MockWebhookEndpoint;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The state of sales in progress, which expires within an hour.
 *
 * <p>Each {@code write} method stores one kind of state through the release, and returns the check
 * to run on the current build. The checks use the URL, tokens and cookies that the release issued,
 * and can run once on each copy of the data.
 */
final class MidSaleData implements AutoCloseable {
  private interface DeferredCheck {
    void run() throws Exception;
  }

  private static final Map<String, Object> LONG_HOLDS =
      Map.of("payment", "webhook", "holdSeconds", 3600);
  private static final int UNDRAINED_ORDER_COUNT = 5;

  private final AtomicInteger webhookStatus = new AtomicInteger(503);
  private final MockWebhookEndpoint webhookEndpoint = new MockWebhookEndpoint(webhookStatus::get);
  private final List<DeferredCheck> checks = new ArrayList<>();
  private final List<SaleClient> sales = new ArrayList<>();
  private final OperatorClient operator;
  private final MockPaymentProvider paymentProvider;
  private final SaleClient backlogSale;
  private final SaleClient expiringHoldSale;
  private final String deliveriesPath;

  /** Writes all the state that must reach Postgres before the upgrade. */
  MidSaleData(StackDeployment stack) throws IOException, InterruptedException {
    operator = stack.createOperator();
    paymentProvider =
        new MockPaymentProvider(
            operator.createAnonymousClient(), stack.readSecret("payment-secret"));
    checks.addAll(
        List.of(
            writeHoldsAndPayments(),
            writeWaitlist(),
            writeRaffle(),
            writeWaitingRoom(),
            writeAccountAndCart(),
            writeOperatorCredentials()));
    backlogSale = openSale(10, 1, LONG_HOLDS);
    expiringHoldSale =
        openSale(1, 1, Map.of("payment", "webhook", "holdSeconds", 15, "graceSeconds", 0));
    for (SaleClient sale : sales) {
      sale.awaitPostgres();
    }
    // Last, because the retry delay grows with each failed attempt.
    ApiResponse subscription =
        operator
            .api()
            .send(
                "POST /api/admin/webhooks",
                Map.of("url", webhookEndpoint.getUrl(), "events", List.of("order.confirmed")))
            .requireSuccess();
    deliveriesPath = "/api/admin/webhooks/" + subscription.getField("id") + "/deliveries";
    checks.add(writePendingWebhook(subscription.getField("secret")));
  }

  /** Returns the sale whose events {@link #writeUndrainedEvents} leaves undrained. */
  SaleClient getBacklogSale() {
    return backlogSale;
  }

  /** Writes orders, payments and an address. The caller must hold a {@link PostgresWriteLock}. */
  void writeUndrainedEvents() {
    List<ShopperClient> shoppers = operator.createShoppers(UNDRAINED_ORDER_COUNT);
    List<String> orderIds =
        shoppers.stream().map(shopper -> shopper.buyOneUnit(backlogSale)).toList();
    orderIds.forEach(paymentProvider::payOrder);
    ShopperClient ann = shoppers.getFirst();
    String addressId =
        ann.api()
            .send("POST /api/addresses", PermanentData.ADDRESS)
            .requireSuccess()
            .getField("id");
    String unpaidOrderId = ann.buyOneUnit(expiringHoldSale);

    checks.add(
        () -> {
          assertThat(backlogSale.exportRows())
              .extracting(row -> row.get("order_id") + " " + row.get("state"))
              .containsExactlyInAnyOrderElementsOf(
                  orderIds.stream().map(orderId -> orderId + " confirmed").toList());
          // An event that was applied twice would have queued a second delivery.
          for (String orderId : orderIds) {
            waitUntilDeliveredOnce(orderId);
          }
          assertThat(backlogSale.getStockCounts())
              .isEqualTo(
                  new SaleClient.StockCounts(10 - UNDRAINED_ORDER_COUNT, 0, UNDRAINED_ORDER_COUNT));
          assertThat(
                  operator
                      .api()
                      .send("GET /api/admin/shoppers/" + ann.id())
                      .requireSuccess()
                      .text())
              .contains(addressId);
          waitUntilAsserted(
              () -> assertThat(ann.getOrderState(unpaidOrderId)).isEqualTo("expired"));
        });
  }

  /** Makes the webhook endpoint accept deliveries. Call it before the current build starts. */
  void resetWebhookEndpoint() {
    webhookStatus.set(204);
    webhookEndpoint.clearDeliveries();
  }

  void runChecks() throws Exception {
    for (SaleClient sale : sales) {
      sale.awaitState("open");
    }
    for (DeferredCheck check : checks) {
      check.run();
    }
    for (SaleClient sale : sales) {
      assertAuditBalances(sale);
    }
    assertThat(operator.listAll("/api/admin/parked")).isEmpty();
  }

  @Override
  public void close() {
    webhookEndpoint.close();
  }

  private DeferredCheck writeHoldsAndPayments() throws InterruptedException {
    SaleClient sale = openSale(4, 1, LONG_HOLDS);
    ShopperClient holder = operator.createShopper();
    ShopperClient payer = operator.createShopper();
    Map<String, Object> request = ShopperClient.buildOrderRequest(sale.getFirstSku(), 1);
    ApiResponse heldOrder = holder.placeOrder(sale, "hold", request).requireSuccess();
    String heldOrderId = heldOrder.getField("id");
    String paidOrderId = payer.buyOneUnit(sale);
    String paymentId = paymentProvider.payOrder(paidOrderId);

    return () -> {
      assertThat(sale.getStockCounts()).isEqualTo(new SaleClient.StockCounts(2, 1, 1));
      assertContainsJson(
          "held order",
          holder.getOrder(heldOrderId).requireSuccess().getJson(),
          heldOrder.getJson());
      assertThat(holder.placeOrder(sale, "hold", request).requireSuccess().getField("id"))
          .isEqualTo(heldOrderId);
      assertThat(
              holder
                  .placeOrder(sale, "hold", ShopperClient.buildOrderRequest(sale.getFirstSku(), 2))
                  .getOutcome())
          .isEqualTo("422 idempotency-key-reused");
      assertThat(List.of(holder.placeOrder(sale, 1), payer.placeOrder(sale, 1)))
          .extracting(ApiResponse::getOutcome)
          .containsOnly("409 limit-reached");

      paymentProvider.payOrder(heldOrderId);
      assertThat(holder.getOrderState(heldOrderId)).isEqualTo("confirmed");
      // The stored payment is recognised: its repetition is not a second payment to refund.
      paymentProvider.reportPayment("succeeded", paidOrderId, paymentId);
      sale.awaitPostgres();
      assertThat(operator.listAll("/api/admin/refunds-due"))
          .noneMatch(refund -> refund.path("orderId").asText().equals(paidOrderId));
      paymentProvider.reportPayment("refunded", paidOrderId, paymentId);
      assertThat(payer.getOrderState(paidOrderId)).isEqualTo("refunded");

      assertThat(operator.createShopper().buyOneUnit(sale)).isNotIn(heldOrderId, paidOrderId);
      assertThat(sale.getStockCounts()).isEqualTo(new SaleClient.StockCounts(1, 1, 2));
    };
  }

  private DeferredCheck writeWaitlist() throws InterruptedException {
    SaleClient sale = openSale(1, 1, LONG_HOLDS);
    String path = "/api/sales/" + sale.id() + "/waitlist";
    ShopperClient holder = operator.createShopper();
    String heldOrderId = holder.buyOneUnit(sale);
    List<ShopperClient> waitlisted = operator.createShoppers(2);
    for (ShopperClient shopper : waitlisted) {
      assertThat(
              shopper
                  .api()
                  .send("POST " + path, ShopperClient.buildOrderRequest(sale.getFirstSku(), 1))
                  .status())
          .isEqualTo(202);
    }

    return () -> {
      assertThat(waitlisted)
          .extracting(
              shopper -> shopper.api().send("GET " + path).requireSuccess().getField("position"))
          .containsExactly("1", "2");
      holder.cancelOrder(heldOrderId).requireSuccess();
      waitUntilAsserted(
          () -> assertThat(listOrderStates(waitlisted.getFirst())).containsExactly("held"));
      waitUntilAsserted(
          () ->
              assertThat(waitlisted.getFirst().api().send("GET /api/feed").text())
                  .contains(sale.id()));
      assertThat(listOrderStates(waitlisted.getLast())).isEmpty();
    };
  }

  private DeferredCheck writeRaffle() throws InterruptedException {
    SaleClient sale = openSale(2, 1, Map.of("admission", "raffle"));
    String salePath = "/api/sales/" + sale.id();
    String seedHash =
        operator
            .createAnonymousClient()
            .send("GET " + salePath)
            .requireSuccess()
            .getJson()
            .at("/raffle/seedHash")
            .asText();
    List<ShopperClient> entrants = operator.createShoppers(4);
    List<String> entryNumbers =
        entrants.stream()
            .map(
                entrant ->
                    entrant
                        .api()
                        .send(
                            "POST " + salePath + "/raffle",
                            ShopperClient.buildOrderRequest(sale.getFirstSku(), 1))
                        .requireSuccess()
                        .getField("entry"))
            .toList();

    return () -> {
      sale.settle(); // Ending a raffle early draws it.
      waitUntilAsserted(
          () -> {
            List<ApiResponse> entries =
                entrants.stream()
                    .map(entrant -> entrant.api().send("GET " + salePath + "/raffle"))
                    .toList();
            assertThat(entries)
                .extracting(entry -> entry.getField("entry"))
                .isEqualTo(entryNumbers);
            assertThat(entries)
                .extracting(entry -> entry.getField("state"))
                .containsExactlyInAnyOrder("won", "won", "closed", "closed");
          });
      assertThat(entrants)
          .flatExtracting(MidSaleData::listOrderStates)
          .containsExactly("confirmed", "confirmed");
      assertThat(
              ProcessResult.runLauncher(
                      "verify-draw",
                      sale.id(),
                      "--url",
                      operator.api().url(),
                      "--seed-hash",
                      seedHash)
                  .requireSuccess())
          .contains("of 4 entries, 2 won");
    };
  }

  private DeferredCheck writeWaitingRoom() throws InterruptedException {
    // With one unit and a long head start, only the first shopper gets a pass.
    SaleClient sale =
        openSale(
            1,
            1,
            Map.of(
                "admission",
                "queue",
                "queue",
                Map.of("passSeconds", 3600, "headStartSeconds", 3600)));
    List<ShopperClient> shoppers = operator.createShoppers(3);
    ShopperClient admitted = shoppers.getFirst();
    waitUntilAsserted(
        () -> assertThat(admitted.joinQueue(sale).requireSuccess().getField("pass")).isNotEmpty());
    String pass = admitted.getQueueStatus(sale).getField("pass");
    shoppers.forEach(shopper -> shopper.joinQueue(sale).requireSuccess());

    return () -> {
      assertThat(shoppers)
          .extracting(shopper -> shopper.getQueueStatus(sale).requireSuccess().getField("place"))
          .containsExactly("1", "2", "3");
      assertThat(operator.createShopper().joinQueue(sale).requireSuccess().getField("place"))
          .isEqualTo("4");
      assertThat(shoppers.getLast().placeOrder(sale, 1).getOutcome()).isEqualTo("403 not-admitted");
      assertThat(admitted.withPass(pass).placeOrder(sale, 1).getOutcome()).isEqualTo("201");
    };
  }

  private DeferredCheck writeAccountAndCart() throws InterruptedException {
    SaleClient sale = openSale(5, 2, Map.of("ships", true));
    String cartPath = "/api/sales/" + sale.id() + "/cart";
    AccountSession session = AccountSession.registerAndSignIn(operator.createAnonymousClient());
    ApiClient signedOut = session.getClient();
    session.sendRequest("DELETE /api/account/session", "").requireSuccess();
    session.signIn(AccountSession.PASSWORD).requireSuccess();
    ApiClient signedIn = session.getClient();
    String addressId =
        signedIn.send("POST /api/addresses", PermanentData.ADDRESS).requireSuccess().getField("id");
    JsonNode cart =
        signedIn
            .send("PUT " + cartPath + "/" + sale.getFirstSku(), Map.of("quantity", 2))
            .requireSuccess()
            .getJson();

    return () -> {
      assertThat(signedIn.send("GET /api/account").requireSuccess().getField("email"))
          .isEqualTo(session.email);
      assertThat(signedOut.send("GET /api/likes").status()).isEqualTo(401);
      assertContainsJson("cart", signedIn.send("GET " + cartPath).requireSuccess().getJson(), cart);
      JsonNode order =
          signedIn
              .withHeader("Idempotency-Key", "cart")
              .send("POST " + cartPath + "/order", Map.of("addressId", addressId))
              .requireSuccess()
              .getJson();
      assertThat(order.at("/lines/0/quantity").asInt()).isEqualTo(2);
      assertThat(order.at("/address/city").asText()).isEqualTo("Köln");
    };
  }

  private DeferredCheck writeOperatorCredentials() {
    String accessKey =
        operator
            .api()
            .send("POST /api/admin/operators", Map.of("name", "Max"))
            .requireSuccess()
            .getField("key");
    ApiClient keyClient = operator.createAnonymousClient().withToken(accessKey);
    String cookie =
        keyClient
            .send("POST /api/admin/session")
            .requireSuccess()
            .getHeader("set-cookie")
            .replaceFirst(";.*", "");
    ApiClient cookieClient = operator.createAnonymousClient().withHeader("Cookie", cookie);

    return () ->
        assertThat(List.of(keyClient, cookieClient))
            .extracting(
                client -> client.send("GET /api/admin/session").requireSuccess().getField("name"))
            .containsOnly("Max");
  }

  private DeferredCheck writePendingWebhook(String secret) throws InterruptedException {
    String orderId = operator.createShopper().buyOneUnit(openSale(1, 1, Map.of()));
    waitUntilAsserted(
        () ->
            assertThat(findDeliveryLogEntries(orderId))
                .singleElement()
                .satisfies(entry -> assertThat(entry.findValuesAsText("status")).contains("503")));
    String messageId = findDeliveryLogEntries(orderId).getFirst().path("id").asText();

    return () -> {
      waitUntilDeliveredOnce(orderId);
      var delivery = webhookEndpoint.findDeliveries(orderId).getFirst();
      assertThat(delivery.id()).isEqualTo(messageId);
      assertThat(delivery.signature())
          .isEqualTo(
              MockPaymentProvider.computeSignature(
                  secret, messageId, delivery.timestamp(), delivery.body()));
    };
  }

  private void waitUntilDeliveredOnce(String orderId) {
    waitUntilAsserted(
        () ->
            assertThat(findDeliveryLogEntries(orderId))
                .extracting(entry -> entry.path("state").asText())
                .containsExactly("delivered"));
    assertThat(webhookEndpoint.findDeliveries(orderId)).isNotEmpty();
  }

  private List<JsonNode> findDeliveryLogEntries(String orderId) {
    return operator.listAll(deliveriesPath).stream()
        .filter(entry -> entry.path("subject").asText().equals(orderId))
        .toList();
  }

  private static List<String> listOrderStates(ShopperClient shopper) {
    return shopper
        .api()
        .send("GET /api/orders")
        .requireSuccess()
        .getJson()
        .findValuesAsText("state");
  }

  private SaleClient openSale(long unitCount, long limitPerShopper, Map<String, ?> overrides)
      throws InterruptedException {
    SaleClient sale =
        operator.createSale(
            OperatorClient.buildSaleRequest(
                List.of(operator.createItem(unitCount, limitPerShopper)), overrides));
    sales.add(sale);
    return sale.awaitState("open");
  }
}
