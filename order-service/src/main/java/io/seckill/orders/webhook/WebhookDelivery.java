package io.seckill.orders.webhook;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.util.RawValue;
import io.seckill.domain.json.Json;
import io.seckill.domain.order.Order;
import io.seckill.domain.order.OrderView;
import io.seckill.domain.shopper.ShopperIds;
import io.seckill.orders.repository.AdminOrderView;
import io.seckill.orders.repository.StoredOrder;
import java.time.Instant;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One event to send to one endpoint.
 *
 * @param subjectId the id of the order or the sale
 * @param detail for a sale, the JSON of its data; for an order, its payment id at the time, or
 *     empty
 * @param failureCount the failed attempts since it was last queued
 */
record WebhookDelivery(
    String endpointId,
    long number,
    String type,
    String subjectId,
    long sequence,
    String detail,
    Instant occurredAt,
    int failureCount) {
  private record Payload(String type, Instant timestamp, Object data) {}

  private static final Pattern MESSAGE_ID = Pattern.compile("msg_([0-9a-f]+)_(\\d{1,18})");

  /** Returns the {@code webhook-id} header, which is the same for every attempt. */
  static String formatMessageId(String endpointId, long number) {
    return endpointId.replace("wh_", "msg_") + "_" + number;
  }

  /**
   * Returns the delivery number, or 0, which is never assigned, if {@code messageId} is not of this
   * endpoint.
   */
  static long parseNumber(String messageId, String endpointId) {
    Matcher matcher = MESSAGE_ID.matcher(messageId);
    return matcher.matches() && endpointId.equals("wh_" + matcher.group(1))
        ? Long.parseLong(matcher.group(2))
        : 0;
  }

  String getMessageId() {
    return formatMessageId(endpointId, number);
  }

  /**
   * Takes the shopper and address from the current order, so that an erasure also covers pending
   * deliveries.
   */
  byte[] encodePayload(Map<String, StoredOrder> ordersById) {
    Order.State state = WebhookEventTypes.parseOrderState(type);
    if (state == null) {
      return Json.toBytes(new Payload(type, occurredAt, new RawValue(detail)));
    }
    Order order =
        requireNonNull(ordersById.get(subjectId), () -> "Postgres no longer has order " + subjectId)
            .order();
    AdminOrderView data =
        new AdminOrderView(
            OrderView.of(order.withState(state, order.allocation()), null),
            ShopperIds.toDisplayId(order.shopperId()),
            ShopperIds.getOrigin(order.shopperId()),
            detail.isEmpty() ? null : detail,
            sequence);
    return Json.toBytes(new Payload(type, occurredAt, data));
  }
}
