package io.seckill.systemtest.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.harness.ApiClient;
import io.seckill.harness.ApiResponse;
import io.seckill.harness.OperatorClient;
import io.seckill.harness.SaleClient;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each invalid request gets a 4xx response that names the cause, and changes nothing. */
final class InvalidRequestIT extends AbstractSharedStackTest {
  @Test
  void namesTheInvalidFieldOfAnOrder() throws Exception {
    SaleClient sale = openSale(5, 5);
    String bodyTemplate = "{\"lines\": [{\"sku\": \"%s\", \"quantity\": %s}]}";

    for (String quantity : List.of("0", "-1", "1.5", "9223372036854775808", "\"1\"", "null")) {
      assertInvalid(
          ann.placeOrder(sale, "k", bodyTemplate.formatted(sale.getFirstSku(), quantity)),
          "quantity");
    }
    assertInvalid(ann.placeOrder(sale, "k", bodyTemplate.formatted("NO-SUCH-SKU", 1)), "sku");
    assertInvalid(ann.placeOrder(sale, "k", "{\"lines\": []}"), "lines");
    assertInvalid(ann.placeOrder(sale, "k", "{}"), "lines");
    for (String malformed : List.of("", "{\"lines\": [", "lines=1")) {
      assertThat(ann.placeOrder(sale, "k", malformed).status()).as(malformed).isEqualTo(400);
    }
    assertThat(
            ann.api()
                .send(
                    "POST /api/sales/" + sale.id() + "/orders",
                    bodyTemplate.formatted(sale.getFirstSku(), 1))
                .getOutcome())
        .isEqualTo("400 idempotency-key-missing");
    assertThat(
            ann.placeOrder(sale, "k".repeat(256), bodyTemplate.formatted(sale.getFirstSku(), 1))
                .status())
        .isIn(400, 422);
    assertThat(sale.getStockCounts().available()).isEqualTo(5);
  }

  @ParameterizedTest
  @CsvSource({
    "id, a{b}",
    "id, a b",
    "endsAt, 2001-01-01T00:00:00Z",
    "startsAt, 2031-01-01T00:00:00",
    "currency, EURO",
    "payment, cash"
  })
  void namesTheInvalidFieldOfASale(String field, String value) {
    Map<String, Object> item = operator.createItem(5, 1);

    assertInvalid(
        admin.send(
            "POST /api/admin/sales",
            OperatorClient.buildSaleRequest(List.of(item), Map.of(field, value))),
        field);
    assertThat(operator.getStock((String) item.get("sku"))).isEqualTo(5);
  }

