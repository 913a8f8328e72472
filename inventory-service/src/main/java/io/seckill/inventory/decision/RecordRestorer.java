package io.seckill.inventory.decision;

import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.order.Order;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Recomputes a sale's records from the events that order-service returns. */
public final class RecordRestorer {
  private RecordRestorer() {}

  /** Returns the shoppers whose quotas {@link #restoreRecords} requires. */
  public static Set<String> collectShopperIds(List<SaleEvent> events) {
    Set<String> shopperIds = new LinkedHashSet<>();
    for (SaleEvent event : events) {
      if (event instanceof SaleEvent.OrderChanged changed) {
        shopperIds.add(changed.order().shopperId());
      }
    }
    return shopperIds;
  }

  /** Returns the records for one page. Each order must occur once across all pages. */
  public static RecordSet restoreRecords(List<SaleEvent> events, RecordSet quotas) {
    RecordSet records = new RecordSet();
    for (SaleEvent event : events) {
      switch (event) {
        case SaleEvent.OrderChanged changed -> restoreOrder(changed.order(), quotas, records);
        case SaleEvent.PaymentChanged changed ->
            records.put(RecordType.PAYMENTS, changed.payment().id(), changed.payment());
        case SaleEvent.WaitlistChanged changed ->
            records.put(RecordType.WAITLIST_ENTRIES, changed.shopperId(), changed.entry());
        case SaleEvent.StockMoved moved -> records.put(RecordType.STOCK_MOVES, moved.id(), moved);
        default -> {} // The other events change the sale's state, which is restored separately.
      }
    }
    return records;
  }

  private static void restoreOrder(Order order, RecordSet quotas, RecordSet records) {
    String shopperId = order.shopperId();
    ShopperQuota quota =
        (records.containsKey(RecordType.QUOTAS, shopperId) ? records : quotas)
            .get(RecordType.QUOTAS, shopperId);
    records.put(
        RecordType.QUOTAS,
        shopperId,
        Objects.requireNonNullElse(quota, ShopperQuota.EMPTY).applyOrder(order, 1));
    records.put(RecordType.ORDERS, order.id(), order);
    if (!order.idempotencyKey().isEmpty()) {
      records.put(
          RecordType.IDEMPOTENCY_KEYS,
          RecordType.formatIdempotencyField(shopperId, order.idempotencyKey()),
          order.id());
    }
  }
}
