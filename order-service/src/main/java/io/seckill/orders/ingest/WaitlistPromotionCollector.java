package io.seckill.orders.ingest;

import io.seckill.domain.event.SaleCommit;
import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.order.Order;
import io.seckill.orders.jdbc.BulkSql;
import java.util.ArrayList;
import java.util.List;

/** Collects the orders that were placed from a waitlist or raffle entry. */
final class WaitlistPromotionCollector {
  private final List<String> orderIds = new ArrayList<>();

  /** A promotion is a new order that is followed directly by the removal of its shopper's entry. */
  void collectPromotions(SaleCommit commit) {
    SaleEvent previousEvent = null;
    for (SaleEvent event : commit.events()) {
      if (event instanceof SaleEvent.WaitlistChanged change
          && change.entry() == null
          && previousEvent instanceof SaleEvent.OrderChanged(Order order)
          && order.placedSequence() == order.version()
          && order.shopperId().equals(change.shopperId())) {
        orderIds.add(order.id());
      }
      previousEvent = event;
    }
  }

  /** Must run in the transaction that inserts the orders. */
  void insertNotifications(BulkSql sql) {
    if (!orderIds.isEmpty()) {
      sql.update(
          "insert into pending_promotion_notification select unnest(?::text[]) on conflict do nothing",
          (Object) orderIds.toArray(String[]::new));
    }
  }
}
