package io.seckill.inventory.decision;

import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.order.Order;
import io.seckill.domain.order.WaitlistEntry;
import io.seckill.domain.payment.Payment;

/** A type of record that a sale stores by key. Each type is one Redis hash. */
public record RecordType<V>(Class<V> valueClass) {
  /** Keyed by shopper id. */
  public static final RecordType<ShopperQuota> QUOTAS = new RecordType<>(ShopperQuota.class);

  /** The order id for each {@link #formatIdempotencyField}. */
  public static final RecordType<String> IDEMPOTENCY_KEYS = new RecordType<>(String.class);

  public static final RecordType<Order> ORDERS = new RecordType<>(Order.class);
  public static final RecordType<Payment> PAYMENTS = new RecordType<>(Payment.class);

  /** Keyed by shopper id. */
  public static final RecordType<WaitlistEntry> WAITLIST_ENTRIES =
      new RecordType<>(WaitlistEntry.class);

  public static final RecordType<SaleEvent.StockMoved> STOCK_MOVES =
      new RecordType<>(SaleEvent.StockMoved.class);

  /** Unique for each pair, since {@code shopperId} contains no space. */
  public static String formatIdempotencyField(String shopperId, String idempotencyKey) {
    return shopperId + " " + idempotencyKey;
  }
}
