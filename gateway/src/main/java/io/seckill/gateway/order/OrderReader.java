package io.seckill.gateway.order;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.RejectionException;
import io.seckill.domain.order.Order;
import io.seckill.domain.order.OrderIds;
import io.seckill.domain.sale.SaleState;
import io.seckill.gateway.client.OrderServiceClient;
import io.seckill.gateway.sale.LiveSale;
import io.seckill.gateway.sale.SaleHandle;
import io.seckill.gateway.sale.SaleRegistry;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.sale.SaleIndexReader;
import io.seckill.redis.sale.SaleReader;
import io.seckill.runtime.concurrent.Futures;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the latest version of an order: from Redis until its sale is sealed, and from order-service
 * afterwards. All methods block.
 */
@Singleton
public final class OrderReader {
  private final RedisClient redis;
  private final SaleIndexReader saleIndex;
  private final SaleRegistry sales;
  private final OrderServiceClient orderService;

  OrderReader(
      RedisClient redis,
      SaleIndexReader saleIndex,
      SaleRegistry sales,
      OrderServiceClient orderService) {
    this.redis = redis;
    this.saleIndex = saleIndex;
    this.sales = sales;
    this.orderService = orderService;
  }

  /** Returns the sale whose id is part of {@code orderId}, or throws {@code NOT_FOUND}. */
  public SaleHandle getSaleOfOrder(String orderId) {
    return Futures.await(sales.findSale(OrderIds.parseSaleId(orderId)))
        .orElseThrow(OrderReader::createNotFoundException);
  }

  /**
   * Throws the same {@code NOT_FOUND} for another shopper's order as for an unknown {@code
   * orderId}.
   */
  public Order getShopperOrder(String shopperId, SaleHandle sale, String orderId) {
    Order order = findOrder(sale, orderId);
    if (order == null || !order.shopperId().equals(shopperId)) {
      throw createNotFoundException();
    }
    return order;
  }

  /** Returns the shopper's orders in all sales that are not settled, unsorted. */
  List<Order> listLiveOrders(String shopperId) {
    List<List<Order>> ordersBySale =
        Futures.awaitAll(
            Futures.await(saleIndex.readLiveSaleIds()).stream()
                .map(saleId -> new SaleReader(redis, saleId).readShopperOrders(shopperId))
                .toList());
    // A sale that was deleted from Redis meanwhile may have been read partially, and order-service
    // owns its orders.
    Set<String> liveSaleIds = Futures.await(saleIndex.readLiveSaleIds());
    return Futures.awaitAll(
        ordersBySale.stream()
            .flatMap(List::stream)
            .filter(order -> liveSaleIds.contains(order.saleId()))
            .map(
                order ->
                    Futures.runOnVirtualThread(
                        () ->
                            getLatestVersion(Futures.await(sales.getSale(order.saleId())), order)))
            .toList());
  }

  private @Nullable Order findOrder(SaleHandle sale, String orderId) {
    SaleReader reader = new SaleReader(redis, sale.getId());
    Order redisOrder = Futures.await(reader.readOrder(orderId));
    if (redisOrder != null) {
      return getLatestVersion(sale, redisOrder);
    }
    // While Redis has the sale's head, it has all of the sale's orders.
    return Futures.await(reader.readHead()) == null ? findPersistedOrder(orderId) : null;
  }

  private @Nullable Order findPersistedOrder(String orderId) {
    try {
      return orderService.getOrder(orderId);
    } catch (RejectionException e) {
      if (e.getRejection().code() == ErrorCode.NOT_FOUND) {
        return null;
      }
      throw e;
    }
  }

  /** Falls back to {@code redisOrder} if order-service is unavailable or lags behind. */
  private Order getLatestVersion(SaleHandle sale, Order redisOrder) {
    if (sale instanceof LiveSale liveSale
        && !Futures.await(liveSale.getState().map(SaleState::isSealed).otherwise(true))) {
      return redisOrder;
    }
    try {
      Order persistedOrder = orderService.getOrder(redisOrder.id());
      return persistedOrder.version() >= redisOrder.version() ? persistedOrder : redisOrder;
    } catch (RejectionException e) {
      return redisOrder;
    }
  }

  private static RejectionException createNotFoundException() {
    return ErrorCode.NOT_FOUND.withDetail("No such order").toException();
  }
}
