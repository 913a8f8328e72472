package io.seckill.orders.shopper;

import io.seckill.domain.error.ErrorCode;
import io.seckill.orders.outbox.IngestBarrier;
import io.seckill.orders.outbox.IngestTimeouts;
import io.seckill.runtime.concurrent.Deadline;
import jakarta.inject.Singleton;

/**
 * Waits for the sale and shopper outboxes, whose entries an export would miss and an erasure would
 * not remove.
 */
@Singleton
public final class ShopperDataBarrier {
  private final IngestBarrier saleBarrier;
  private final ShopperOutboxRelay shopperRelay;

  ShopperDataBarrier(IngestBarrier saleBarrier, ShopperOutboxRelay shopperRelay) {
    this.saleBarrier = saleBarrier;
    this.shopperRelay = shopperRelay;
  }

  /**
   * Throws {@code UNAVAILABLE} if Postgres has not caught up within {@link
   * IngestTimeouts#REQUIRED}.
   */
  public void awaitAllOutboxes() {
    Deadline deadline = Deadline.after(IngestTimeouts.REQUIRED);
    if (!saleBarrier.awaitAllSalesIngested(deadline)
        || !shopperRelay.awaitChangesIngested(deadline)) {
      throw ErrorCode.UNAVAILABLE
          .withDetail(
              "Postgres has not ingested the sale and shopper outboxes within "
                  + IngestTimeouts.REQUIRED.toSeconds()
                  + " seconds")
          .toException();
    }
  }
}
