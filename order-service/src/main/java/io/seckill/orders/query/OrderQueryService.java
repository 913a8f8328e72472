package io.seckill.orders.query;

import io.seckill.domain.error.Validation;
import io.seckill.domain.order.Order;
import io.seckill.domain.order.OrderIds;
import io.seckill.domain.payment.Payment;
import io.seckill.orders.jdbc.BulkSql;
import io.seckill.orders.jdbc.Transactions;
import io.seckill.orders.outbox.IngestBarrier;
import io.seckill.orders.repository.OrderRepository;
import io.seckill.orders.repository.PaymentRepository;
import io.seckill.orders.repository.SaleRepository;
import io.seckill.runtime.http.Page;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

@Singleton
final class OrderQueryService {
  /** The creation time in epoch milliseconds, the placed sequence number and the sale id. */
  private static final Pattern SHOPPER_ORDER_CURSOR =
      Pattern.compile("(\\d{1,15})-(\\d{1,18})-([\\w.-]*)");

  /** A position after every order. */
  private static final String FIRST_PAGE_CURSOR = "99999999999999-0-";

  private final Transactions transactions;
  private final BulkSql sql;
  private final SaleRepository sales;
  private final OrderRepository orders;
  private final PaymentRepository payments;
  private final IngestBarrier barrier;

  OrderQueryService(
      Transactions transactions,
      BulkSql sql,
      SaleRepository sales,
      OrderRepository orders,
      PaymentRepository payments,
      IngestBarrier barrier) {
    this.transactions = transactions;
    this.sql = sql;
    this.sales = sales;
    this.orders = orders;
    this.payments = payments;
    this.barrier = barrier;
  }

  /**
   * A missing order is {@code NOT_FOUND} only if Postgres has caught up with its sale, and {@code
   * UNAVAILABLE} otherwise.
   */
  Order getOrder(String orderId) {
    String saleId = OrderIds.parseSaleId(orderId);
    if (saleId == null) {
      throw OrderRepository.createNotFoundRejection().toException();
    }
    boolean isCurrent =
        transactions.call(() -> sales.getCheckpoint(saleId)).sealed()
            || barrier.tryAwaitSaleApplied(saleId);
    return transactions
        .call(() -> orders.findOrder(orderId))
        .orElseThrow(
            () ->
                isCurrent
                    ? OrderRepository.createNotFoundRejection().toException()
                    : IngestBarrier.createLagException(saleId));
  }

  List<Payment> listPayments(Order order) {
    return transactions.call(() -> payments.findOrderPayments(List.of(order)));
  }

  Page<Order> searchOrders(OrderSearch.Filter filter, @Nullable String cursor, int pageSize) {
    return transactions.callInSnapshot(
        () -> new OrderSearch(sql, orders, filter, pageSize).findPage(cursor));
  }

  Page<Order> listShopperOrders(
      String shopperId, List<String> excludedSaleIds, @Nullable String cursor, int pageSize) {
    Matcher matcher =
        SHOPPER_ORDER_CURSOR.matcher(
            cursor == null || cursor.isEmpty() ? FIRST_PAGE_CURSOR : cursor);
    Validation.require(matcher.matches(), "cursor", "must be the next value of a previous page");
    var position =
        new OrderRepository.ShopperOrderPosition(
            Instant.ofEpochMilli(Long.parseLong(matcher.group(1))),
            Long.parseLong(matcher.group(2)),
            matcher.group(3));
    return Page.of(
        transactions.call(
            () ->
                orders.findShopperOrdersBefore(shopperId, excludedSaleIds, position, pageSize + 1)),
        pageSize,
        order -> order.createdAt() + "-" + order.placedSequence() + "-" + order.saleId());
  }
}
