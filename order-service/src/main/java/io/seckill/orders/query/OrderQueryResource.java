package io.seckill.orders.query;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.seckill.domain.error.Validation;
import io.seckill.domain.order.Order;
import io.seckill.orders.repository.AdminOrderView;
import io.seckill.orders.repository.AdminPaymentView;
import io.seckill.runtime.http.Page;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.Arrays;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Reads orders from Postgres. */
@Path("/")
@RunOnVirtualThread
public final class OrderQueryResource {
  @Schema(name = "OrderDetail")
  public record AdminOrderDetail(
      @JsonUnwrapped AdminOrderView order, List<AdminPaymentView> payments) {}

  private static final List<String> STATE_NAMES =
      Arrays.stream(Order.State.values()).map(Order.State::toText).toList();

  private final OrderQueryService queries;

  OrderQueryResource(OrderQueryService queries) {
    this.queries = queries;
  }

  @GET
  @Path("internal/orders/{id}")
  public Order getOrder(@RestPath("id") String orderId) {
    return queries.getOrder(orderId);
  }

  /**
   * {@code text} is an order, payment or shopper id, or a substring of an id, a SKU or an address.
   */
  @GET
  @Path("api/admin/orders")
  public Page<AdminOrderView> searchOrders(
      @RestQuery("q") @Nullable String text,
      @RestQuery("sale") @Nullable String saleId,
      @RestQuery @Nullable String state,
      @RestQuery @Nullable String cursor,
      @RestQuery @Nullable String limit) {
    int pageSize = Page.parseLimit(limit);
    OrderSearch.Filter filter =
        new OrderSearch.Filter(
            requireNonNullElse(Validation.requireOptionalText("q", text, 300), "").strip(),
            saleId == null ? "" : Validation.requireId("sale", saleId),
            requireNonNullElse(state, ""));
    Validation.require(
        state == null || STATE_NAMES.contains(state), "state", "must be one of " + STATE_NAMES);
    return queries.searchOrders(filter, cursor, pageSize).map(AdminOrderView::of);
  }

  @GET
  @Path("api/admin/orders/{id}")
  public AdminOrderDetail getOrderDetail(@RestPath("id") String orderId) {
    Order order = queries.getOrder(orderId);
    return new AdminOrderDetail(
        AdminOrderView.of(order),
        queries.listPayments(order).stream().map(AdminPaymentView::of).toList());
  }

  /**
   * Lists newest first. {@code excludedSaleIds} has, comma-separated, the sales that the caller
   * reads from Redis.
   */
  @GET
  @Path("internal/shoppers/orders")
  public Page<Order> listShopperOrders(
      @RestQuery("shopper") @Nullable String shopperId,
      @RestQuery("except") @Nullable String excludedSaleIds,
      @RestQuery @Nullable String cursor,
      @RestQuery @Nullable String limit) {
    return queries.listShopperOrders(
        Validation.requireText("shopper", shopperId, 2000),
        excludedSaleIds == null ? List.of() : List.of(excludedSaleIds.split(",")),
        cursor,
        Page.parseLimit(limit));
  }
}
