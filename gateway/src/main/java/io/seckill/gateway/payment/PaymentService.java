package io.seckill.gateway.payment;

import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.order.Order;
import io.seckill.domain.order.OrderIds;
import io.seckill.domain.order.OrderView;
import io.seckill.domain.payment.PaymentNotification;
import io.seckill.gateway.client.OrderServiceClient;
import io.seckill.gateway.order.OrderReader;
import io.seckill.gateway.sale.SaleHandle;
import io.seckill.gateway.sale.SaleRegistry;
import io.seckill.runtime.concurrent.Futures;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Applies payment notifications to orders. Its methods block until the result is durable. */
@Singleton
final class PaymentService {
  private final SaleRegistry saleRegistry;
  private final OrderReader orderReader;
  private final OrderServiceClient orderService;

  PaymentService(
      SaleRegistry saleRegistry, OrderReader orderReader, OrderServiceClient orderService) {
    this.saleRegistry = saleRegistry;
    this.orderReader = orderReader;
    this.orderService = orderService;
  }

  /** A notification for an unknown order is stored too, so that its payment can be refunded. */
  void applyNotification(PaymentNotification notification) {
    Optional<SaleHandle> sale =
        Futures.await(saleRegistry.findSale(OrderIds.parseSaleId(notification.orderId())));
    if (sale.isEmpty()) {
      orderService.recordUnmatchedPayment(notification);
      return;
    }
    CommandResult result =
        Futures.await(sale.get().submitCommand(new SaleCommand.ApplyPayment(notification)));
    if (result instanceof CommandResult.Rejected rejected
        && rejected.rejection().code() == ErrorCode.NOT_FOUND) {
      orderService.recordUnmatchedPayment(notification);
    } else {
      result.throwIfRejected();
    }
  }

  /** Pays the full total with the same command as a provider's notification. */
  OrderView payTestOrder(String shopperId, String orderId) {
    SaleHandle sale = orderReader.getSaleOfOrder(orderId);
    if (!sale.isTestPaymentEnabled()) {
      throw ErrorCode.NOT_FOUND
          .withDetail("The payment mode of sale " + sale.getId() + " is not test")
          .toException();
    }
    Order order = orderReader.getShopperOrder(shopperId, sale, orderId);
    return sale.executeOrderCommand(
        new SaleCommand.ApplyPayment(
            new PaymentNotification(
                PaymentNotification.Kind.SUCCEEDED,
                orderId,
                "test_" + orderId,
                order.getTotal(),
                order.currency())));
  }
}
