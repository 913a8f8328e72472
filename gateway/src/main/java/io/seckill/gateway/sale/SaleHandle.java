package io.seckill.gateway.sale;

import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.Rejection;
import io.seckill.domain.order.Order;
import io.seckill.domain.order.OrderRequest;
import io.seckill.domain.order.OrderView;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.core.Future;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The gateway's access to one sale, whether it is live or settled. Thread-safe. */
public sealed interface SaleHandle permits LiveSale, SettledSale {
  String getId();

  /** Returns the JSON of the sale's {@link SalePage}. */
  Future<CacheableJson> getPage();

  /** The result is durable, and is never {@link CommandResult.SaleSealed}. */
  Future<CommandResult> submitCommand(SaleCommand command);

  /**
   * As {@link #submitCommand(SaleCommand)}, but drops an unsent command once {@code isCancelled} is
   * true, so that it takes no stock.
   */
  default Future<CommandResult> submitCommand(SaleCommand command, BooleanSupplier isCancelled) {
    return submitCommand(command);
  }

  /**
   * Returns a rejection from cached state, or null if the order must be submitted.
   *
   * @param admissionRejection why the shopper may not place a new order; null if they may
   */
  Future<@Nullable Rejection> checkOrderLocally(
      String shopperId, OrderRequest request, @Nullable Rejection admissionRejection);

  /** Whether shoppers may simulate a payment. */
  boolean isTestPaymentEnabled();

  OrderView toOrderView(Order order);

  /**
   * Submits a {@code command} that addresses an order, and returns the order or throws the
   * rejection. Blocks.
   */
  default OrderView executeOrderCommand(SaleCommand command) {
    CommandResult result = Futures.await(submitCommand(command)).throwIfRejected();
    return toOrderView(((CommandResult.OrderResult) result).order());
  }
}
