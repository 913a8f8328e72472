package io.seckill.orders.query;

import static java.util.Objects.requireNonNull;

import io.seckill.domain.crypto.Sha256;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.order.Order;
import io.seckill.domain.sale.AdmissionPolicy;
import io.seckill.domain.sale.DrawPage;
import io.seckill.domain.sale.Raffle;
import io.seckill.domain.sale.RaffleEntrant;
import io.seckill.domain.sale.SaleState;
import io.seckill.orders.jdbc.Transactions;
import io.seckill.orders.repository.OrderRepository;
import io.seckill.orders.repository.RaffleEntrantRepository;
import io.seckill.orders.repository.RaffleEntryRepository;
import io.seckill.orders.repository.SaleRepository;
import jakarta.inject.Singleton;

/** Reads a raffle's record from one Postgres snapshot. */
@Singleton
final class RaffleRecordReader {
  /**
   * A promotion is three consecutive events: the order, the removal of the entry, and its outcome.
   */
  private static final long ORDER_TO_OUTCOME_OFFSET = 2;

  private final Transactions transactions;
  private final SaleRepository sales;
  private final OrderRepository orders;
  private final RaffleEntryRepository entries;
  private final RaffleEntrantRepository entrants;

  RaffleRecordReader(
      Transactions transactions,
      SaleRepository sales,
      OrderRepository orders,
      RaffleEntryRepository entries,
      RaffleEntrantRepository entrants) {
    this.transactions = transactions;
    this.sales = sales;
    this.orders = orders;
    this.entries = entries;
    this.entrants = entrants;
  }

  DrawPage readDrawPage(String saleId, long pageIndex) {
    return transactions.callInSnapshot(
        () -> {
          SaleState sale = sales.findState(saleId).orElse(null);
          if (sale == null || !sale.definition().admission().isRaffleAtStage(Raffle.Stage.DRAWN)) {
            throw ErrorCode.UNAVAILABLE
                .withDetail("The draw of sale " + saleId + " is being recorded")
                .toException();
          }
          AdmissionPolicy admission = sale.definition().admission();
          String seed = requireNonNull(admission.seed());
          long pageCount = entries.countPages(saleId);
          return new DrawPage(
              seed,
              Sha256.digestToHex(seed),
              requireNonNull(admission.raffle()).units(),
              sale.head().sequence(),
              pageCount,
              entries.findPage(saleId, pageIndex),
              pageIndex + 1 < pageCount ? Long.toString(pageIndex + 1) : null);
        });
  }

  RaffleEntrant readEntrant(String saleId, String shopperId) {
    return transactions.callInSnapshot(
        () -> {
          long asOfSequence = sales.getCheckpoint(saleId).head().sequence();
          DrawPage.Entry entry =
              entrants
                  .findEntryNumber(saleId, shopperId)
                  .flatMap(entryNumber -> entries.findEntry(saleId, entryNumber))
                  .orElse(null);
          if (entry == null) {
            return new RaffleEntrant(asOfSequence, null, null);
          }
          String orderId =
              orders
                  .findOrderPlacedAt(
                      saleId, shopperId, entry.outcomeSequence() - ORDER_TO_OUTCOME_OFFSET)
                  .map(Order::id)
                  .orElse(null);
          return new RaffleEntrant(asOfSequence, entry.entryNumber(), orderId);
        });
  }
}
