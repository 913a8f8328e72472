package io.seckill.baseline;

import io.vertx.core.Future;

/**
 * A design that sells one item, with a limit per shopper, idempotent retries and a durable record.
 */
interface BaselineDesign {
  long SOLD_OUT = -1;
  long LIMIT_REACHED = -2;

  Future<?> openSale(String saleId, long unitCount);

  /** Returns the positive order number, {@link #SOLD_OUT} or {@link #LIMIT_REACHED}. */
  Future<Long> placeOrder(BaselineOrderRequest request);
}
