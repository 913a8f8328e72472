package io.seckill.inventory.decision;

import static java.util.Objects.requireNonNull;

import io.seckill.domain.command.CommandResult;
import io.seckill.domain.order.Order;
import io.seckill.domain.payment.Payment;
import io.seckill.domain.payment.PaymentNotification;
import io.seckill.domain.payment.PaymentRules;
import io.seckill.domain.sale.SaleState;
import io.seckill.domain.sale.SaleStatus;

/** Applies {@link PaymentRules} to a sale that is not sealed. */
final class PaymentHandler {
  private PaymentHandler() {}

  static CommandResult applyPayment(SaleTransaction transaction, PaymentNotification notification) {
    Order order = transaction.getRecord(RecordType.ORDERS, notification.orderId());
    if (order == null) {
      return CancellationHandler.ORDER_NOT_FOUND;
    }
    // A cancelled sale's orders are revoked in pages, and this one may not have been reached.
    if (transaction.getSale().status().cancelled() && order.state() == Order.State.HELD) {
      order = transaction.saveOrder(order, order.revoke(/* restock= */ true));
    }
    Payment storedPayment = transaction.getRecord(RecordType.PAYMENTS, notification.paymentId());
    PaymentRules.Outcome outcome =
        PaymentRules.applyNotification(
            notification,
            storedPayment,
            order,
            expiredOrder -> canReallocate(transaction, expiredOrder),
            transaction.getNowMillis());
    Order updatedOrder = transaction.saveOrder(order, requireNonNull(outcome.order()));
    if (!outcome.payment().equals(storedPayment)) {
      transaction.savePayment(outcome.payment());
    }
    return new CommandResult.OrderResult(updatedOrder);
  }

  private static boolean canReallocate(SaleTransaction transaction, Order order) {
    SaleState sale = transaction.getSale();
    return !sale.status().cancelled()
        && sale.checkLimit(order.getUnitsBySku(), transaction.getQuota(order.shopperId()).units())
            == null
        && hasAvailableUnits(sale, order);
  }

  /** After the sale has ended, no units are reserved for the waitlist. */
  private static boolean hasAvailableUnits(SaleState sale, Order order) {
    return sale.status().stage() == SaleStatus.Stage.ENDED
        ? order.lines().stream()
            .allMatch(line -> sale.getStock(line.sku()).available() >= line.quantity())
        : sale.checkStock(order.getUnitsBySku()) == null;
  }
}
