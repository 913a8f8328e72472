package io.seckill.systemtest.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.harness.ApiClient;
import io.seckill.harness.ApiResponse;
import io.seckill.harness.OperatorClient;
import io.seckill.harness.SaleClient;
import io.seckill.harness.SaleClient.StockCounts;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;

final class SaleAdministrationIT extends AbstractSharedStackTest {
  @Test
  void appliesPauseResumeAndEndSynchronouslyAndRecordsThem() throws Exception {
    SaleClient sale = openSale(5, 5);

    for (String[] step :
        new String[][] {{"pause", "409 paused"}, {"resume", "201"}, {"end", "409 ended"}}) {
      sale.sendAction(step[0]).requireSuccess();
      sale.sendAction(step[0]).requireSuccess();
      assertThat(ann.placeOrder(sale, 1).getOutcome()).as("after " + step[0]).isEqualTo(step[1]);
    }
    sale.awaitPostgres();
    List<JsonNode> history = operator.listAll(sale.getAdminPath() + "/history");
    for (String historyAction : List.of("paused", "resumed", "ended")) {
      assertThat(history)
          .filteredOn(
              entry -> entry.valueStream().anyMatch(value -> value.asText().equals(historyAction)))
          .as("%s in %s", historyAction, history)
          .singleElement()
          .satisfies(
              entry ->
                  assertThat(Instant.parse(entry.path("at").asText())).isBefore(Instant.now()));
    }
  }

  @Test
  void movesStockOncePerIdempotencyKey() throws Exception {
    SaleClient sale = openSale(5, 5);
    operator.setStock(sale.getFirstSku(), 10);
    BiFunction<String, Object, ApiResponse> moveStock =
        (idempotencyKey, body) ->
            admin
                .withHeader("Idempotency-Key", idempotencyKey)
                .send(
                    "POST " + sale.getAdminPath() + "/items/" + sale.getFirstSku() + "/stock",
                    body);
    ann.placeOrder(sale, 2).requireSuccess();

    for (int attempt = 0; attempt < 2; attempt++) {
      moveStock.apply("in", Map.of("add", 4)).requireSuccess();
      moveStock.apply("out", Map.of("withdraw", 6)).requireSuccess();
    }
    assertThat(moveStock.apply("too-many-in", Map.of("add", 13)).status()).isEqualTo(409);
    assertThat(moveStock.apply("too-many-out", Map.of("withdraw", 2)).status()).isEqualTo(409);
    assertThat(sale.getStockCounts()).isEqualTo(new StockCounts(1, 0, 2));
    waitUntilAsserted(() -> assertThat(operator.getStock(sale.getFirstSku())).isEqualTo(12));
    sale.settle();
    assertThat(operator.getStock(sale.getFirstSku())).isEqualTo(13);
  }

  @Test
  void rejectsASaleEditWithAStaleEtag() throws Exception {
    SaleClient sale = openSale(1, 1);
    ApiClient conditionalClient =
        admin.withHeader("If-Match", admin.send("GET " + sale.getAdminPath()).getHeader("ETag"));
    Instant endsAt =
        Instant.now().plusSeconds(7200).truncatedTo(java.time.temporal.ChronoUnit.SECONDS);

    conditionalClient
        .send("PATCH " + sale.getAdminPath(), Map.of("endsAt", endsAt.toString()))
        .requireSuccess();
    assertThat(
            conditionalClient
                .send(
                    "PATCH " + sale.getAdminPath(),
                    Map.of("endsAt", endsAt.plusSeconds(1).toString()))
                .status())
        .isEqualTo(412);
    waitUntilAsserted(
        () ->
            assertThat(
                    Instant.parse(
                        operator
                            .createAnonymousClient()
                            .send("GET /api/sales/" + sale.id())
                            .getField("endsAt")))
                .isEqualTo(endsAt));
  }

  @Test
  void rejectsAStaleProductEditThatWouldRestoreAllocatedStock() {
    Map<String, Object> item = operator.createItem(5, 1);
    String route = " /api/admin/products/" + item.get("sku");
    ApiResponse staleProduct = admin.send("GET" + route);
    createSale(List.of(item), Map.of());

    assertThat(
            admin
                .withHeader("If-Match", staleProduct.getHeader("ETag"))
                .send("PUT" + route, staleProduct.text())
                .status())
        .isEqualTo(412);
    assertThat(
            admin
                .send("PUT" + route, Map.of("name", "Renamed", "listPrice", 1, "currency", "EUR"))
                .getField("stock"))
        .isEqualTo("0");
  }

  @Test
  void replacesASaleOnlyBeforeItOpens() throws Exception {
    Map<String, Object> item = operator.createItem(5, 1);
    SaleClient sale =
        createSale(List.of(item), Map.of("startsAt", Instant.now().plusSeconds(1800).toString()))
            .awaitState("scheduled");
    Map<String, Object> replacement =
        OperatorClient.buildSaleRequest(
            List.of(Map.of("sku", sale.getFirstSku(), "price", 100, "stock", 3)),
            Map.of("id", sale.id()));

    admin.send("PUT " + sale.getAdminPath(), replacement).requireSuccess();
    assertThat(ann.placeOrder(sale.awaitState("open"), 1).getField("total")).isEqualTo("100");
    assertThat(operator.getStock(sale.getFirstSku())).isEqualTo(2);
    assertThat(admin.send("PUT " + sale.getAdminPath(), replacement).status()).isEqualTo(409);
  }

  @Test
  void cancelsAllOrdersAndReturnsAllStockOfACancelledSale() throws Exception {
    SaleClient sale = openSale(5, 1, LONG_HOLDS);
    String heldOrderId = ann.buyOneUnit(sale);
    String paidOrderId = bob.buyOneUnit(sale);
    paymentProvider.payOrder(paidOrderId);

    sale.sendAction("cancel").requireSuccess();
    sale.awaitState("settled");
    assertThat(List.of(ann.getOrderState(heldOrderId), bob.getOrderState(paidOrderId)))
        .containsExactly("cancelled", "refund-due");
    assertThat(operator.getStock(sale.getFirstSku())).isEqualTo(5);
  }
}
