package io.seckill.domain.payment;

import io.seckill.domain.order.Order;
import io.seckill.domain.order.Order.Allocation;
import io.seckill.domain.order.Order.State;
import io.seckill.domain.payment.Payment.RefundReason;
import io.seckill.domain.payment.PaymentNotification.Kind;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Applies a payment notification to an order. inventory-service uses these rules until a sale is
 * sealed, and order-service afterwards.
 */
public final class PaymentRules {
  /** The updated payment and order. Either may be unchanged. */
  public record Outcome(Payment payment, @Nullable Order order) {}

  private PaymentRules() {}

  /**
   * Applies one notification. A duplicate changes nothing.
   *
   * @param storedPayment the payment stored under the notification's payment id
   * @param order the order that the notification refers to; null if there is none
   * @param canReallocate whether the units of an expired order can be allocated to it again
   */
  public static Outcome applyNotification(
      PaymentNotification notification,
      @Nullable Payment storedPayment,
      @Nullable Order order,
      Predicate<Order> canReallocate,
      long nowMillis) {
    if (storedPayment != null && storedPayment.receivedKinds().contains(notification.kind())) {
      // An earlier refund notification may have referred to another order.
      return new Outcome(
          storedPayment, applyRefund(order, storedPayment.id(), storedPayment.receivedKinds()));
    }
    Set<Kind> receivedKinds = EnumSet.of(notification.kind());
    if (storedPayment != null) {
      receivedKinds.addAll(storedPayment.receivedKinds());
    }
    RefundReason refundReason = storedPayment == null ? null : storedPayment.refundReason();
    Order updatedOrder = order;
    if (notification.kind() == Kind.SUCCEEDED) {
      refundReason = findRefundReason(notification, order, canReallocate);
      updatedOrder =
          order == null ? null : applySuccess(order, notification.paymentId(), refundReason);
    }
    // Applied on every notification, so a refund that arrives before its payment has the same
    // result.
    updatedOrder = applyRefund(updatedOrder, notification.paymentId(), receivedKinds);
    // Keep the amount and currency of the succeeded notification.
    Payment payment =
        storedPayment != null && storedPayment.receivedKinds().contains(Kind.SUCCEEDED)
            ? new Payment(
                storedPayment.id(),
                storedPayment.orderId(),
                storedPayment.amount(),
                storedPayment.currency(),
                receivedKinds,
                refundReason,
                nowMillis)
            : new Payment(
                notification.paymentId(),
                notification.orderId(),
                notification.amount(),
                notification.currency(),
                receivedKinds,
                refundReason,
                nowMillis);
    return new Outcome(payment, updatedOrder);
  }

  /**
   * Returns the payment to refund if an operator cancels {@code order}, or null if there is none.
   */
  public static @Nullable Payment createRefundOnRevocation(Order order, long nowMillis) {
    String paymentId = order.paymentId();
    return paymentId == null || order.state() != State.CONFIRMED
        ? null
        : new Payment(
            paymentId,
            order.id(),
            order.getTotal(),
            order.currency(),
            Set.of(Kind.SUCCEEDED),
            RefundReason.ORDER_CANCELLED,
            nowMillis);
  }

  private static @Nullable Order applyRefund(
      @Nullable Order order, String paymentId, Set<Kind> receivedKinds) {
    return order != null
            && receivedKinds.contains(Kind.REFUNDED)
            && paymentId.equals(order.paymentId())
        ? order.withState(State.REFUNDED, order.allocation())
        : order;
  }

  private static @Nullable RefundReason findRefundReason(
      PaymentNotification notification, @Nullable Order order, Predicate<Order> canReallocate) {
    if (order == null) {
      return RefundReason.UNKNOWN_ORDER;
    }
    if (notification.amount() != order.getTotal()
        || !notification.currency().equals(order.currency())) {
      return RefundReason.WRONG_AMOUNT;
    }
    return switch (order.state()) {
      case HELD -> null;
      case EXPIRED -> canReallocate.test(order) ? null : RefundReason.TOO_LATE;
      case CANCELLED -> RefundReason.ORDER_CANCELLED;
      case CONFIRMED, REFUND_DUE, REFUNDED -> RefundReason.ALREADY_PAID;
    };
  }

  private static Order applySuccess(
      Order order, String paymentId, @Nullable RefundReason refundReason) {
    if (refundReason == null) {
      return order.withPayment(State.CONFIRMED, Allocation.SOLD, paymentId);
    }
    return switch (refundReason) {
      case TOO_LATE, ORDER_CANCELLED ->
          order.withPayment(State.REFUND_DUE, order.allocation(), paymentId);
      case UNKNOWN_ORDER, WRONG_AMOUNT, ALREADY_PAID -> order;
    };
  }
}
