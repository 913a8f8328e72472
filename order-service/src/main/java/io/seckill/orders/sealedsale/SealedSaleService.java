package io.seckill.orders.sealedsale;

import io.seckill.domain.command.CommandBatch;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.order.OrderIds;
import io.seckill.domain.payment.PaymentNotification;
import io.seckill.orders.jdbc.Transactions;
import io.seckill.orders.outbox.IngestBarrier;
import io.seckill.orders.repository.OrderRepository;
import io.seckill.orders.repository.PaymentRepository;
import io.seckill.orders.repository.SaleRepository;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.sale.SaleReader;
import io.seckill.runtime.concurrent.Futures;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.List;

/** Accepts commands and payments for a sale only after Postgres has applied its seal. */
@Singleton
final class SealedSaleService {
  private final RedisClient redis;
  private final Transactions transactions;
  private final IngestBarrier barrier;
  private final SaleRepository sales;
  private final OrderRepository orders;
  private final PaymentRepository payments;
  private final SealedSaleProcessor processor;
  private final Clock clock;

  SealedSaleService(
      RedisClient redis,
      Transactions transactions,
      IngestBarrier barrier,
      SaleRepository sales,
      OrderRepository orders,
      PaymentRepository payments,
      SealedSaleProcessor processor,
      Clock clock) {
    this.redis = redis;
    this.transactions = transactions;
    this.barrier = barrier;
    this.sales = sales;
    this.orders = orders;
    this.payments = payments;
    this.processor = processor;
    this.clock = clock;
  }

  CommandBatch.Result submitCommands(String saleId, List<SaleCommand> commands) {
    if (!awaitSaleSealed(saleId)) {
      throw IngestBarrier.createLagException(saleId);
    }
    return transactions.call(() -> processor.processCommands(saleId, commands));
  }

  void applyPayment(PaymentNotification notification) {
    String saleId = OrderIds.parseSaleId(notification.orderId());
    if (saleId != null && awaitSaleSealed(saleId)) {
      transactions.run(
          () ->
              processor.processCommands(
                  saleId, List.of(new SaleCommand.ApplyPayment(notification))));
    } else if (saleId != null && hasOrder(saleId, notification.orderId())) {
      // Recording the payment as orphaned would refund an order that its sale may still confirm.
      throw IngestBarrier.createLagException(saleId);
    } else {
      transactions.run(() -> payments.recordOrphanedPayment(notification, clock.millis()));
    }
  }

  private boolean awaitSaleSealed(String saleId) {
    if (isSealed(saleId)) {
      return true;
    }
    barrier.tryAwaitSaleApplied(saleId);
    return isSealed(saleId);
  }

  private boolean isSealed(String saleId) {
    return transactions.call(() -> sales.getCheckpoint(saleId)).sealed();
  }

  /** Reads Redis first, since an order is deleted from Redis only after Postgres has it. */
  private boolean hasOrder(String saleId, String orderId) {
    return Futures.await(new SaleReader(redis, saleId).hasOrder(orderId))
        || transactions.call(() -> orders.findOrder(orderId)).isPresent();
  }
}
