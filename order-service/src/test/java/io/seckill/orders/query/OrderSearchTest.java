package io.seckill.orders.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.test.junit.QuarkusTest;
import io.seckill.domain.order.Order;
import io.seckill.domain.shopper.ShopperIds;
import io.seckill.orders.FakeSaleWriter;
import io.seckill.orders.OrderServiceTestBase;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class OrderSearchTest extends OrderServiceTestBase {
  @Test
  void findsAnOrderByIdAddressOrState() {
    String shopperId = generateId("ann 100%@shop");
    String recipientName = generateId("Müller");
    String paymentId = generateId("pay");
    FakeSaleWriter sale = createSale(10);
    Order orderWithAddress =
        sale.placeHold(
            ShopperIds.fromMintedId(shopperId),
            FakeSaleWriter.createAddress(recipientName),
            new Order.Line(FakeSaleWriter.SHOE, 1, FakeSaleWriter.PRICE));
    Order paidOrder = sale.payOrder(sale.placeHold(ShopperIds.generateAccountId()), paymentId);
    Order minimalOrder = sale.placeHold("bob");
    sale.commitEvents();
    waitUntilOutboxEmpty(sale);

    assertThat(searchOrderIds("sale=" + sale.id))
        .containsExactly(minimalOrder.id(), paidOrder.id(), orderWithAddress.id());
    assertThat(searchOrderIds("sale=" + sale.id + "&state=held"))
        .containsExactly(minimalOrder.id(), orderWithAddress.id());
    assertThat(
            List.of(shopperId, recipientName.replace("M", "m"), " " + orderWithAddress.id() + " "))
        .allSatisfy(
            text ->
                assertThat(searchOrderIds(buildTextQuery(text)))
                    .containsExactly(orderWithAddress.id()));
    assertThat(List.of(paymentId, paidOrder.shopperId(), paidOrder.shopperId().substring(0, 20)))
        .allSatisfy(
            text ->
                assertThat(searchOrderIds(buildTextQuery(text))).containsExactly(paidOrder.id()));
    assertThat(searchOrderIds(buildTextQuery(paymentId) + "&state=held")).isEmpty();
    assertThat(searchOrderIds(buildTextQuery("b_b") + "&sale=" + sale.id)).isEmpty();
  }

  @Test
  void paginatesAcrossSales() {
    String shopperId = generateId("ann");
    List<String> orderIds = new ArrayList<>();
    for (FakeSaleWriter sale : List.of(createSale(10), createSale(10), createSale(10))) {
      orderIds.addAll(
          List.of(
              sale.placeHold(shopperId).id(),
              sale.placeHold(shopperId).id(),
              sale.placeHold(shopperId).id()));
      sale.commitEvents();
      waitUntilOutboxEmpty(sale);
    }

    assertThat(searchOrderIds(buildTextQuery(shopperId)))
        .containsExactlyInAnyOrderElementsOf(orderIds);
    assertThat(searchOrderIds(buildTextQuery(shopperId.substring(1))))
        .isEqualTo(searchOrderIds(buildTextQuery(shopperId)));
  }

  @Test
  void resumesABoundedScanWithoutSkippingOrders() {
    FakeSaleWriter sale = createSale(10);
    List<Long> sequences =
        List.of(100L, 299_999L, 300_000L, 300_001L, 498_000L, 498_001L, 500_000L);
    List<String> orderIds = sequences.stream().map(sequence -> sale.placeHold("bob").id()).toList();
    sale.commitEvents();
    waitUntilOutboxEmpty(sale);
    for (int i = 0; i < orderIds.size(); i++) {
      executeSql(
          "update sale_order set placed_sequence = ? where id = ?",
          sequences.get(i),
          orderIds.get(i));
    }

    JsonNode firstPage = getJson("/api/admin/orders?q=nobody&sale=" + sale.id);
    assertThat(firstPage.get("items")).isEmpty();
    assertThat(firstPage.hasNonNull("next")).isTrue();
    assertThat(getAllItems("/api/admin/orders?sale=" + sale.id))
        .extracting(order -> order.get("id").asText())
        .isEqualTo(orderIds.reversed());
  }

  @ParameterizedTest
  @ValueSource(strings = {"state=lost", "cursor=1-never", "cursor=x", "q=a%00b", "sale=a/b"})
  void rejectsInvalidParameters(String query) {
    assertThat(sendRequest("GET", "/api/admin/orders?" + query, null).statusCode()).isEqualTo(422);
  }

  private static String buildTextQuery(String text) {
    return "q=" + URLEncoder.encode(text, UTF_8);
  }

  private static List<String> searchOrderIds(String query) {
    return getAllItems("/api/admin/orders?limit=2&" + query).stream()
        .map(order -> order.get("id").asText())
        .toList();
  }
}
