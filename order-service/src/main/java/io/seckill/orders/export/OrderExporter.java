package io.seckill.orders.export;

import io.seckill.domain.error.ErrorCode;
import io.seckill.orders.jdbc.Transactions;
import io.seckill.orders.outbox.IngestBarrier;
import io.seckill.orders.outbox.IngestTimeouts;
import io.seckill.orders.repository.OrderRepository;
import io.seckill.orders.repository.SaleCheckpoint;
import io.seckill.orders.repository.SaleRepository;
import io.seckill.orders.repository.SequenceRange;
import io.seckill.orders.repository.StoredOrder;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;

/**
 * Exports a sale's orders with one transaction per page, so that a slow client holds no Postgres
 * connection.
 */
@Singleton
final class OrderExporter {
  private final Transactions transactions;
  private final SaleRepository sales;
  private final OrderRepository orders;
  private final IngestBarrier barrier;

  OrderExporter(
      Transactions transactions,
      SaleRepository sales,
      OrderRepository orders,
      IngestBarrier barrier) {
    this.transactions = transactions;
    this.sales = sales;
    this.orders = orders;
    this.barrier = barrier;
  }

  /**
   * Waits for ingest and returns the checkpoint's sequence number. Unless {@code allowPartial},
   * throws if Postgres still lags.
   */
  long awaitLastSequence(String saleId, boolean allowPartial) {
    boolean isCurrent =
        transactions.call(() -> sales.getCheckpoint(saleId)).sealed()
            || barrier.tryAwaitSaleApplied(
                saleId, allowPartial ? IngestTimeouts.BEST_EFFORT : IngestTimeouts.EXPORT);
    if (!isCurrent && !allowPartial) {
      throw ErrorCode.UNAVAILABLE
          .withDetail(
              "Postgres may lack orders of sale "
                  + saleId
                  + " that are still queued or parked. Add ?partial=true to export those that it has")
          .toException();
    }
    SaleCheckpoint checkpoint = transactions.call(() -> sales.getCheckpoint(saleId));
    if (!checkpoint.hasEvents()) {
      throw isCurrent
          ? SaleRepository.createNotFoundException(saleId)
          : IngestBarrier.createLagException(saleId);
    }
    return checkpoint.head().sequence();
  }

  void writeOrders(String saleId, long lastSequence, OrderCsvWriter writer) throws IOException {
    for (SequenceRange range = SequenceRange.startingAfter(0);
        range.afterSequence() < lastSequence;
        range = range.getNextRange()) {
      for (StoredOrder storedOrder : readPage(saleId, range)) {
        writer.writeOrder(storedOrder.order());
      }
    }
    writer.flush();
  }

  private List<StoredOrder> readPage(String saleId, SequenceRange range) {
    return transactions.call(() -> orders.readOrdersPlacedIn(saleId, range));
  }
}
