package io.seckill.gateway.client;

import io.seckill.domain.order.Order;
import io.seckill.domain.payment.PaymentNotification;
import io.seckill.domain.sale.DrawPage;
import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.RaffleEntrant;
import io.seckill.runtime.http.Page;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import org.jspecify.annotations.Nullable;

/** The blocking client for order-service. Call it on a virtual thread, off the hot path. */
@Path("/internal")
public interface OrderServiceClient {
  String SERVICE_NAME = "order-service";

  @GET
  @Path("orders/{orderId}")
  Order getOrder(@PathParam("orderId") String orderId);

  /** Newest first. {@code excludedSaleIds} is a comma-separated list. */
  @GET
  @Path("shoppers/orders")
  Page<Order> listShopperOrders(
      @QueryParam("shopper") String shopperId,
      @QueryParam("except") String excludedSaleIds,
      @QueryParam("cursor") @Nullable String cursor,
      @QueryParam("limit") int pageSize);

  /** Returns the head of the last commit that Postgres has applied. */
  @GET
  @Path("sales/{saleId}/applied")
  Head getAppliedHead(@PathParam("saleId") String saleId);

  @GET
  @Path("sales/{saleId}/entrant")
  RaffleEntrant getRaffleEntrant(
      @PathParam("saleId") String saleId, @QueryParam("shopper") String shopperId);

  @GET
  @Path("sales/{saleId}/draw/{pageIndex}")
  DrawPage getDrawPage(@PathParam("saleId") String saleId, @PathParam("pageIndex") long pageIndex);

  /** Stores a notification whose order is unknown. */
  @POST
  @Path("payments")
  @Consumes(MediaType.APPLICATION_JSON)
  void recordUnmatchedPayment(PaymentNotification notification);

  @DELETE
  @Path("shoppers")
  void eraseShopper(@QueryParam("shopper") String shopperId);
}
