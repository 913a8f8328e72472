package io.seckill.orders.webhook;

import static io.seckill.orders.OrderServiceGoldenFiles.readLines;
import static io.seckill.orders.OrderServiceGoldenFiles.readOrder;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.domain.json.Json;
import io.seckill.domain.order.Order;
import io.seckill.orders.repository.StoredOrder;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WebhookFormatTest {
  private static final Instant OCCURRED_AT = Instant.parse("2025-11-11T11:00:00Z");

  @Test
  void encodesMessageIdsAndPayloadsAsVersion1() {
    Order order = readOrder();
    String saleData =
        Json.toText(
            new WebhookOutboxWriter.SaleData(
                "drop", "Drop", OCCURRED_AT, OCCURRED_AT.plusSeconds(3600), 3));
    Map<String, StoredOrder> ordersById = Map.of(order.id(), new StoredOrder(order, null));

    assertThat(readLines("webhook-sale-data.json")).containsExactly(saleData);
    assertThat(
            Stream.of(
                    createDelivery(1, "sale.opened", "drop", saleData),
                    createDelivery(2, "order.held", order.id(), ""),
                    createDelivery(3, "order.confirmed", order.id(), "pay_1"))
                .map(
                    delivery ->
                        delivery.getMessageId()
                            + " "
                            + new String(delivery.encodePayload(ordersById), UTF_8)))
        .isEqualTo(readLines("webhook-messages.txt"));
  }

  @Test
  void keepsTheVersion1EventTypes() {
    assertThat(WebhookEventTypes.ALL).containsAll(readLines("webhook-event-types.txt"));
  }

  @Test
  void roundTripsVersion1Attempts() {
    String json = readLines("webhook-attempts.json").getFirst();
    assertThat(Json.toText(Json.read(json.getBytes(UTF_8), WebhookAttempt[].class)))
        .isEqualTo(json);
  }

  private static WebhookDelivery createDelivery(
      long number, String type, String subjectId, String detail) {
    return new WebhookDelivery("wh_0a1b", number, type, subjectId, 12, detail, OCCURRED_AT, 0);
  }
}
