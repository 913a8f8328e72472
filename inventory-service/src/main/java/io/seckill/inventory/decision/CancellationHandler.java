package io.seckill.inventory.decision;

import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Rejection;
import io.seckill.domain.order.Order;
import io.seckill.domain.payment.Payment;
import io.seckill.domain.payment.PaymentRules;

/** Releases an order's units on expiry, or on cancellation by its shopper or an operator. */
final class CancellationHandler {
  static final CommandResult ORDER_NOT_FOUND =
      new CommandResult.Rejected(ErrorCode.NOT_FOUND.withDetail("No such order"));

  private CancellationHandler() {}

  static void expireHold(SaleTransaction transaction, String orderId) {
    Order order = transaction.getRecord(RecordType.ORDERS, orderId);
    if (order != null
        && order.state() == Order.State.HELD
        && transaction.getSale().definition().getGraceEndsAt(order) <= transaction.getNowMillis()) {
      transaction.saveOrder(order, order.abandon(Order.State.EXPIRED));
    }
  }

  static CommandResult cancelOrder(SaleTransaction transaction, SaleCommand.CancelOrder command) {
    Order order = transaction.getRecord(RecordType.ORDERS, command.orderId());
    if (order == null || !order.shopperId().equals(command.shopperId())) {
      return ORDER_NOT_FOUND;
    }
    Rejection rejection = order.checkCancellation(/* sealed= */ false);
    if (rejection != null) {
      return new CommandResult.Rejected(rejection);
    }
    Order updatedOrder =
        switch (order.state()) {
          case HELD -> order.abandon(Order.State.CANCELLED);
          case CONFIRMED -> order.withState(Order.State.CANCELLED, Order.Allocation.NONE);
          case CANCELLED, EXPIRED, REFUND_DUE, REFUNDED -> order;
        };
    return new CommandResult.OrderResult(transaction.saveOrder(order, updatedOrder));
  }

  static CommandResult revokeOrder(SaleTransaction transaction, SaleCommand.RevokeOrder command) {
    Order order = transaction.getRecord(RecordType.ORDERS, command.orderId());
    if (order == null) {
      return ORDER_NOT_FOUND;
    }
    Order updatedOrder = transaction.saveOrder(order, order.revoke(command.restock()));
    Payment refund = PaymentRules.createRefundOnRevocation(order, transaction.getNowMillis());
    if (refund != null) {
      transaction.savePayment(refund);
    }
    return new CommandResult.OrderResult(updatedOrder);
  }
}
