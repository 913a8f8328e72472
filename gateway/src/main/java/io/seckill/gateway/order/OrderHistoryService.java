package io.seckill.gateway.order;

import io.seckill.domain.error.RejectionException;
import io.seckill.domain.error.Validation;
import io.seckill.domain.order.Order;
import io.seckill.domain.order.OrderView;
import io.seckill.gateway.client.OrderServiceClient;
import io.seckill.runtime.http.Page;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Pages through a shopper's orders: those of live sales, then those of settled sales, each newest
 * first. All methods block.
 */
@Singleton
final class OrderHistoryService {
  private static final String LIVE_CURSOR_PREFIX = "l";
  private static final String SETTLED_CURSOR_PREFIX = "s";

  private final OrderReader orderReader;
  private final OrderServiceClient orderService;

  OrderHistoryService(OrderReader orderReader, OrderServiceClient orderService) {
    this.orderReader = orderReader;
    this.orderService = orderService;
  }

  Page<OrderView> listOrders(String shopperId, @Nullable String cursor, int pageSize) {
    Validation.require(
        cursor == null
            || cursor.startsWith(LIVE_CURSOR_PREFIX)
            || cursor.startsWith(SETTLED_CURSOR_PREFIX),
        "cursor",
        "must be the \"next\" of an earlier page");
    return readPage(shopperId, cursor, pageSize).map(this::toOrderView);
  }

  private Page<Order> readPage(String shopperId, @Nullable String cursor, int pageSize) {
    List<Order> liveOrders = orderReader.listLiveOrders(shopperId);
    if (cursor != null && cursor.startsWith(SETTLED_CURSOR_PREFIX)) {
      return readSettledPage(shopperId, liveOrders, cursor.substring(1), pageSize);
    }
    List<Order> remainingOrders =
        liveOrders.stream()
            .filter(order -> cursor == null || formatLiveCursor(order).compareTo(cursor) < 0)
            .sorted(Comparator.comparing(OrderHistoryService::formatLiveCursor).reversed())
            .toList();
    return remainingOrders.size() > pageSize
        ? Page.of(remainingOrders, pageSize, OrderHistoryService::formatLiveCursor)
        : appendSettledOrders(shopperId, liveOrders, remainingOrders, pageSize);
  }

  private Page<Order> appendSettledOrders(
      String shopperId, List<Order> liveOrders, List<Order> pageOrders, int pageSize) {
    int remainingSize = pageSize - pageOrders.size();
    Page<Order> settledPage;
    try {
      settledPage = readSettledPage(shopperId, liveOrders, "", Math.max(1, remainingSize));
    } catch (RejectionException e) {
      if (pageOrders.isEmpty()) {
        throw e;
      }
      // Orders of live sales remain visible while Postgres is down.
      return new Page<>(pageOrders, SETTLED_CURSOR_PREFIX);
    }
    return remainingSize == 0
        ? new Page<>(pageOrders, settledPage.items().isEmpty() ? null : SETTLED_CURSOR_PREFIX)
        : new Page<>(
            Stream.concat(pageOrders.stream(), settledPage.items().stream()).toList(),
            settledPage.next());
  }

  private Page<Order> readSettledPage(
      String shopperId, List<Order> liveOrders, String cursor, int pageSize) {
    String liveSaleIds =
        liveOrders.stream().map(Order::saleId).distinct().collect(Collectors.joining(","));
    Page<Order> page =
        orderService.listShopperOrders(
            shopperId, liveSaleIds, cursor.isEmpty() ? null : cursor, pageSize);
    return new Page<>(
        page.items(), page.next() == null ? null : SETTLED_CURSOR_PREFIX + page.next());
  }

  /** Only a held order needs its sale, for the checkout URL. */
  private OrderView toOrderView(Order order) {
    return order.state() == Order.State.HELD
        ? orderReader.getSaleOfOrder(order.id()).toOrderView(order)
        : OrderView.of(order, null);
  }

  /** The lexicographic order of these cursors is the order of creation. */
  private static String formatLiveCursor(Order order) {
    HexFormat hex = HexFormat.of();
    return LIVE_CURSOR_PREFIX
        + hex.toHexDigits(order.createdAt())
        + hex.toHexDigits(order.placedSequence())
        + order.saleId();
  }
}
