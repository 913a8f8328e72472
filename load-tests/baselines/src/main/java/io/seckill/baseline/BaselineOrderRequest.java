package io.seckill.baseline;

import io.seckill.domain.order.Order;
import io.seckill.domain.order.OrderIds;
import io.seckill.domain.order.OrderView;
import java.time.Instant;
import java.util.List;

/** A validated order for the single item of a sale. */
record BaselineOrderRequest(String saleId, String shopperId, String idempotencyKey, long quantity) {
  static final String SKU = "SHOE-42";
  static final String CURRENCY = "EUR";
  static final long PRICE = 9900;
  static final long LIMIT_PER_SHOPPER = 1;

  String getIdempotencyField() {
    return shopperId + " " + idempotencyKey;
  }

  OrderView toOrderView(long orderNumber) {
    return new OrderView(
        OrderIds.format(saleId, 1, orderNumber),
        saleId,
        Order.State.CONFIRMED,
        List.of(new Order.Line(SKU, quantity, PRICE)),
        quantity * PRICE,
        CURRENCY,
        Instant.ofEpochMilli(System.currentTimeMillis()),
        null,
        null,
        null);
  }
}
