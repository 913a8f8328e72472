package io.seckill.orders.privacy;

import io.seckill.domain.order.Order;
import io.seckill.domain.order.OrderView;
import io.seckill.domain.order.WaitlistEntry;
import io.seckill.domain.shopper.AccountView;
import io.seckill.domain.shopper.ShopperIds;
import io.seckill.orders.jdbc.Transactions;
import io.seckill.orders.repository.AdminPaymentView;
import io.seckill.orders.repository.OrderRepository;
import io.seckill.orders.repository.PaymentRepository;
import io.seckill.orders.repository.RaffleEntrantRepository;
import io.seckill.orders.repository.WaitlistEntryEntity;
import io.seckill.orders.repository.WaitlistEntryRepository;
import io.seckill.orders.shopper.ShopperDataBarrier;
import io.seckill.orders.shopper.ShopperProfileService;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** Collects a shopper's personal data, after the outboxes have been ingested. */
@Singleton
final class PersonalDataExporter {
  private final Transactions transactions;
  private final ShopperDataBarrier barrier;
  private final ShopperProfileService profiles;
  private final OrderRepository orders;
  private final PaymentRepository payments;
  private final WaitlistEntryRepository waitlistEntries;
  private final RaffleEntrantRepository raffleEntrants;
  private final DeadLetterAnonymizer deadLetterAnonymizer;
  private final ShopperSalesQuery shopperSales;

  PersonalDataExporter(
      Transactions transactions,
      ShopperDataBarrier barrier,
      ShopperProfileService profiles,
      OrderRepository orders,
      PaymentRepository payments,
      WaitlistEntryRepository waitlistEntries,
      RaffleEntrantRepository raffleEntrants,
      DeadLetterAnonymizer deadLetterAnonymizer,
      ShopperSalesQuery shopperSales) {
    this.transactions = transactions;
    this.barrier = barrier;
    this.profiles = profiles;
    this.orders = orders;
    this.payments = payments;
    this.waitlistEntries = waitlistEntries;
    this.raffleEntrants = raffleEntrants;
    this.deadLetterAnonymizer = deadLetterAnonymizer;
    this.shopperSales = shopperSales;
  }

  PersonalData exportPersonalData(String shopperId, String displayId) {
    barrier.awaitAllOutboxes();
    return transactions.callInSnapshot(
        () -> {
          List<Order> shopperOrders = orders.findShopperOrders(shopperId);
          return new PersonalData(
              displayId,
              ShopperIds.getOrigin(shopperId),
              profiles.readProfile(shopperId),
              shopperOrders.stream().map(order -> OrderView.of(order, null)).toList(),
              payments.findOrderPayments(shopperOrders).stream().map(AdminPaymentView::of).toList(),
              waitlistEntries.findShopperEntries(shopperId).stream()
                  .map(PersonalDataExporter::toMembership)
                  .toList(),
              raffleEntrants.findEntryNumbersBySale(shopperId),
              shopperSales.findSaleIds(shopperId).stream()
                  .flatMap(
                      saleId ->
                          deadLetterAnonymizer
                              .findShopperEvents(saleId, shopperId, /* onlyParked= */ false)
                              .stream())
                  .toList());
        });
  }

  Optional<AccountView> findAccount(String email) {
    barrier.awaitAllOutboxes();
    return profiles.findAccount(email);
  }

  private static PersonalData.WaitlistMembership toMembership(WaitlistEntryEntity entity) {
    WaitlistEntry entry = entity.toEntry();
    return new PersonalData.WaitlistMembership(
        entity.saleId, entry.request().units(), entry.address());
  }
}
