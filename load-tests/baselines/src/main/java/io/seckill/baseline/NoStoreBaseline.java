package io.seckill.baseline;

import io.vertx.core.Future;

/** Rejects every order without a store call, to measure the cost of the route alone. */
final class NoStoreBaseline implements BaselineDesign {
  @Override
  public Future<?> openSale(String saleId, long unitCount) {
    return Future.succeededFuture();
  }

  @Override
  public Future<Long> placeOrder(BaselineOrderRequest request) {
    return Future.succeededFuture(SOLD_OUT);
  }
}
