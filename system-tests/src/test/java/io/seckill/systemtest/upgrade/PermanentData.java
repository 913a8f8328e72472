package io.seckill.systemtest.upgrade;

import static io.seckill.systemtest.upgrade.UpgradeAssertions.assertAuditBalances;
import static io.seckill.systemtest.upgrade.UpgradeAssertions.assertContainsJson;
import static io.seckill.systemtest.upgrade.UpgradeAssertions.waitUntilAsserted;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.seckill.harness.ApiClient;
import io.seckill.harness.ApiResponse;
import io.seckill.harness.OperatorClient;
import io.seckill.harness.SaleClient;
import io.seckill.harness.ShopperClient;
import io.seckill.harness.StackDeployment;
import io.seckill.systemtest.support.AccountSession;
import io.seckill.systemtest.support.MockPaymentProvider;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Data that never expires: a settled sale, a settled raffle, a sale that is open until 2200, and an
 * account. Its ids are constants, so a committed backup of it can be verified at any later date.
 */
final class PermanentData {
  private static final String SETTLED_SALE_ID = "settled-sale";
  private static final String SETTLED_RAFFLE_ID = "settled-raffle";
  private static final String OPEN_SALE_ID = "open-sale";
  private static final String EMAIL = "zoe@shop.example";
  private static final String IDEMPOTENCY_KEY = "first-order";
  static final Map<String, String> ADDRESS =
      Map.of("name", "Zoë Müller", "line1", "Größenweg 7", "city", "Köln", "country", "DE");

  private final OperatorClient operator;
  private final MockPaymentProvider paymentProvider;
  private final ShopperClient ann;
  private final ShopperClient bob;

  PermanentData(StackDeployment stack) throws IOException {
    operator = stack.createOperator();
    paymentProvider =
        new MockPaymentProvider(
            operator.createAnonymousClient(), stack.readSecret("payment-secret"));
    List<ShopperClient> shoppers = operator.signIn(List.of("ann", "bob"));
    ann = shoppers.get(0);
    bob = shoppers.get(1);
  }

  /** Writes the data, and returns the responses that {@link #verifyData} expects. */
  JsonNode writeData() throws InterruptedException {
    writeSettledSale();
    SaleClient raffle = createSale(SETTLED_RAFFLE_ID, 1, Map.of("admission", "raffle"));
    for (ShopperClient shopper : List.of(ann, bob)) {
      shopper
          .api()
          .send(
              "POST /api/sales/" + raffle.id() + "/raffle",
              ShopperClient.buildOrderRequest(raffle.getFirstSku(), 1))
          .requireSuccess();
    }
    raffle.settle();

    SaleClient openSale = createSale(OPEN_SALE_ID, 5, Map.of("endsAt", "2200-01-01T00:00:00Z"));
    placeFirstOrder(openSale).requireSuccess();
    AccountSession account = new AccountSession(operator.createAnonymousClient(), EMAIL);
    account.registerAccount(AccountSession.PASSWORD).requireSuccess();
    ApiClient accountClient = signInToAccount();
    accountClient.send("POST /api/addresses", ADDRESS).requireSuccess();
    accountClient
        .send("PUT /api/likes/" + openSale.getFirstSku() + "?sale=" + openSale.id())
        .requireSuccess();
    accountClient.send("PUT /api/follows?brand=Acme").requireSuccess();
    new ShopperClient("", accountClient).buyOneUnit(openSale);

    openSale.awaitPostgres();
    // This route responds only after Postgres has the shoppers' records.
    operator.api().send("GET /api/admin/account?email=" + EMAIL).requireSuccess();
    return readResponses();
  }

  /** Asserts that the data is intact, and then that the open sale still sells. */
  void verifyData(JsonNode expectedResponses) throws IOException, InterruptedException {
    SaleClient openSale = getSale(OPEN_SALE_ID).awaitState("open");
    SaleClient settledSale = getSale(SETTLED_SALE_ID).awaitState("settled");
    assertContainsJson("responses", readResponses(), expectedResponses);

    List<String> orderIds =
        expectedResponses
            .path("ann")
            .path("/api/orders")
            .path("items")
            .valueStream()
            .map(order -> order.path("id").asText())
            .toList();
    assertThat(placeFirstOrder(openSale).requireSuccess().getField("id")).isIn(orderIds);
    assertThat(bob.placeOrder(settledSale, 1).getOutcome()).isEqualTo("409 ended");
    assertThat(ann.placeOrder(openSale, 1).getOutcome()).isEqualTo("409 limit-reached");
    assertThat(bob.buyOneUnit(openSale)).isNotIn(orderIds);
    assertThat(openSale.exportRows())
        .extracting(row -> row.get("order_id"))
        .hasSize(3)
        .doesNotHaveDuplicates();

    openSale.settle();
    waitUntilAsserted(() -> assertThat(operator.getStock(openSale.getFirstSku())).isEqualTo(2));
    for (SaleClient sale : List.of(openSale, settledSale, getSale(SETTLED_RAFFLE_ID))) {
      assertAuditBalances(sale);
    }
  }

