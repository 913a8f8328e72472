package io.seckill.orders.ingest;

import io.seckill.domain.event.SaleCommit;
import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.order.Order;
import io.seckill.domain.order.WaitlistEntry;
import io.seckill.domain.payment.Payment;
import io.seckill.domain.sale.DrawPage;
import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.Stock;
import io.seckill.domain.sale.StockReturns;
import io.seckill.orders.jdbc.BulkSql;
import io.seckill.orders.repository.ItemCountsRepository;
import io.seckill.orders.repository.OrderRepository;
import io.seckill.orders.repository.PaymentRepository;
import io.seckill.orders.repository.PendingStockReturnRepository;
import io.seckill.orders.repository.RaffleEntrantRepository;
import io.seckill.orders.repository.RaffleEntryRepository;
import io.seckill.orders.repository.SaleHistoryRepository;
import io.seckill.orders.repository.SaleRepository;
import io.seckill.orders.repository.WaitlistEntryRepository;
import io.seckill.orders.webhook.WebhookOutboxWriter;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes contiguous commits with a few bulk statements, regardless of their order count. It runs in
 * a savepoint; see {@link BulkSql#runInSavepoint}.
 */
@Singleton
final class CommitBatchWriter {
  private final BulkSql sql;
  private final SaleRepository sales;
  private final ItemCountsRepository items;
  private final OrderRepository orders;
  private final PaymentRepository payments;
  private final WaitlistEntryRepository waitlistEntries;
  private final RaffleEntryRepository raffleEntries;
  private final RaffleEntrantRepository raffleEntrants;
  private final SaleHistoryRepository history;
  private final PendingStockReturnRepository stockReturns;

  CommitBatchWriter(
      BulkSql sql,
      SaleRepository sales,
      ItemCountsRepository items,
      OrderRepository orders,
      PaymentRepository payments,
      WaitlistEntryRepository waitlistEntries,
      RaffleEntryRepository raffleEntries,
      RaffleEntrantRepository raffleEntrants,
      SaleHistoryRepository history,
      PendingStockReturnRepository stockReturns) {
    this.sql = sql;
    this.sales = sales;
    this.items = items;
    this.orders = orders;
    this.payments = payments;
    this.waitlistEntries = waitlistEntries;
    this.raffleEntries = raffleEntries;
    this.raffleEntrants = raffleEntrants;
    this.history = history;
    this.stockReturns = stockReturns;
  }

  /** The caller holds the sale's lock, and the first of {@code commits} follows its checkpoint. */
  void writeCommits(String saleId, List<SaleCommit> commits) {
    PendingWrites writes = new PendingWrites(saleId);
    commits.forEach(writes::addCommit);
    writes.flushWrites(commits.getLast().head());
  }

  /** The last value of each row that the batch changes. */
  private final class PendingWrites {
    private final String saleId;
    private final Map<String, Order> newOrders = new LinkedHashMap<>();
    private final Map<String, Order> changedOrders = new HashMap<>();
    private final Map<String, Payment> paymentsById = new LinkedHashMap<>();
    private final Map<String, SaleEvent.WaitlistChanged> waitlistChanges = new HashMap<>();
    private final Map<Long, DrawPage.Entry> raffleEntryChanges = new HashMap<>();
    private final Map<String, Long> entryNumbersByShopperId = new HashMap<>();
    private final Map<String, Stock> stock = new HashMap<>();
    private final WebhookOutboxWriter webhookEvents = new WebhookOutboxWriter();
    private final WaitlistPromotionCollector promotions = new WaitlistPromotionCollector();

    PendingWrites(String saleId) {
      this.saleId = saleId;
    }

    void addCommit(SaleCommit commit) {
      stock.putAll(commit.stock());
      promotions.collectPromotions(commit);
      long sequence = commit.previousHead().sequence();
      for (SaleEvent event : commit.events()) {
        addEvent(event, commit, ++sequence);
      }
    }

    void flushWrites(Head head) {
      items.updateStock(
          saleId,
          stock,
          () -> {
            // Updates first, since they may release the units that the new orders hold.
            orders.updateOrders(changedOrders.values(), /* isSaleSealed= */ false);
            orders.insertOrders(newOrders.values());
          });
      payments.upsertPayments(saleId, head.sequence(), paymentsById.values());
      waitlistEntries.applyChanges(saleId, waitlistChanges.values());
      raffleEntries.applyChanges(saleId, raffleEntryChanges.values());
      raffleEntrants.upsertEntrants(saleId, entryNumbersByShopperId);
      webhookEvents.insertDeliveries(sql);
      promotions.insertNotifications(sql);
      sales.advanceCheckpoint(saleId, head);
    }

    private void addEvent(SaleEvent event, SaleCommit commit, long sequence) {
      switch (event) {
        case SaleEvent.OrderChanged(Order order) -> {
          boolean isNew =
              order.placedSequence() == order.version() || newOrders.containsKey(order.id());
          (isNew ? newOrders : changedOrders).put(order.id(), order);
          webhookEvents.addOrderEvent(order, commit.committedAt());
        }
        case SaleEvent.PaymentChanged(Payment payment) -> paymentsById.put(payment.id(), payment);
        case SaleEvent.WaitlistChanged change -> {
          waitlistChanges.put(change.shopperId(), change);
          WaitlistEntry entry = change.entry();
          if (entry != null && entry.isRaffleEntry()) {
            entryNumbersByShopperId.put(change.shopperId(), entry.ticket());
          }
        }
        case SaleEvent.WaitlistOfferAdvanced ignored -> {}
        case SaleEvent.RaffleEntryChanged change ->
            raffleEntryChanges.put(
                change.entryNumber(),
                new DrawPage.Entry(
                    change.entryNumber(), change.units(), change.outcome(), sequence));
        case SaleEvent.ShopperErased erasure -> anonymizeOrders(erasure, sequence);
        case SaleEvent.StockMoved move -> {
          history.insertStockMove(
              saleId, toEventPosition(commit, sequence), commit.committedAt(), move);
          if (move.units() < 0) {
            stockReturns.insertReturn(
                new StockReturns.Entry(move.id(), saleId, move.sku(), -move.units()));
          }
        }
        case SaleEvent.SaleChanged change -> {
          sales.updateDefinitionAndStatus(saleId, change.definition(), change.status());
          webhookEvents.addSaleEvent(change, sequence, commit.committedAt());
          // The StockMoved event has already added the history entry of a stock move.
          if (change.transition() != SaleEvent.Transition.STOCK_MOVED) {
            history.insertAction(
                saleId,
                toEventPosition(commit, sequence),
                commit.committedAt(),
                change.transition().toText(),
                change.definition().endsAt());
          }
        }
      }
    }

    /** Covers both stored orders and those pending in this batch. */
    private void anonymizeOrders(SaleEvent.ShopperErased erasure, long sequence) {
      orders.anonymizeOrders(saleId, erasure, sequence);
      for (Map<String, Order> pendingOrders : List.of(newOrders, changedOrders)) {
        pendingOrders.replaceAll(
            (orderId, order) ->
                order.shopperId().equals(erasure.shopperId())
                    ? order.anonymize(erasure.alias()).withVersion(sequence)
                    : order);
      }
    }

    private static Head toEventPosition(SaleCommit commit, long sequence) {
      return new Head(commit.head().epoch(), sequence, commit.head().commitId());
    }
  }
}
