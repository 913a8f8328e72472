package io.seckill.orders.query;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.test.junit.QuarkusTest;
import io.seckill.domain.event.SaleCommit;
import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.sale.SaleStatus;
import io.seckill.orders.FakeSaleWriter;
import io.seckill.orders.OrderServiceTestBase;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class OrderQueryTest extends OrderServiceTestBase {
  @Test
  void listsShopperOrdersNewestFirstExceptForExcludedSales() {
    String shopperId = generateId("ann");
    FakeSaleWriter includedSale = createSale(10);
    FakeSaleWriter excludedSale = createSale(10);
    List<String> orderIds =
        Stream.generate(() -> includedSale.placeHold(shopperId).id()).limit(5).toList();
    includedSale.placeHold("bob");
    excludedSale.placeHold(shopperId);
    for (FakeSaleWriter sale : List.of(includedSale, excludedSale)) {
      sale.commitEvents();
      waitUntilOutboxEmpty(sale);
    }

    assertThat(
            getAllItems(
                "/internal/shoppers/orders?limit=2&shopper="
                    + shopperId
                    + "&except=other,"
                    + excludedSale.id))
        .extracting(order -> order.get("id").asText())
        .isEqualTo(orderIds.reversed());
    assertThat(getAllItems("/internal/shoppers/orders?except=&shopper=" + shopperId)).hasSize(6);
  }

  @Test
  void listsEachSaleActionWithItsTimestamp() {
    FakeSaleWriter sale = createSale(10);
    sale.applyTransition(SaleEvent.Transition.PAUSED, SaleStatus.Stage.STARTED);
    sale.moveStock("add:1", 5);
    SaleCommit commit = sale.commitEvents();

    List<JsonNode> history = getAllItems("/api/admin/sales/" + sale.id + "/history?limit=3");
    assertThat(history)
        .extracting(entry -> entry.get("action").asText())
        .containsExactly("warmed", "opened", "paused", "stock-moved");
    assertThat(history.getLast().get("units").asLong()).isEqualTo(5);
    assertThat(Instant.parse(history.getLast().get("at").asText()).toEpochMilli())
        .isEqualTo(commit.committedAt());
  }

  @ParameterizedTest
  @CsvSource({
    "/internal/orders/nonsense, 404",
    "/api/admin/orders/ord_never_1_1, 404",
    "/api/admin/orders/a%00b, 404",
    "/api/admin/sales/never/history, 404",
    "/api/admin/refunds-due?cursor=x, 422",
    "/api/admin/refunds-due?limit=0, 422",
    "/internal/shoppers/orders, 422",
    "/internal/shoppers/orders?shopper=a&cursor=x, 422",
    "/internal/shoppers/orders?shopper=a&cursor=999999999999999-1-a, 200"
  })
  void returnsTheExpectedStatusForInvalidParameters(String path, int expectedStatus) {
    assertThat(sendRequest("GET", path, null).statusCode()).isEqualTo(expectedStatus);
  }
}
