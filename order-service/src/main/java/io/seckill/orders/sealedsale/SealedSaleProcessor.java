package io.seckill.orders.sealedsale;

import static java.util.Objects.requireNonNull;

import io.seckill.domain.command.CommandBatch;
import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Rejection;
import io.seckill.domain.order.Order;
import io.seckill.domain.order.OrderIds;
import io.seckill.domain.payment.Payment;
import io.seckill.domain.payment.PaymentNotification;
import io.seckill.domain.payment.PaymentRules;
import io.seckill.domain.sale.SaleState;
import io.seckill.domain.sale.StockReturns;
import io.seckill.orders.jdbc.BulkSql;
import io.seckill.orders.repository.OrderRepository;
import io.seckill.orders.repository.PaymentRepository;
import io.seckill.orders.repository.PendingStockReturnRepository;
import io.seckill.orders.repository.SaleRepository;
import io.seckill.orders.repository.WaitlistEntryRepository;
import io.seckill.orders.webhook.WebhookOutboxWriter;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Executes commands for a sealed sale, whose stock no longer changes, in the caller's transaction.
 */
@Singleton
final class SealedSaleProcessor {
  private record RetryKey(String shopperId, String idempotencyKey) {}

  private static final CommandResult SUCCESS = new CommandResult.Success();
  private static final CommandResult SALE_ENDED =
      new CommandResult.Rejected(ErrorCode.ENDED.toRejection());
  private static final CommandResult ORDER_NOT_FOUND =
      new CommandResult.Rejected(OrderRepository.createNotFoundRejection());

  private final BulkSql sql;
  private final SaleRepository sales;
  private final OrderRepository orders;
  private final PaymentRepository payments;
  private final WaitlistEntryRepository waitlistEntries;
  private final PendingStockReturnRepository stockReturns;
  private final Clock clock;

  SealedSaleProcessor(
      BulkSql sql,
      SaleRepository sales,
      OrderRepository orders,
      PaymentRepository payments,
      WaitlistEntryRepository waitlistEntries,
      PendingStockReturnRepository stockReturns,
      Clock clock) {
    this.sql = sql;
    this.sales = sales;
    this.orders = orders;
    this.payments = payments;
    this.waitlistEntries = waitlistEntries;
    this.stockReturns = stockReturns;
    this.clock = clock;
  }

  CommandBatch.Result processCommands(String saleId, List<SaleCommand> commands) {
    SaleState sale = sales.findState(saleId).orElseThrow();
    if (commands.stream()
        .anyMatch(
            command ->
                command instanceof SaleCommand.RevokeOrder
                    || command instanceof SaleCommand.ApplyPayment)) {
      sales.lockCheckpoint(saleId);
    }
    Map<RetryKey, String> orderIdsByRetryKey = findRetriedOrderIds(saleId, commands);
    List<CommandResult> results = new ArrayList<>();
    for (SaleCommand command : commands) {
      results.add(
          switch (unwrapPlaceOrder(command)) {
            case SaleCommand.PlaceOrder placeOrder ->
                replayOrder(sale, placeOrder, orderIdsByRetryKey);
            case SaleCommand.CancelOrder cancelCommand -> cancelOrder(sale, cancelCommand);
            case SaleCommand.RevokeOrder revokeCommand -> revokeOrder(sale, revokeCommand);
            case SaleCommand.ApplyPayment payment -> applyPayment(sale, payment.notification());
            case SaleCommand.LeaveWaitlist leaveCommand -> {
              waitlistEntries.deleteEntry(saleId, leaveCommand.shopperId());
              yield SUCCESS;
            }
            // The gateway's next call, DELETE /internal/shoppers, erases the rows.
            case SaleCommand.EraseShopper ignored -> SUCCESS;
            default -> SALE_ENDED;
          });
    }
    return new CommandBatch.Result(sale.head(), results);
  }

  /** Uses one query for the batch, since most shoppers who arrive after the seal have no order. */
  private Map<RetryKey, String> findRetriedOrderIds(String saleId, List<SaleCommand> commands) {
    List<SaleCommand.PlaceOrder> keyedCommands =
        commands.stream()
            .map(SealedSaleProcessor::unwrapPlaceOrder)
            .filter(
                command ->
                    command instanceof SaleCommand.PlaceOrder placeOrder
                        && !placeOrder.idempotencyKey().isEmpty())
            .map(SaleCommand.PlaceOrder.class::cast)
            .toList();
    return orders
        .findByIdempotencyKeys(
            saleId,
            keyedCommands.stream().map(SaleCommand.PlaceOrder::shopperId).toList(),
            keyedCommands.stream().map(SaleCommand.PlaceOrder::idempotencyKey).toList())
        .stream()
        .collect(
            Collectors.toMap(
                order -> new RetryKey(order.shopperId(), order.idempotencyKey()), Order::id));
  }