  @Test
  void rejectsASaleWithAnUnknownSkuInsufficientStockOrADuplicateId() throws Exception {
    Function<String, List<Map<String, Object>>> buildTenUnitItems =
        sku -> List.of(Map.of("sku", sku, "price", 1, "stock", 10));
    String sku = operator.createProduct(10);

    assertInvalid(
        admin.send(
            "POST /api/admin/sales",
            OperatorClient.buildSaleRequest(buildTenUnitItems.apply("NO-SUCH-SKU"), Map.of())),
        "sku");
    assertThat(
            admin
                .send(
                    "POST /api/admin/sales",
                    OperatorClient.buildSaleRequest(
                        buildTenUnitItems.apply(operator.createProduct(9)), Map.of()))
                .status())
        .isEqualTo(409);
    assertThat(
            admin
                .send(
                    "POST /api/admin/sales",
                    OperatorClient.buildSaleRequest(
                        buildTenUnitItems.apply(sku), Map.of("id", openSale(1, 1).id())))
                .status())
        .isEqualTo(409);
    assertThat(operator.getStock(sku)).isEqualTo(10);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/api/sales/none",
        "/api/sales/a%7Bb%7D",
        "/api/orders/none",
        "/api/orders/ord_none_1_1",
        "/api/admin/sales/none/audit",
        "/api/admin/sales/none/orders.csv",
        "/api/admin/products/none"
      })
  void returnsNotFoundForAnUnknownId(String path) {
    assertThat((path.contains("admin") ? admin : ann.api()).send("GET " + path).getOutcome())
        .isEqualTo("404 not-found");
  }

  @ParameterizedTest
  @ValueSource(strings = {"text/html", "application/problem+json", "garbage;;"})
  void respondsWithJsonForAnyAcceptHeader(String accept) {
    for (String path : List.of("/api/orders", "/api/sales")) {
      assertThat(
              ann.api()
                  .withHeader("Accept", accept)
                  .send("GET " + path)
                  .requireSuccess()
                  .getHeader("Content-Type"))
          .startsWith("application/json");
    }
  }

  @Test
  void appliesTheSameBodyLimitAndResponseToAnUnnormalizedPath() {
    assertThat(ann.api().send("POST /api/admin/../addresses", " ".repeat(70_000)).getOutcome())
        .isEqualTo("413 too-large");
    assertThat(
            ann.api()
                .withHeader("Accept", "text/html")
                .send("POST /api;x/addresses", ADDRESS)
                .getField("city"))
        .isEqualTo(ADDRESS.get("city"));
  }

  @Test
  void acceptsEachTokenTypeOnlyOnItsOwnRoutes() {
    ApiClient anonymous = operator.createAnonymousClient();

    assertThat(List.of(anonymous, anonymous.withToken("wrong"), ann.api()))
        .allSatisfy(
            client -> assertThat(client.send("GET /api/admin/products").status()).isEqualTo(401));
    assertThat(List.of(anonymous, anonymous.withToken("wrong"), admin))
        .allSatisfy(client -> assertThat(client.send("GET /api/orders").status()).isEqualTo(401));
  }

  @Test
  void limitsBodySizeNestingDepthAndBatchSize() throws Exception {
    SaleClient sale = openSale(1, 1);
    List<String> tooManyShopperIds =
        IntStream.rangeClosed(0, 10_000).mapToObj(String::valueOf).toList();

    assertThat(ann.placeOrder(sale, "k", " ".repeat(200_000) + "{}").getOutcome())
        .isEqualTo("413 too-large");
    assertThat(ann.placeOrder(sale, "k", "{\"lines\":" + "[".repeat(5000)).status()).isIn(400, 422);
    assertInvalid(
        admin.send("POST /api/admin/shopper-tokens", Map.of("shoppers", tooManyShopperIds)),
        "shoppers");
  }

  @Test
  void limitsTheSizeOfAChunkedBody() {
    IntFunction<ApiResponse> sendBodyOfSize =
        size -> ann.api().send("POST /api/addresses", createPaddedStream(ADDRESS, size));

    assertThat(
            IntStream.of(1000, 65_537, 4 << 20, 65_536)
                .mapToObj(sendBodyOfSize)
                .map(ApiResponse::getOutcome))
        .containsExactly("201", "413 too-large", "413 too-large", "201");
  }

  @Test
  void rejectsAnOversizedChunkedAdminRequestWithoutSideEffects() {
    String route = " /api/admin/products/" + operator.createProduct(1);
    Map<String, ?> product = Map.of("name", "Boot", "listPrice", 1, "currency", "EUR", "stock", 1);

    assertThat(admin.send("PUT" + route, createPaddedStream(product, (8 << 20) + 1)).getOutcome())
        .isEqualTo("413 too-large");
    assertThat(admin.send("GET" + route).getField("name")).isNotEqualTo("Boot");
    assertThat(admin.send("PUT" + route, createPaddedStream(product, 8 << 20)).getField("name"))
        .isEqualTo("Boot");
  }

  /** Returns {@code json} padded to {@code sizeBytes}, as a stream so that it is sent chunked. */
  private static InputStream createPaddedStream(Object json, int sizeBytes) {
    String text = ApiResponse.JSON.valueToTree(json).toString();
    byte[] body = text.getBytes(StandardCharsets.UTF_8);
    byte[] paddedBody = Arrays.copyOf(body, sizeBytes);
    Arrays.fill(paddedBody, body.length, sizeBytes, (byte) ' ');
    return new ByteArrayInputStream(paddedBody);
  }

  private static void assertInvalid(ApiResponse response, String field) {
    assertThat(response.getOutcome()).as("%s", response).isEqualTo("422 invalid");
    assertThat(response.getHeader("Content-Type")).startsWith("application/problem+json");
    assertThat(response.getField("detail")).contains(field);
  }
}
