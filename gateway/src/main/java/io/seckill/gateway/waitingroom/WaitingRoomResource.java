package io.seckill.gateway.waitingroom;

import io.seckill.domain.error.Rejection;
import io.seckill.gateway.auth.AudiencePolicy;
import io.seckill.gateway.auth.ShopperAuthenticator;
import io.seckill.gateway.auth.ShopperPrincipal;
import io.seckill.gateway.sale.LiveSale;
import io.seckill.gateway.sale.SaleHandle;
import io.seckill.gateway.sale.SaleRegistry;
import io.vertx.core.Future;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;
import org.jboss.resteasy.reactive.RestPath;

/** A shopper's ticket in a sale's waiting room. Both routes are on the hot path. */
@Path("/api/sales/{id}/queue")
@PermitAll // Authenticates in the method, which is cheaper than Quarkus security.
public final class WaitingRoomResource {
  private final ShopperAuthenticator authenticator;
  private final SaleRegistry sales;
  private final WaitingRoomRegistry waitingRooms;

  WaitingRoomResource(
      ShopperAuthenticator authenticator, SaleRegistry sales, WaitingRoomRegistry waitingRooms) {
    this.authenticator = authenticator;
    this.sales = sales;
    this.waitingRooms = waitingRooms;
  }

  /** Idempotent: a shopper has one ticket. */
  @POST
  public CompletionStage<WaitingRoomStatus> joinQueue(
      @RestPath("id") String saleId, @Context HttpServerRequest request) {
    return handleRequest(saleId, request, WaitingRoom::joinQueue);
  }

  @GET
  public CompletionStage<WaitingRoomStatus> getQueueStatus(
      @RestPath("id") String saleId, @Context HttpServerRequest request) {
    return handleRequest(saleId, request, WaitingRoom::getStatus);
  }

  private CompletionStage<WaitingRoomStatus> handleRequest(
      String saleId,
      HttpServerRequest request,
      BiFunction<WaitingRoom, String, Future<WaitingRoomStatus>> operation) {
    return authenticator
        .authenticateRequest(request)
        .compose(
            shopper ->
                sales
                    .getSale(saleId)
                    .compose(sale -> runOperationIfEligible(sale, shopper, operation)))
        .toCompletionStage();
  }

  private Future<WaitingRoomStatus> runOperationIfEligible(
      SaleHandle sale,
      ShopperPrincipal shopper,
      BiFunction<WaitingRoom, String, Future<WaitingRoomStatus>> operation) {
    if (!(sale instanceof LiveSale liveSale)) {
      return Future.succeededFuture(WaitingRoomStatus.ofClosed(WaitingRoomStatus.Reason.ENDED));
    }
    WaitingRoom room = waitingRooms.findRoom(liveSale);
    if (room == null) {
      return Future.failedFuture(WaitingRoom.createNotConfiguredException(sale.getId()));
    }
    Rejection audienceRejection =
        AudiencePolicy.checkEligibility(liveSale.getAdmissionPolicy().audience(), shopper);
    return audienceRejection == null
        ? operation.apply(room, shopper.shopperId())
        : Future.failedFuture(audienceRejection.toException());
  }
}
