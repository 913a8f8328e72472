package io.seckill.inventory.decision;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.order.Order;
import io.seckill.domain.payment.Payment;
import io.seckill.domain.payment.PaymentNotification;
import io.seckill.domain.sale.Raffle;
import io.seckill.domain.sale.SalePhase;
import io.seckill.domain.sale.Stock;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;

/** Checks a sale against sums over its orders, independently of the code under test. */
final class SaleInvariants {
  private SaleInvariants() {}

  static void assertInvariants(SaleSimulator simulator, Map<String, Long> initialStock) {
    initialStock.forEach((sku, units) -> assertItemInvariants(simulator, sku, units));
    Collection<Order> orders = simulator.getRecords(RecordType.ORDERS).values();
    assertThat(
            orders.stream()
                .filter(order -> !order.idempotencyKey().isEmpty())
                .map(order -> order.shopperId() + " " + order.idempotencyKey()))
        .as("one order for each key")
        .doesNotHaveDuplicates();
    for (Order order : orders) {
      assertThat(order.allocation() == Order.Allocation.HELD)
          .isEqualTo(order.state() == Order.State.HELD);
      assertThat(
              order.state() != Order.State.CONFIRMED || order.allocation() == Order.Allocation.SOLD)
          .isTrue();
    }
    simulator
        .getRecords(RecordType.PAYMENTS)
        .values()
        .forEach(payment -> assertPaymentInvariant(simulator, payment));
    assertThat(simulator.sale.head().sequence()).isEqualTo(simulator.events.size());
  }

  /** Checks the invariants that hold once no work is due. */
  static void assertIdleInvariants(SaleSimulator simulator) {
    assertThat(simulator.getRecords(RecordType.ORDERS).values())
        .as("holds past their grace period")
        .noneMatch(
            order ->
                order.state() == Order.State.HELD
                    && order.createdAt() + SaleSimulator.HOLD_MILLIS + SaleSimulator.GRACE_MILLIS
                        <= simulator.nowMillis);
    Raffle raffle = simulator.sale.definition().admission().raffle();
    if (simulator.sale.getPhaseAt(simulator.nowMillis) == SalePhase.OPEN
        && (raffle == null || simulator.nowMillis >= raffle.drawAt())) {
      assertThat(simulator.sale.stock().values())
          .as("all available units are orderable")
          .allMatch(stock -> stock.getOrderableUnits() == stock.available());
      assertThat(simulator.getRecords(RecordType.WAITLIST_ENTRIES).values())
          .as("waitlist entries that could be promoted")
          .noneMatch(
              entry ->
                  entry.request().units().entrySet().stream()
                      .allMatch(
                          line ->
                              simulator.sale.getStock(line.getKey()).available()
                                  >= line.getValue()));
    }
  }

  private static void assertItemInvariants(SaleSimulator simulator, String sku, long initialStock) {
    long total =
        initialStock
            + simulator.getRecords(RecordType.STOCK_MOVES).values().stream()
                .filter(move -> move.sku().equals(sku))
                .mapToLong(SaleEvent.StockMoved::units)
                .sum();
    Map<Order.Allocation, Long> unitsByAllocation = new EnumMap<>(Order.Allocation.class);
    Map<String, Long> unitsByShopper = new HashMap<>();
    for (Order order : simulator.getRecords(RecordType.ORDERS).values()) {
      long units = order.getUnitsBySku().getOrDefault(sku, 0L);
      unitsByAllocation.merge(order.allocation(), units, Long::sum);
      unitsByShopper.merge(
          order.shopperId(), order.allocation() == Order.Allocation.NONE ? 0 : units, Long::sum);
    }
    long held = unitsByAllocation.getOrDefault(Order.Allocation.HELD, 0L);
    long sold = unitsByAllocation.getOrDefault(Order.Allocation.SOLD, 0L);
    long waitlistSize =
        simulator.getRecords(RecordType.WAITLIST_ENTRIES).values().stream()
            .filter(entry -> entry.request().units().containsKey(sku))
            .count();
    Stock stock = simulator.sale.getStock(sku);
    assertThat(stock)
        .as("conservation of " + sku)
        .isEqualTo(
            new Stock(total, total - held - sold, held, sold, waitlistSize, stock.offerCursor()));
    assertThat(stock.available()).isNotNegative();
    assertThat(unitsByShopper.values())
        .as("limit of " + sku)
        .allMatch(units -> units <= simulator.sale.definition().getItem(sku).limitPerShopper());
  }

  private static void assertPaymentInvariant(SaleSimulator simulator, Payment payment) {
    Order order = simulator.getRecords(RecordType.ORDERS).get(payment.orderId());
    if (payment.receivedKinds().contains(PaymentNotification.Kind.SUCCEEDED)
        && !payment.receivedKinds().contains(PaymentNotification.Kind.REFUNDED)) {
      boolean paidForOrder =
          order.state() == Order.State.CONFIRMED && payment.id().equals(order.paymentId());
      assertThat(payment.isRefundDue())
          .as("%s either paid for its order or is due for a refund", payment)
          .isNotEqualTo(paidForOrder);
    }
  }
}
