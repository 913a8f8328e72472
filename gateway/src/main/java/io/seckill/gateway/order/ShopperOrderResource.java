package io.seckill.gateway.order;

import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.order.OrderView;
import io.seckill.gateway.auth.CurrentShopper;
import io.seckill.gateway.auth.Roles;
import io.seckill.gateway.sale.SaleHandle;
import io.seckill.runtime.http.Page;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** A shopper's own orders. */
@Path("/api/orders")
@RolesAllowed(Roles.SHOPPER)
@RunOnVirtualThread
public final class ShopperOrderResource {
  private final CurrentShopper currentShopper;
  private final OrderReader orderReader;
  private final OrderHistoryService history;

  ShopperOrderResource(
      CurrentShopper currentShopper, OrderReader orderReader, OrderHistoryService history) {
    this.currentShopper = currentShopper;
    this.orderReader = orderReader;
    this.history = history;
  }

  @GET
  public Page<OrderView> listOrders(
      @RestQuery @Nullable String cursor, @RestQuery @Nullable String limit) {

    return history.listOrders(currentShopper.getId(), cursor, Page.parseLimit(limit));
  }

  @GET
  @Path("{id}")
  public OrderView getOrder(@RestPath("id") String orderId) {

    SaleHandle sale = orderReader.getSaleOfOrder(orderId);
    return sale.toOrderView(orderReader.getShopperOrder(currentShopper.getId(), sale, orderId));
  }

  @POST
  @Path("{id}/cancel")
  public OrderView cancelOrder(@RestPath("id") String orderId) {

    return orderReader
        .getSaleOfOrder(orderId)
        .executeOrderCommand(new SaleCommand.CancelOrder(currentShopper.getId(), orderId));
  }
}
