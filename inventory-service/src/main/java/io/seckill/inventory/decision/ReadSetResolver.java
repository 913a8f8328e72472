package io.seckill.inventory.decision;

import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.order.Order;
import io.seckill.domain.order.WaitlistEntry;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Computes the keys that a batch must read. A record can refer to further records. */
public final class ReadSetResolver {
  private final RecordSet loadedRecords;
  private final Map<RecordType<?>, Set<String>> missingKeys = new LinkedHashMap<>();

  private ReadSetResolver(RecordSet loadedRecords) {
    this.loadedRecords = loadedRecords;
  }

  /**
   * Returns the keys that {@code input} lacks. The caller reads them, and repeats until there are
   * none.
   */
  public static Map<RecordType<?>, Set<String>> findMissingKeys(
      BatchInput input, List<SaleCommand> commands) {
    ReadSetResolver resolver = new ReadSetResolver(input.records());
    commands.forEach(resolver::resolveCommand);
    input.expiredOrderIds().forEach(resolver::resolveOrder);
    input
        .waitlistPages()
        .values()
        .forEach(shopperIds -> shopperIds.forEach(resolver::resolvePromotion));
    input
        .orderIdsByShopper()
        .values()
        .forEach(orderIds -> orderIds.forEach(resolver::resolveOrder));
    return resolver.missingKeys;
  }

  private void resolveCommand(SaleCommand command) {
    switch (command) {
      case SaleCommand.PlaceOrder placeOrder ->
          resolveOrderRequest(placeOrder.shopperId(), placeOrder.idempotencyKey());
      case SaleCommand.CancelOrder cancel -> resolveOrder(cancel.orderId());
      case SaleCommand.RevokeOrder revoke -> resolveOrder(revoke.orderId());
      case SaleCommand.ApplyPayment payment -> {
        resolveOrder(payment.notification().orderId());
        requireRecord(RecordType.PAYMENTS, payment.notification().paymentId());
      }
      case SaleCommand.JoinWaitlist join -> resolveWaitlistRequest(join.placeOrder());
      case SaleCommand.EnterRaffle enter -> resolveWaitlistRequest(enter.placeOrder());
      case SaleCommand.LeaveWaitlist leave ->
          requireRecord(RecordType.WAITLIST_ENTRIES, leave.shopperId());
      case SaleCommand.EraseShopper erasure -> {
        requireRecord(RecordType.QUOTAS, erasure.shopperId());
        requireRecord(RecordType.WAITLIST_ENTRIES, erasure.shopperId());
      }
      case SaleCommand.MoveStock move -> requireRecord(RecordType.STOCK_MOVES, move.id());
      default -> {} // The other commands need only the sale's state.
    }
  }

  private void resolveWaitlistRequest(SaleCommand.PlaceOrder placeOrder) {
    resolveCommand(placeOrder);
    requireRecord(RecordType.WAITLIST_ENTRIES, placeOrder.shopperId());
  }

  private void resolveOrderRequest(String shopperId, String idempotencyKey) {
    requireRecord(RecordType.QUOTAS, shopperId);
    String existingOrderId =
        idempotencyKey.isEmpty()
            ? null
            : requireRecord(
                RecordType.IDEMPOTENCY_KEYS,
                RecordType.formatIdempotencyField(shopperId, idempotencyKey));
    if (existingOrderId != null) {
      resolveOrder(existingOrderId);
    }
  }

  private void resolveOrder(String orderId) {
    Order order = requireRecord(RecordType.ORDERS, orderId);
    if (order != null) {
      requireRecord(RecordType.QUOTAS, order.shopperId());
    }
  }

  private void resolvePromotion(String shopperId) {
    WaitlistEntry entry = requireRecord(RecordType.WAITLIST_ENTRIES, shopperId);
    if (entry != null) {
      resolveOrderRequest(shopperId, entry.idempotencyKey());
    }
  }

  private <V> @Nullable V requireRecord(RecordType<V> recordType, String key) {
    if (loadedRecords.containsKey(recordType, key)) {
      return loadedRecords.get(recordType, key);
    }
    missingKeys.computeIfAbsent(recordType, unused -> new LinkedHashSet<>()).add(key);
    return null;
  }
}
