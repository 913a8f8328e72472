package io.seckill.orders.webhook;

import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.json.Json;
import io.seckill.domain.order.Order;
import io.seckill.domain.sale.SaleDefinition;
import io.seckill.orders.jdbc.BulkSql;
import io.seckill.orders.jdbc.SqlColumns;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** Collects webhook events, and inserts their deliveries in the transaction that causes them. */
public final class WebhookOutboxWriter {
  /** The {@code data} of a sale event. */
  @Schema(name = "SaleEvent")
  record SaleData(String id, String name, Instant startsAt, Instant endsAt, long sequence) {}

  /** Becomes one {@link WebhookDelivery} for each endpoint that subscribes to {@code type}. */
  private record PendingEvent(
      String type, String subjectId, long sequence, String detail, long occurredAtMillis) {}

  private final List<PendingEvent> events = new ArrayList<>();

  public void addOrderEvent(Order order, long occurredAtMillis) {
    events.add(
        new PendingEvent(
            WebhookEventTypes.toEventType(order.state()),
            order.id(),
            order.version(),
            Objects.toString(order.paymentId(), ""),
            occurredAtMillis));
  }

  public void addSaleEvent(SaleEvent.SaleChanged change, long sequence, long occurredAtMillis) {
    if (WebhookEventTypes.PUBLISHED_TRANSITIONS.contains(change.transition())) {
      SaleDefinition definition = change.definition();
      SaleData data =
          new SaleData(
              definition.id(),
              definition.name(),
              Instant.ofEpochMilli(definition.startsAt()),
              Instant.ofEpochMilli(definition.endsAt()),
              sequence);
      events.add(
          new PendingEvent(
              WebhookEventTypes.toEventType(change.transition()),
              definition.id(),
              sequence,
              Json.toText(data),
              occurredAtMillis));
    }
  }

  public void insertDeliveries(BulkSql sql) {
    if (events.isEmpty()
        || sql.queryList("select from webhook_endpoint limit 1", row -> true).isEmpty()) {
      return;
    }
    sql.update(
"""
insert into webhook_delivery (endpoint, type, subject, sequence, detail, occurred_at)
select endpoint.id, type, subject, sequence, detail, from_epoch_millis(occurred_at)
from unnest(?::text[], ?::text[], ?::bigint[], ?::text[], ?::bigint[])
     with ordinality event (type, subject, sequence, detail, occurred_at, position)
join webhook_endpoint endpoint on endpoint.events = '{}' or type = any(endpoint.events)
order by position
""",
        SqlColumns.toTextArray(events, PendingEvent::type),
        SqlColumns.toTextArray(events, PendingEvent::subjectId),
        SqlColumns.toLongArray(events, PendingEvent::sequence),
        SqlColumns.toTextArray(events, PendingEvent::detail),
        SqlColumns.toLongArray(events, PendingEvent::occurredAtMillis));
  }
}
