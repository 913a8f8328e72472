package io.seckill.gateway.order;

import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Rejection;
import io.seckill.domain.order.OrderRequest;
import io.seckill.gateway.auth.AudiencePolicy;
import io.seckill.gateway.auth.ShopperPrincipal;
import io.seckill.gateway.monitoring.TrafficRecorder;
import io.seckill.gateway.sale.LiveSale;
import io.seckill.gateway.sale.SaleHandle;
import io.seckill.gateway.sale.SaleRegistry;
import io.seckill.gateway.shopper.address.AddressRepository;
import io.seckill.gateway.waitingroom.WaitingRoomRegistry;
import io.vertx.core.Future;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** Checks a shopper's admission, and submits their order request to the sale. Thread-safe. */
@Singleton
public final class OrderSubmissionService {
  public static final String PASS_HEADER = "Admission-Pass";

  private static final Rejection INVALID_PASS =
      ErrorCode.NOT_ADMITTED.withDetail(
          "This sale needs a pass from its queue that is yours and has not expired");

  private final SaleRegistry sales;
  private final WaitingRoomRegistry waitingRooms;
  private final AddressRepository addresses;
  private final TrafficRecorder trafficRecorder;

  OrderSubmissionService(
      SaleRegistry sales,
      WaitingRoomRegistry waitingRooms,
      AddressRepository addresses,
      TrafficRecorder trafficRecorder) {
    this.sales = sales;
    this.waitingRooms = waitingRooms;
    this.addresses = addresses;
    this.trafficRecorder = trafficRecorder;
  }

  /**
   * Returns 201 and the order, or the sale's rejection, which comes from cached state if possible.
   */
  public Future<RestResponse<byte[]>> placeOrder(
      HttpServerRequest httpRequest,
      ShopperPrincipal shopper,
      String saleId,
      String idempotencyKey,
      OrderRequest request) {
    long startNanos = System.nanoTime();
    return sales
        .getSale(saleId)
        .compose(
            sale ->
                rejectOrSubmitOrder(httpRequest, shopper, sale, idempotencyKey, request)
                    .map(
                        result -> {
                          trafficRecorder.recordResponse(
                              saleId,
                              result instanceof CommandResult.Rejected rejected
                                  ? rejected.rejection().code()
                                  : null,
                              startNanos);
                          return OrderResponses.fromResult(201, sale, result);
                        }));
  }

  Future<CommandResult> joinWaitlist(
      HttpServerRequest httpRequest,
      ShopperPrincipal shopper,
      SaleHandle sale,
      String idempotencyKey,
      OrderRequest request) {
    return submitCommand(
        sale,
        shopper.shopperId(),
        idempotencyKey,
        request,
        checkAdmission(httpRequest, shopper, sale),
        SaleCommand.JoinWaitlist::new,
        httpRequest.response()::closed);
  }

  Future<CommandResult> enterRaffle(
      ShopperPrincipal shopper, SaleHandle sale, String idempotencyKey, OrderRequest request) {
    Rejection admissionRejection =
        sale instanceof LiveSale liveSale
            ? AudiencePolicy.checkEligibility(liveSale.getAdmissionPolicy().audience(), shopper)
            : null;
    return submitCommand(
        sale,
        shopper.shopperId(),
        idempotencyKey,
        request,
        admissionRejection,
        SaleCommand.EnterRaffle::new,
        () -> false);
  }

  private Future<CommandResult> rejectOrSubmitOrder(
      HttpServerRequest httpRequest,
      ShopperPrincipal shopper,
      SaleHandle sale,
      String idempotencyKey,
      OrderRequest request) {
    Rejection admissionRejection = checkAdmission(httpRequest, shopper, sale);
    return sale.checkOrderLocally(shopper.shopperId(), request, admissionRejection)
        .compose(
            rejection ->
                rejection == null
                    ? submitCommand(
                        sale,
                        shopper.shopperId(),
                        idempotencyKey,
                        request,
                        admissionRejection,
                        placeOrder -> placeOrder,
                        httpRequest.response()::closed)
                    : Future.succeededFuture(new CommandResult.Rejected(rejection)));
  }

  /** Returns why {@code shopper} may not place a new order, or null if they may. */
  private @Nullable Rejection checkAdmission(
      HttpServerRequest httpRequest, ShopperPrincipal shopper, SaleHandle sale) {
    if (!(sale instanceof LiveSale liveSale) || !liveSale.getAdmissionPolicy().isRestricted()) {
      return null;
    }
    Rejection audienceRejection =
        AudiencePolicy.checkEligibility(liveSale.getAdmissionPolicy().audience(), shopper);
    if (audienceRejection != null) {
      return audienceRejection;
    }
    return waitingRooms.isAdmitted(
            liveSale, shopper.shopperId(), httpRequest.getHeader(PASS_HEADER))
        ? null
        : INVALID_PASS;
  }

  /**
   * Submits even if there is an {@code admissionRejection}, since the request may be the retry of
   * an order.
   */
  private Future<CommandResult> submitCommand(
      SaleHandle sale,
      String shopperId,
      String idempotencyKey,
      OrderRequest request,
      @Nullable Rejection admissionRejection,
      Function<SaleCommand.PlaceOrder, SaleCommand> commandFactory,
      BooleanSupplier isCancelled) {
    // False if the cached sale has no admission control, so that inventory-service rejects the
    // order if an edit has just enabled it.
    boolean admitted =
        admissionRejection == null
            && sale instanceof LiveSale liveSale
            && liveSale.getAdmissionPolicy().isRestricted();
    String addressId = request.addressId();
    // The address is read here, outside the commit, and the order stores a copy.
    Future<CommandResult> submission =
        addressId == null
            ? sale.submitCommand(
                commandFactory.apply(
                    new SaleCommand.PlaceOrder(shopperId, idempotencyKey, request, null, admitted)),
                isCancelled)
            : addresses
                .findAddress(shopperId, addressId)
                .compose(
                    address ->
                        sale.submitCommand(
                            commandFactory.apply(
                                new SaleCommand.PlaceOrder(
                                    shopperId, idempotencyKey, request, address, admitted)),
                            isCancelled));
    return admissionRejection == null
        ? submission
        : submission.map(
            result ->
                result instanceof CommandResult.Rejected rejected
                        && rejected.rejection().code() == ErrorCode.NOT_ADMITTED
                    ? new CommandResult.Rejected(admissionRejection)
                    : result);
  }
}
