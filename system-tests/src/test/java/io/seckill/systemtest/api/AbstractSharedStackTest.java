package io.seckill.systemtest.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.harness.ApiClient;
import io.seckill.harness.ApiResponse;
import io.seckill.harness.OperatorClient;
import io.seckill.harness.SaleClient;
import io.seckill.harness.ShopperClient;
import io.seckill.harness.StackDeployment;
import io.seckill.systemtest.support.MockPaymentProvider;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Base class of the tests that run concurrently on the shared stack. Each test gets its own sales
 * and shoppers, and the audit of each sale is checked afterwards.
 */
@Tag("shared-stack")
@ExtendWith(SharedStackExtension.class)
@Execution(ExecutionMode.CONCURRENT)
abstract class AbstractSharedStackTest {
  /** Sale settings with the default hold time, which exceeds any test's timeout. */
  static final Map<String, Object> LONG_HOLDS = Map.of("payment", "webhook");

  /** Sale settings with holds that expire after 1 second. */
  static final Map<String, Object> SHORT_HOLDS =
      Map.of("payment", "webhook", "holdSeconds", 1, "graceSeconds", 0);

  static final Map<String, String> ADDRESS =
      Map.of(
          "name",
          "Zoë Müller",
          "line1",
          "Größenweg 7",
          "city",
          "Köln",
          "postalCode",
          "50667",
          "country",
          "DE");

  private final List<SaleClient> sales = new ArrayList<>();
  StackDeployment stack;
  OperatorClient operator;
  ApiClient admin;
  MockPaymentProvider paymentProvider;
  ShopperClient ann;
  ShopperClient bob;

  @BeforeEach
  void createClients() throws IOException {
    stack = SharedStackExtension.getStack();
    operator = stack.createOperator();
    admin = operator.api();
    paymentProvider =
        new MockPaymentProvider(
            operator.createAnonymousClient(), stack.readSecret("payment-secret"));
    ann = operator.createShopper();
    bob = operator.createShopper();
  }

  @AfterEach
  void assertAllAuditsBalanced() {
    for (SaleClient sale : sales) {
      JsonNode audit = sale.getAudit();
      assertThat(audit.path("balanced").asBoolean())
          .as("audit of %s: %s", sale.id(), audit)
          .isTrue();
      assertThat(audit.path("items"))
          .isNotEmpty()
          .allSatisfy(
              item ->
                  assertThat(
                          item.path("available").asLong()
                              + item.path("held").asLong()
                              + item.path("sold").asLong())
                      .isEqualTo(item.path("total").asLong()));
    }
  }

  SaleClient createSale(List<Map<String, Object>> items, Map<String, ?> overrides) {
    SaleClient sale = operator.createSale(OperatorClient.buildSaleRequest(items, overrides));
    sales.add(sale);
    return sale;
  }

  /** Creates a sale of one item, and waits until it is open. */
  SaleClient openSale(long unitCount, long limitPerShopper, Map<String, ?> overrides)
      throws InterruptedException {
    return createSale(List.of(operator.createItem(unitCount, limitPerShopper)), overrides)
        .awaitState("open");
  }

  SaleClient openSale(long unitCount, long limitPerShopper) throws InterruptedException {
    return openSale(unitCount, limitPerShopper, Map.of());
  }

  /** Saves {@link #ADDRESS} for {@code shopper}, and returns an order request that refers to it. */
  static Map<String, Object> buildShippedOrderRequest(ShopperClient shopper, SaleClient sale) {
    Map<String, Object> orderRequest =
        new HashMap<>(ShopperClient.buildOrderRequest(sale.getFirstSku(), 1));
    orderRequest.put(
        "addressId",
        shopper.api().send("POST /api/addresses", ADDRESS).requireSuccess().getField("id"));
    return orderRequest;
  }

  static void waitUntilAsserted(ThrowingRunnable assertion) {
    Awaitility.await()
        .pollDelay(Duration.ZERO)
        .atMost(Duration.ofSeconds(45))
        .untilAsserted(assertion);
  }

  static void awaitOrderState(ShopperClient shopper, String orderId, String expectedState) {
    waitUntilAsserted(() -> assertThat(shopper.getOrderState(orderId)).isEqualTo(expectedState));
  }

  static List<ApiResponse> sendConcurrently(int count, IntFunction<ApiResponse> request) {
    return ApiClient.sendConcurrently(count, request);
  }

  static Map<String, Long> countOutcomes(List<ApiResponse> responses) {
    return responses.stream()
        .collect(Collectors.groupingBy(ApiResponse::getOutcome, Collectors.counting()));
  }
}
