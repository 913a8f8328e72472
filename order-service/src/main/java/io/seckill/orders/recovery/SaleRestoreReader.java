package io.seckill.orders.recovery;

import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.order.Order;
import io.seckill.domain.sale.SaleState;
import io.seckill.domain.sale.Stock;
import io.seckill.orders.jdbc.Transactions;
import io.seckill.orders.repository.OrderRepository;
import io.seckill.orders.repository.PaymentRepository;
import io.seckill.orders.repository.SaleCheckpoint;
import io.seckill.orders.repository.SaleHistoryRepository;
import io.seckill.orders.repository.SaleRepository;
import io.seckill.orders.repository.SequenceRange;
import io.seckill.orders.repository.StoredOrder;
import io.seckill.orders.repository.WaitlistEntryRepository;
import io.seckill.runtime.http.Page;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a sale from Postgres in the form in which inventory-service writes it back to Redis. */
@Singleton
final class SaleRestoreReader {
  private final Transactions transactions;
  private final SaleRepository sales;
  private final OrderRepository orders;
  private final PaymentRepository payments;
  private final WaitlistEntryRepository waitlistEntries;
  private final SaleHistoryRepository history;

  SaleRestoreReader(
      Transactions transactions,
      SaleRepository sales,
      OrderRepository orders,
      PaymentRepository payments,
      WaitlistEntryRepository waitlistEntries,
      SaleHistoryRepository history) {
    this.transactions = transactions;
    this.sales = sales;
    this.orders = orders;
    this.payments = payments;
    this.waitlistEntries = waitlistEntries;
    this.history = history;
  }

  SaleState readState(String saleId) {
    return transactions.callInSnapshot(
        () -> {
          SaleState state =
              sales
                  .findState(saleId)
                  .orElseThrow(() -> SaleRepository.createNotFoundException(saleId));
          Map<String, Long> waitlistSizes = waitlistEntries.countEntriesBySku(saleId);
          Map<String, Stock> stock = new HashMap<>();
          state
              .stock()
              .forEach(
                  (sku, item) ->
                      stock.put(
                          sku,
                          item.addWaitlistEntries(
                              waitlistSizes.getOrDefault(sku, 0L) - item.waitlistSize())));
          return new SaleState(state.head(), state.definition(), state.status(), stock);
        });
  }

  /**
   * Returns, as events, the records created in the first non-empty range after {@code
   * afterSequence}.
   */
  Page<SaleEvent> readEventPage(String saleId, long afterSequence) {
    return transactions.callInSnapshot(
        () -> {
          SaleCheckpoint checkpoint = sales.getCheckpoint(saleId);
          if (!checkpoint.hasEvents()) {
            throw SaleRepository.createNotFoundException(saleId);
          }
          long lastSequence = checkpoint.head().sequence();
          List<SaleEvent> events = new ArrayList<>();
          SequenceRange range = SequenceRange.startingAfter(afterSequence);
          for (;
              events.isEmpty() && range.afterSequence() < lastSequence;
              range = range.getNextRange()) {
            orders
                .readOrdersPlacedIn(saleId, range)
                .forEach(
                    storedOrder ->
                        events.add(
                            new SaleEvent.OrderChanged(toRedisOrder(storedOrder, lastSequence))));
            payments
                .findPaymentsInsertedIn(saleId, range)
                .forEach(payment -> events.add(new SaleEvent.PaymentChanged(payment)));
            events.addAll(waitlistEntries.findEntriesCreatedIn(saleId, range));
            events.addAll(history.findStockMovesIn(saleId, range));
          }
          return new Page<>(
              events,
              range.afterSequence() < lastSequence ? Long.toString(range.afterSequence()) : null);
        });
  }

  /**
   * Units restocked after the seal were credited to their product, so the sale still counts them as
   * sold.
   */
  private static Order toRedisOrder(StoredOrder storedOrder, long lastSequence) {
    Order order = storedOrder.order();
    Order.Allocation sealedAllocation = storedOrder.sealedAllocation();
    return sealedAllocation == null
        ? order
        : order
            .withState(order.state(), sealedAllocation)
            .withVersion(Math.min(order.version(), lastSequence));
  }
}
