package io.seckill.inventory.decision;

import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.order.Order;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Replaces the shopper id in their orders with an alias. Stock totals do not change. */
final class ShopperErasureHandler {
  private ShopperErasureHandler() {}

  /** {@code orderIds} are those that the shopper had when the batch was read. */
  static CommandResult eraseShopper(
      SaleTransaction transaction, SaleCommand.EraseShopper command, List<String> orderIds) {
    WaitlistHandler.leaveWaitlist(transaction, command.shopperId());
    ShopperQuota quota = transaction.getRecord(RecordType.QUOTAS, command.shopperId());
    if (quota == null) {
      return new CommandResult.Success();
    }
    Set<String> candidateOrderIds = new LinkedHashSet<>(orderIds);
    candidateOrderIds.addAll(transaction.getWrittenKeys(RecordType.ORDERS));
    for (String orderId : candidateOrderIds) {
      Order order = transaction.getRecord(RecordType.ORDERS, orderId);
      if (order != null && order.shopperId().equals(command.shopperId())) {
        transaction.putRecord(
            RecordType.IDEMPOTENCY_KEYS,
            RecordType.formatIdempotencyField(order.shopperId(), order.idempotencyKey()),
            null);
        transaction.putRecord(
            RecordType.ORDERS,
            orderId,
            order.anonymize(command.alias()).withVersion(transaction.getNextSequence()));
      }
    }
    transaction.putRecord(RecordType.QUOTAS, command.alias(), quota);
    transaction.putRecord(RecordType.QUOTAS, command.shopperId(), null);
    transaction.emitEvent(new SaleEvent.ShopperErased(command.shopperId(), command.alias()));
    return new CommandResult.Success();
  }
}