  private CommandResult replayOrder(
      SaleState sale, SaleCommand.PlaceOrder command, Map<RetryKey, String> orderIdsByRetryKey) {
    Rejection rejection = sale.definition().checkRequest(command.request());
    if (rejection != null) {
      return new CommandResult.Rejected(rejection);
    }
    String orderId =
        orderIdsByRetryKey.get(new RetryKey(command.shopperId(), command.idempotencyKey()));
    Order order = orderId == null ? null : findOrder(sale, orderId);
    return order == null ? SALE_ENDED : toResult(order.checkReplay(command.request()), order);
  }

  /** A sealed sale has no holds, so a permitted cancellation changes nothing. */
  private CommandResult cancelOrder(SaleState sale, SaleCommand.CancelOrder command) {
    Order order = findOrder(sale, command.orderId());
    return order == null || !order.shopperId().equals(command.shopperId())
        ? ORDER_NOT_FOUND
        : toResult(order.checkCancellation(true), order);
  }

  private CommandResult revokeOrder(SaleState sale, SaleCommand.RevokeOrder command) {
    Order order = findOrder(sale, command.orderId());
    if (order == null) {
      return ORDER_NOT_FOUND;
    }
    Order revokedOrder = saveOrder(sale, order, order.revoke(command.restock()));
    if (revokedOrder.allocation() != order.allocation()) {
      order
          .getUnitsBySku()
          .forEach(
              (sku, units) ->
                  stockReturns.insertReturn(
                      new StockReturns.Entry("restock:" + order.id(), order.saleId(), sku, units)));
    }
    Payment refund = PaymentRules.createRefundOnRevocation(order, clock.millis());
    if (refund != null) {
      savePayment(sale, refund);
    }
    return new CommandResult.OrderResult(revokedOrder);
  }

  private CommandResult applyPayment(SaleState sale, PaymentNotification notification) {
    Order order = findOrder(sale, notification.orderId());
    if (order == null) {
      payments.recordOrphanedPayment(notification, clock.millis());
      return SUCCESS;
    }
    Payment storedPayment = payments.findPayment(order.saleId(), notification.paymentId());
    PaymentRules.Outcome outcome =
        PaymentRules.applyNotification(
            notification, storedPayment, order, expiredOrder -> false, clock.millis());
    savePayment(sale, outcome.payment());
    return new CommandResult.OrderResult(saveOrder(sale, order, requireNonNull(outcome.order())));
  }

  private @Nullable Order findOrder(SaleState sale, String orderId) {
    return sale.definition().id().equals(OrderIds.parseSaleId(orderId))
        ? orders.findOrder(orderId).orElse(null)
        : null;
  }

  /**
   * Stores {@code updatedOrder} with a new version and queues its webhook event, unless it equals
   * {@code originalOrder}.
   */
  private Order saveOrder(SaleState sale, Order originalOrder, Order updatedOrder) {
    if (updatedOrder.equals(originalOrder)) {
      return originalOrder;
    }
    Order savedOrder =
        updatedOrder.withVersion(Math.max(originalOrder.version(), sale.head().sequence()) + 1);
    orders.updateOrders(List.of(savedOrder), /* isSaleSealed= */ true);
    WebhookOutboxWriter webhookEvents = new WebhookOutboxWriter();
    webhookEvents.addOrderEvent(savedOrder, clock.millis());
    webhookEvents.insertDeliveries(sql);
    return savedOrder;
  }

  private void savePayment(SaleState sale, Payment payment) {
    payments.upsertPayments(sale.definition().id(), sale.head().sequence(), List.of(payment));
  }

  /**
   * Returns the order command inside a waitlist or raffle command, or else {@code command} itself.
   */
  private static SaleCommand unwrapPlaceOrder(SaleCommand command) {
    return switch (command) {
      case SaleCommand.JoinWaitlist joinCommand -> joinCommand.placeOrder();
      case SaleCommand.EnterRaffle enterCommand -> enterCommand.placeOrder();
      default -> command;
    };
  }

  private static CommandResult toResult(@Nullable Rejection rejection, Order order) {
    return rejection == null
        ? new CommandResult.OrderResult(order)
        : new CommandResult.Rejected(rejection);
  }
}
