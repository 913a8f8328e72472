package io.seckill.gateway.sale;

import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.Rejection;
import io.seckill.domain.json.Json;
import io.seckill.domain.order.Order;
import io.seckill.domain.order.OrderRequest;
import io.seckill.domain.order.OrderView;
import io.seckill.domain.sale.SaleDefinition;
import io.seckill.domain.sale.SalePage;
import io.seckill.gateway.client.CommandBatcher;
import io.seckill.runtime.client.ServiceClient;
import io.vertx.core.Future;
import org.jspecify.annotations.Nullable;

/** A settled sale. Its final page is in Redis, and order-service owns its orders. */
final class SettledSale implements SaleHandle {
  private final String saleId;
  private final CacheableJson page;
  private final boolean testPaymentEnabled;
  private final CommandBatcher orderServiceBatcher;

  SettledSale(String saleId, byte[] pageJson, ServiceClient orderService) {
    this.saleId = saleId;
    this.page = CacheableJson.of(pageJson);
    this.testPaymentEnabled =
        Json.read(pageJson, SalePage.class).payment() == SaleDefinition.PaymentMode.TEST;
    this.orderServiceBatcher =
        new CommandBatcher(batch -> CommandBatcher.postBatch(orderService, saleId, batch));
  }

  @Override
  public String getId() {
    return saleId;
  }

  @Override
  public Future<CacheableJson> getPage() {
    return Future.succeededFuture(page);
  }

  @Override
  public Future<CommandResult> submitCommand(SaleCommand command) {
    return orderServiceBatcher.submitCommand(command);
  }

  /** Never rejects: any request may be a retry, which only order-service can detect. */
  @Override
  public Future<@Nullable Rejection> checkOrderLocally(
      String shopperId, OrderRequest request, @Nullable Rejection admissionRejection) {
    return Future.succeededFuture();
  }

  @Override
  public boolean isTestPaymentEnabled() {
    return testPaymentEnabled;
  }

  @Override
  public OrderView toOrderView(Order order) {
    return OrderView.of(order, null);
  }
}
