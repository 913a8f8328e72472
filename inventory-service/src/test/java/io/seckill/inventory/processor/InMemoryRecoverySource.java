package io.seckill.inventory.processor;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.event.SaleCommit;
import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.order.Order;
import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.IngestPosition;
import io.seckill.domain.sale.SaleState;
import io.seckill.domain.sale.Stock;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Keeps the last value of each record, as order-service's tables do. */
final class InMemoryRecoverySource implements RecoverySource {
  final Map<String, Order> orders = new LinkedHashMap<>();
  boolean prewarmed;
  boolean unavailable;
  boolean forked;
  Runnable beforePositionRead = () -> {};

  private final Map<String, SaleEvent> otherEvents = new LinkedHashMap<>();
  private final Map<String, Stock> stock = new HashMap<>();
  private SaleEvent.SaleChanged lastSaleChange;
  private Head head = Head.NONE;

  void applyCommit(SaleCommit commit) {
    if (!commit.previousHead().equals(head)) {
      return;
    }
    long sequence = head.sequence();
    for (SaleEvent event : commit.events()) {
      long version = ++sequence;
      switch (event) {
        case SaleEvent.OrderChanged changed -> orders.put(changed.order().id(), changed.order());
        case SaleEvent.PaymentChanged changed ->
            otherEvents.put("payment " + changed.payment().id(), event);
        case SaleEvent.WaitlistChanged changed ->
            otherEvents.compute(
                "waitlist " + changed.shopperId(),
                (key, previousEvent) -> changed.entry() == null ? null : event);
        case SaleEvent.StockMoved moved -> otherEvents.put("move " + moved.id(), event);
        case SaleEvent.ShopperErased erased ->
            orders.replaceAll(
                (orderId, order) ->
                    order.shopperId().equals(erased.shopperId())
                        ? order.anonymize(erased.alias()).withVersion(version)
                        : order);
        case SaleEvent.SaleChanged changed -> lastSaleChange = changed;
        case SaleEvent.WaitlistOfferAdvanced advanced -> {}
        case SaleEvent.RaffleEntryChanged entry -> {}
      }
    }
    stock.putAll(commit.stock());
    head = commit.head();
  }

  @Override
  public boolean wasPrewarmed(String saleId) {
    return prewarmed;
  }

  @Override
  public IngestPosition getIngestPosition(String saleId) {
    beforePositionRead.run();
    if (unavailable) {
      throw ErrorCode.UNAVAILABLE.toRejection().toException();
    }
    return new IngestPosition(head, forked);
  }

  @Override
  public SaleState startNextEpoch(String saleId, long epoch) {
    forked = false;
    head = new Head(epoch + 1, head.sequence(), "rebuilt");
    return new SaleState(
        head, lastSaleChange.definition(), lastSaleChange.status(), Map.copyOf(stock));
  }

  @Override
  public void readEvents(String saleId, Consumer<List<SaleEvent>> pageConsumer) {
    List<SaleEvent> events =
        Stream.concat(
                orders.values().stream().map(SaleEvent.OrderChanged::new),
                otherEvents.values().stream())
            .toList();
    for (int fromIndex = 0; fromIndex < events.size(); fromIndex += 7) {
      pageConsumer.accept(events.subList(fromIndex, Math.min(events.size(), fromIndex + 7)));
    }
  }
}
