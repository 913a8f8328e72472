package io.seckill.gateway.shopper.cart;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Rejection;
import io.seckill.domain.error.RejectionException;
import io.seckill.domain.error.Validation;
import io.seckill.domain.order.OrderRequest;
import io.seckill.domain.sale.SaleState;
import io.seckill.gateway.auth.ShopperPrincipal;
import io.seckill.gateway.order.OrderForm;
import io.seckill.gateway.order.OrderSubmissionService;
import io.seckill.gateway.sale.LiveSale;
import io.seckill.gateway.sale.SaleHandle;
import io.seckill.gateway.sale.SaleRegistry;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.net.HttpURLConnection;
import java.util.Map;
import java.util.TreeMap;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** Edits carts and checks them out. A cart reserves no stock. Its methods block. */
@Singleton
final class CartService {
  private static final Logger LOG = Logger.getLogger(CartService.class);

  private final SaleRegistry saleRegistry;
  private final CartRepository repository;
  private final OrderSubmissionService submissionService;

  CartService(
      SaleRegistry saleRegistry,
      CartRepository repository,
      OrderSubmissionService submissionService) {
    this.saleRegistry = saleRegistry;
    this.repository = repository;
    this.submissionService = submissionService;
  }

  /** Returns quantities by SKU, or throws {@code NOT_FOUND} for an unknown sale. */
  Map<String, Long> getLines(String shopperId, String saleId) {
    Futures.await(saleRegistry.getSale(saleId));
    return repository.readLines(shopperId, saleId);
  }

  /** Returns the updated cart. */
  Map<String, Long> setQuantity(String shopperId, String saleId, String sku, long quantity) {
    SaleState sale = Futures.await(saleRegistry.getLiveSaleWithItem(saleId, sku));
    Rejection rejection = sale.checkLimit(Map.of(sku, quantity), Map.of());
    if (rejection != null) {
      throw rejection.toException();
    }
    repository.putLine(shopperId, saleId, sku, quantity);
    return repository.readLines(shopperId, saleId);
  }

  /** Returns the updated cart. */
  Map<String, Long> removeLine(String shopperId, String saleId, String sku) {
    Futures.await(saleRegistry.getSale(saleId));
    repository.deleteLine(shopperId, saleId, sku);
    return repository.readLines(shopperId, saleId);
  }

  /**
   * Orders the cart and returns the response of Buy. The cart stays claimed while the outcome is
   * unknown, so that only a retry with the same {@code idempotencyKey} can proceed.
   *
   * @param displayedUnits if not null, these are ordered in place of the stored lines
   */
  RestResponse<byte[]> checkOutCart(
      HttpServerRequest request,
      ShopperPrincipal principal,
      String saleId,
      String idempotencyKey,
      @Nullable Map<String, Long> displayedUnits,
      @Nullable String addressId) {
    String shopperId = principal.shopperId();
    Rejection rejection =
        checkSaleAcceptsAnyCart(Futures.await(saleRegistry.getSale(saleId)), shopperId, addressId);
    if (rejection != null) {
      throw rejection.toException();
    }
    CheckoutAttempt claimed = repository.claimCart(shopperId, saleId, idempotencyKey);
    CheckoutAttempt attempt =
        displayedUnits == null
            ? claimed
            : new CheckoutAttempt(saleId, idempotencyKey, new TreeMap<>(displayedUnits));
    RestResponse<byte[]> response;
    try {
      Validation.require(!attempt.unitsBySku().isEmpty(), "cart", "is empty");
      response =
          Futures.await(
              submissionService.placeOrder(
                  request,
                  principal,
                  saleId,
                  idempotencyKey,
                  OrderForm.createRequest(attempt.unitsBySku(), addressId)));
    } catch (RejectionException e) {
      if (e.getRejection().code() != ErrorCode.UNAVAILABLE) {
        repository.releaseClaim(shopperId, attempt);
      }
      throw e;
    }
    if (response.getStatus() == HttpURLConnection.HTTP_CREATED) {
      tryCompleteCheckout(shopperId, attempt);
    } else if (response.getStatus() < HttpURLConnection.HTTP_INTERNAL_ERROR) {
      repository.releaseClaim(shopperId, attempt);
    }
    return response;
  }

  /** The order exists even if this fails, and a retry then finds the same cart. */
  private void tryCompleteCheckout(String shopperId, CheckoutAttempt attempt) {
    try {
      repository.completeCheckout(shopperId, attempt);
    } catch (RuntimeException e) {
      LOG.debugf(e, "Failed to clear an ordered cart of sale %s", attempt.saleId());
    }
  }

  /**
   * Returns the rejection that every cart would get, so that the cart need not be read from Redis;
   * null if the result depends on the cart.
   */
  private static @Nullable Rejection checkSaleAcceptsAnyCart(
      SaleHandle sale, String shopperId, @Nullable String addressId) {
    if (!(sale instanceof LiveSale liveSale)) {
      return null;
    }
    SaleState state = Futures.await(liveSale.getState());
    String firstSku = state.definition().items().keySet().iterator().next();
    Rejection rejection =
        Futures.await(
            liveSale.checkOrderLocally(
                shopperId, new OrderRequest(Map.of(firstSku, 1L), addressId), null));
    if (rejection == null) {
      return null;
    }
    return switch (rejection.code()) {
      case NOT_STARTED, PAUSED, ENDED -> rejection;
      case SOLD_OUT -> state.isSoldOut() ? ErrorCode.SOLD_OUT.toRejection() : null;
      default -> null;
    };
  }
}
