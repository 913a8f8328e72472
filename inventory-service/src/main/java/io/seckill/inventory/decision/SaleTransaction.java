package io.seckill.inventory.decision;

import static java.util.Objects.requireNonNullElse;

import io.seckill.domain.command.CommandResult;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Rejection;
import io.seckill.domain.event.SaleCommit;
import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.order.Order;
import io.seckill.domain.order.OrderIds;
import io.seckill.domain.payment.Payment;
import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.SaleDefinition;
import io.seckill.domain.sale.SaleState;
import io.seckill.domain.sale.SaleStatus;
import io.seckill.domain.sale.Stock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The uncommitted changes of a batch, as an overlay on its input. Only {@link #saveOrder} updates
 * stock and quotas for an order.
 */
final class SaleTransaction {
  private final BatchInput input;
  private final SaleStateMachine.CommitIds commitIds;
  private final Head previousHead;
  private final Map<String, Stock> stock;
  private final Map<String, Stock> changedStock = new HashMap<>();
  private final RecordSet writes = new RecordSet();
  private final List<SaleEvent> events = new ArrayList<>();
  private SaleState sale;
  private int placedOrderCount;

  SaleTransaction(BatchInput input, SaleState initialState, SaleStateMachine.CommitIds commitIds) {
    this.input = input;
    this.commitIds = commitIds;
    this.previousHead = initialState.head();
    this.stock = new HashMap<>(initialState.stock());
    this.sale =
        new SaleState(previousHead, initialState.definition(), initialState.status(), stock);
  }

  SaleState getSale() {
    return sale;
  }

  long getNowMillis() {
    return input.nowMillis();
  }

  /**
   * Returns a rejection if the outbox is over its limit, since new orders would exhaust Redis
   * memory.
   */
  @Nullable Rejection checkBackpressure() {
    return input.outboxFull()
        ? ErrorCode.UNAVAILABLE.withDetail(
            "Too many orders of sale " + sale.definition().id() + " are not yet stored in Postgres")
        : null;
  }

  /** Returns the sequence number of the next event. */
  long getNextSequence() {
    return previousHead.sequence() + events.size() + 1;
  }

  String allocateOrderId() {
    return OrderIds.format(
        sale.definition().id(),
        previousHead.epoch(),
        commitIds.firstOrderNumber() + placedOrderCount++);
  }

  <V> @Nullable V getRecord(RecordType<V> recordType, String key) {
    return (writes.containsKey(recordType, key) ? writes : input.records()).get(recordType, key);
  }

  <V> void putRecord(RecordType<V> recordType, String key, @Nullable V value) {
    writes.put(recordType, key, value);
  }

  Set<String> getWrittenKeys(RecordType<?> recordType) {
    return writes.getKeys(recordType);
  }

  ShopperQuota getQuota(String shopperId) {
    return requireNonNullElse(getRecord(RecordType.QUOTAS, shopperId), ShopperQuota.EMPTY);
  }

  void emitEvent(SaleEvent event) {
    events.add(event);
  }

  void updateStock(String sku, UnaryOperator<Stock> update) {
    Stock nextStock = update.apply(sale.getStock(sku));
    if (!nextStock.isConserved()) {
      throw new IllegalStateException(
          "The stock of " + sku + " would violate conservation: " + nextStock);
    }
    stock.put(sku, nextStock);
    changedStock.put(sku, nextStock);
  }

  void updateSale(SaleEvent.Transition transition, SaleDefinition definition, SaleStatus status) {
    sale = new SaleState(previousHead, definition, status, stock);
    emitEvent(new SaleEvent.SaleChanged(transition, definition, status));
  }

  /**
   * Stores {@code updatedOrder}, and updates stock and the shopper's quota. {@code previousOrder}
   * is null for a new order.
   */
  Order saveOrder(@Nullable Order previousOrder, Order updatedOrder) {
    if (updatedOrder.equals(previousOrder)) {
      return updatedOrder;
    }
    Order.Allocation previousAllocation =
        previousOrder == null ? Order.Allocation.NONE : previousOrder.allocation();
    for (Order.Line line : updatedOrder.lines()) {
      updateStock(
          line.sku(),
          itemStock ->
              itemStock.moveUnits(line.quantity(), previousAllocation, updatedOrder.allocation()));
    }
    ShopperQuota quota = getQuota(updatedOrder.shopperId());
    putRecord(
        RecordType.QUOTAS,
        updatedOrder.shopperId(),
        (previousOrder == null ? quota : quota.applyOrder(previousOrder, -1))
            .applyOrder(updatedOrder, 1));
    Order savedOrder = updatedOrder.withVersion(getNextSequence());
    putRecord(RecordType.ORDERS, savedOrder.id(), savedOrder);
    emitEvent(new SaleEvent.OrderChanged(savedOrder));
    return savedOrder;
  }

  void savePayment(Payment payment) {
    putRecord(RecordType.PAYMENTS, payment.id(), payment);
    emitEvent(new SaleEvent.PaymentChanged(payment));
  }

  Decision toDecision(List<CommandResult> results) {
    if (events.isEmpty()) {
      return new Decision(results, sale, writes, null);
    }
    Head head = new Head(previousHead.epoch(), getNextSequence() - 1, commitIds.commitId());
    return new Decision(
        results,
        new SaleState(head, sale.definition(), sale.status(), stock),
        writes,
        new SaleCommit(
            sale.definition().id(), head, previousHead, getNowMillis(), changedStock, events));
  }
}
