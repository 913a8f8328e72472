package io.seckill.inventory.decision;

import static java.util.Objects.requireNonNull;

import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Rejection;
import io.seckill.domain.order.Order;
import io.seckill.domain.sale.SaleDefinition;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Places an order atomically: all of its lines, or none. */
final class PurchaseHandler {
  /** Prevents a shopper from blocking a unit by holding it repeatedly. */
  static final int MAX_ABANDONED_HOLDS = 5;

  /** Bounds Redis memory per shopper, since cancelled orders are kept until settlement. */
  static final int MAX_RELEASED_ORDERS = 100;

  private PurchaseHandler() {}

  static CommandResult placeOrder(SaleTransaction transaction, SaleCommand.PlaceOrder placeOrder) {
    Rejection rejection = transaction.getSale().definition().checkRequest(placeOrder.request());
    if (rejection != null) {
      return new CommandResult.Rejected(rejection);
    }
    Order existingOrder = findExistingOrder(transaction, placeOrder);
    rejection =
        existingOrder == null
            ? checkNewOrder(transaction, placeOrder)
            : existingOrder.checkReplay(placeOrder.request());
    if (rejection != null) {
      return new CommandResult.Rejected(rejection);
    }
    return new CommandResult.OrderResult(
        existingOrder == null ? createOrder(transaction, placeOrder) : existingOrder);
  }

  static @Nullable Order findExistingOrder(
      SaleTransaction transaction, SaleCommand.PlaceOrder placeOrder) {
    String orderId =
        placeOrder.idempotencyKey().isEmpty()
            ? null
            : transaction.getRecord(
                RecordType.IDEMPOTENCY_KEYS,
                RecordType.formatIdempotencyField(
                    placeOrder.shopperId(), placeOrder.idempotencyKey()));
    return orderId == null
        ? null
        : requireNonNull(transaction.getRecord(RecordType.ORDERS, orderId), orderId);
  }

  static @Nullable Rejection checkQuota(
      SaleTransaction transaction, SaleCommand.PlaceOrder placeOrder) {
    ShopperQuota quota = transaction.getQuota(placeOrder.shopperId());
    if (quota.releasedOrderCount() >= MAX_RELEASED_ORDERS) {
      return ErrorCode.LIMIT_REACHED.withDetail(
          "The limit of " + MAX_RELEASED_ORDERS + " cancelled orders in this sale is reached");
    }
    return quota.abandonedHoldCount() >= MAX_ABANDONED_HOLDS
        ? ErrorCode.LIMIT_REACHED.withDetail(
            "The limit of "
                + MAX_ABANDONED_HOLDS
                + " cancelled or expired holds in this sale is reached")
        : transaction.getSale().checkLimit(placeOrder.request().units(), quota.units());
  }

  /** Creates the order and allocates its units. The caller must have checked limits and stock. */
  static Order createOrder(SaleTransaction transaction, SaleCommand.PlaceOrder placeOrder) {
    SaleDefinition definition = transaction.getSale().definition();
    List<Order.Line> lines = new ArrayList<>();
    placeOrder
        .request()
        .units()
        .forEach(
            (sku, units) -> lines.add(new Order.Line(sku, units, definition.getItem(sku).price())));
    boolean requiresPayment = definition.payment() != SaleDefinition.PaymentMode.NONE;
    Order order =
        new Order(
            transaction.allocateOrderId(),
            definition.id(),
            placeOrder.shopperId(),
            placeOrder.idempotencyKey(),
            lines,
            definition.currency(),
            placeOrder.address(),
            transaction.getNowMillis(),
            requiresPayment ? transaction.getNowMillis() + definition.holdSeconds() * 1000 : null,
            requiresPayment ? Order.State.HELD : Order.State.CONFIRMED,
            requiresPayment ? Order.Allocation.HELD : Order.Allocation.SOLD,
            /* paymentId= */ null,
            /* abandoned= */ false,
            transaction.getNextSequence(),
            transaction.getNextSequence());
    if (!placeOrder.idempotencyKey().isEmpty()) {
      transaction.putRecord(
          RecordType.IDEMPOTENCY_KEYS,
          RecordType.formatIdempotencyField(placeOrder.shopperId(), placeOrder.idempotencyKey()),
          order.id());
    }
    return transaction.saveOrder(null, order);
  }

  /** Checks address, sale window and admission, in that order. */
  static @Nullable Rejection checkAddressWindowAndAdmission(
      SaleTransaction transaction, SaleCommand.PlaceOrder placeOrder, boolean admitted) {
    // Runs after the idempotency lookup, so that deleting an address cannot fail a retry.
    if (placeOrder.request().addressId() != null && placeOrder.address() == null) {
      return Rejection.ofInvalidField("addressId", "is not one of your addresses");
    }
    Rejection rejection = transaction.getSale().checkWindow(transaction.getNowMillis());
    return rejection == null
            && !admitted
            && transaction.getSale().definition().admission().isRestricted()
        ? ErrorCode.NOT_ADMITTED.toRejection()
        : rejection;
  }

  private static @Nullable Rejection checkNewOrder(
      SaleTransaction transaction, SaleCommand.PlaceOrder placeOrder) {
    Rejection rejection =
        checkAddressWindowAndAdmission(transaction, placeOrder, placeOrder.admitted());
    if (rejection == null) {
      rejection = transaction.getSale().definition().admission().checkRaffleDrawn();
    }
    if (rejection == null) {
      rejection = checkQuota(transaction, placeOrder);
    }
    if (rejection == null) {
      rejection = transaction.getSale().checkStock(placeOrder.request().units());
    }
    return rejection == null ? transaction.checkBackpressure() : rejection;
  }
}