  /** Leaves a paid order with an address, a duplicate payment to refund, and a cancelled order. */
  private void writeSettledSale() throws InterruptedException {
    SaleClient sale = createSale(SETTLED_SALE_ID, 3, Map.of("payment", "webhook"));
    Map<String, Object> request =
        new HashMap<>(ShopperClient.buildOrderRequest(sale.getFirstSku(), 1));
    request.put(
        "addressId",
        ann.api().send("POST /api/addresses", ADDRESS).requireSuccess().getField("id"));
    String paidOrderId =
        ann.placeOrder(sale, IDEMPOTENCY_KEY, request).requireSuccess().getField("id");
    paymentProvider.payOrder(paidOrderId);
    paymentProvider.payOrder(paidOrderId);
    bob.cancelOrder(bob.buyOneUnit(sale)).requireSuccess();
    sale.settle();
  }

  /** Returns response bodies by client and path. */
  private JsonNode readResponses() {
    ObjectNode responses = ApiResponse.JSON.createObjectNode();
    List<String> adminPaths =
        new ArrayList<>(List.of("/api/admin/refunds-due", "/api/admin/account?email=" + EMAIL));
    for (String saleId : List.of(SETTLED_SALE_ID, SETTLED_RAFFLE_ID, OPEN_SALE_ID)) {
      SaleClient sale = getSale(saleId);
      adminPaths.addAll(
          List.of(
              sale.getAdminPath(),
              sale.getAdminPath() + "/history",
              "/api/admin/products/" + sale.getFirstSku()));
    }
    String rafflePath = "/api/sales/" + SETTLED_RAFFLE_ID;
    responses.set("admin", readBodies(operator.api(), adminPaths));
    responses.set(
        "anonymous", readBodies(operator.createAnonymousClient(), List.of(rafflePath + "/draw")));
    for (ShopperClient shopper : List.of(ann, bob)) {
      responses.set(
          shopper.id(),
          readBodies(
              shopper.api(), List.of("/api/orders", "/api/addresses", rafflePath + "/raffle")));
    }
    responses.set(
        "account",
        readBodies(
            signInToAccount(),
            List.of(
                "/api/account", "/api/orders", "/api/addresses", "/api/likes", "/api/follows")));
    return responses;
  }

  private static JsonNode readBodies(ApiClient client, List<String> paths) {
    ObjectNode bodies = ApiResponse.JSON.createObjectNode();
    for (String path : paths) {
      // A service responds with 503 while it checks or rebuilds its data after a start.
      waitUntilAsserted(
          () ->
              assertThat(client.send("GET " + path).isRetryable())
                  .as("GET %s needs a retry", path)
                  .isFalse());
      bodies.set(path, client.send("GET " + path).requireSuccess().getJson());
    }
    return bodies;
  }

  private ApiClient signInToAccount() {
    AccountSession account = new AccountSession(operator.createAnonymousClient(), EMAIL);
    account.signIn(AccountSession.PASSWORD).requireSuccess();
    return account.getClient();
  }

  private ApiResponse placeFirstOrder(SaleClient sale) {
    return ann.placeOrder(
        sale, IDEMPOTENCY_KEY, ShopperClient.buildOrderRequest(sale.getFirstSku(), 1));
  }

  private SaleClient createSale(String saleId, long unitCount, Map<String, String> overrides)
      throws InterruptedException {
    String sku = getSale(saleId).getFirstSku();
    operator.setStock(sku, unitCount);
    Map<String, Object> definition =
        OperatorClient.buildSaleRequest(
            List.of(Map.of("sku", sku, "price", OperatorClient.PRICE, "stock", unitCount)),
            overrides);
    definition.put("id", saleId);
    return operator.createSale(definition).awaitState("open");
  }

  private SaleClient getSale(String saleId) {
    return new SaleClient(operator, saleId, List.of("SKU-" + saleId));
  }
}
