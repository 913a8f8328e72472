package io.seckill.orders.privacy;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.shopper.ShopperIds;
import io.seckill.orders.jdbc.Transactions;
import io.seckill.orders.repository.OrderRepository;
import io.seckill.orders.repository.RaffleEntrantRepository;
import io.seckill.orders.repository.SaleRepository;
import io.seckill.orders.repository.WaitlistEntryRepository;
import io.seckill.orders.shopper.ShopperDataBarrier;
import io.seckill.orders.shopper.ShopperProfileService;
import jakarta.inject.Singleton;

/**
 * Erases a shopper's personal data. Their orders are kept under an alias, so stock and payment
 * totals do not change.
 */
@Singleton
final class PersonalDataEraser {
  private final Transactions transactions;
  private final ShopperDataBarrier barrier;
  private final ShopperProfileService profiles;
  private final SaleRepository sales;
  private final OrderRepository orders;
  private final WaitlistEntryRepository waitlistEntries;
  private final RaffleEntrantRepository raffleEntrants;
  private final DeadLetterAnonymizer deadLetterAnonymizer;
  private final ShopperSalesQuery shopperSales;

  PersonalDataEraser(
      Transactions transactions,
      ShopperDataBarrier barrier,
      ShopperProfileService profiles,
      SaleRepository sales,
      OrderRepository orders,
      WaitlistEntryRepository waitlistEntries,
      RaffleEntrantRepository raffleEntrants,
      DeadLetterAnonymizer deadLetterAnonymizer,
      ShopperSalesQuery shopperSales) {
    this.transactions = transactions;
    this.barrier = barrier;
    this.profiles = profiles;
    this.sales = sales;
    this.orders = orders;
    this.waitlistEntries = waitlistEntries;
    this.raffleEntrants = raffleEntrants;
    this.deadLetterAnonymizer = deadLetterAnonymizer;
    this.shopperSales = shopperSales;
  }

  void eraseShopper(String shopperId) {
    barrier.awaitAllOutboxes();
    for (String saleId : transactions.call(() -> shopperSales.findSaleIds(shopperId))) {
      transactions.run(() -> eraseFromSale(saleId, shopperId));
    }
    transactions.run(() -> raffleEntrants.deleteShopperEntries(shopperId));
    // Last, because an order that still has shopperId can add an entry to their feed.
    profiles.eraseProfile(shopperId);
  }

  private void eraseFromSale(String saleId, String shopperId) {
    if (!sales.lockCheckpoint(saleId).sealed() && isInSaleAfterReplay(saleId, shopperId)) {
      // Erasing only the rows would leave the copy in Redis, and the audit would report a
      // difference.
      throw ErrorCode.UNAVAILABLE
          .withDetail(
              "Sale "
                  + saleId
                  + " still has an order or a waitlist entry of this shopper; retry the request")
          .toException();
    }
    String alias = ShopperIds.generateAlias();
    orders.anonymizeOrders(saleId, new SaleEvent.ShopperErased(shopperId, alias), null);
    waitlistEntries.deleteEntry(saleId, shopperId);
    deadLetterAnonymizer.anonymizeCommits(saleId, shopperId, alias);
  }

  /**
   * Whether the shopper will have an order or a waitlist entry once the parked commits are applied.
   */
  private boolean isInSaleAfterReplay(String saleId, String shopperId) {
    boolean hasOrder = orders.hasShopperOrder(saleId, shopperId);
    boolean hasWaitlistEntry = waitlistEntries.hasEntry(saleId, shopperId);
    for (SaleEvent event :
        deadLetterAnonymizer.findShopperEvents(saleId, shopperId, /* onlyParked= */ true)) {
      if (event instanceof SaleEvent.WaitlistChanged change) {
        hasWaitlistEntry = change.entry() != null;
      } else {
        hasOrder = event instanceof SaleEvent.OrderChanged;
      }
    }
    return hasOrder || hasWaitlistEntry;
  }
}
