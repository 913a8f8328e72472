package io.seckill.inventory.saleadmin;

import static java.util.Objects.requireNonNullElse;

import io.seckill.domain.error.Rejection;
import io.seckill.domain.error.Validation;
import io.seckill.domain.order.OrderView;
import io.seckill.domain.sale.AdmissionPolicy;
import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.SaleDefinition;
import io.seckill.domain.sale.SaleState;
import io.seckill.domain.sale.SaleStatus;
import io.seckill.domain.sale.Stock;
import io.seckill.inventory.catalog.LockedProductStock;
import io.seckill.inventory.catalog.ProductEntity;
import jakarta.inject.Singleton;
import java.net.URI;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Converts a validated {@link SaleRequest} to a sale's initial state. It applies the defaults and
 * the rules that involve several fields.
 */
@Singleton
final class SalePlanBuilder {
  private static final long DEFAULT_LIMIT_PER_SHOPPER = 1;
  private static final long DEFAULT_HOLD_SECONDS = 600;
  private static final long DEFAULT_GRACE_SECONDS = 30;

  private final AdmissionPolicyBuilder admissionPolicyBuilder;

  SalePlanBuilder(AdmissionPolicyBuilder admissionPolicyBuilder) {
    this.admissionPolicyBuilder = admissionPolicyBuilder;
  }

  /** {@code lockedStock} must cover every SKU of {@code request}. It is not debited. */
  SaleState buildPlan(
      String saleId,
      SaleRequest request,
      LockedProductStock lockedStock,
      AdmissionPolicy previousPolicy) {
    long startsAt = Validation.parseEpochMillis("startsAt", request.startsAt());
    long endsAt = Validation.parseEpochMillis("endsAt", request.endsAt());
    Validation.require(endsAt > startsAt, "endsAt", "must be after startsAt");
    Map<String, SaleDefinition.Item> items = new LinkedHashMap<>();
    Map<String, Stock> stock = new HashMap<>();
    for (SaleRequest.SaleItemRequest item : request.items()) {
      ProductEntity product = lockedStock.findProduct(item.sku());
      if (product == null) {
        throw Rejection.ofInvalidField(
                "items[" + items.size() + "].sku",
                "names " + item.sku() + ", which is not a product")
            .toException();
      }
      items.put(
          item.sku(),
          new SaleDefinition.Item(
              product.name,
              item.price(),
              requireNonNullElse(item.limitPerShopper(), DEFAULT_LIMIT_PER_SHOPPER)));
      stock.put(item.sku(), Stock.NONE.addUnits(item.stock()));
    }
    SaleDefinition definition =
        new SaleDefinition(
            saleId,
            request.name(),
            request.currency().toUpperCase(Locale.ROOT),
            startsAt,
            endsAt,
            request.payment(),
            requireNonNullElse(request.holdSeconds(), DEFAULT_HOLD_SECONDS),
            requireNonNullElse(request.graceSeconds(), DEFAULT_GRACE_SECONDS),
            Boolean.TRUE.equals(request.ships()),
            toCheckoutTemplate(request.checkoutUrl()),
            items,
            admissionPolicyBuilder.buildPolicy(request, startsAt, endsAt, previousPolicy));
    return new SaleState(Head.NONE, definition, SaleStatus.NEW, stock);
  }

  /** Adds the order id placeholder as a query parameter if {@code url} does not contain it. */
  private static @Nullable String toCheckoutTemplate(@Nullable String url) {
    if (url == null || url.isBlank()) {
      return null;
    }
    URI parsedUrl =
        Validation.parseHttpUrl("checkoutUrl", url.replace(OrderView.ORDER_ID_PLACEHOLDER, "id"));
    if (url.contains(OrderView.ORDER_ID_PLACEHOLDER)) {
      return url;
    }
    int fragmentIndex = url.contains("#") ? url.indexOf('#') : url.length();
    String parameter =
        (parsedUrl.getRawQuery() == null ? "?" : "&") + "orderId=" + OrderView.ORDER_ID_PLACEHOLDER;
    return url.substring(0, fragmentIndex) + parameter + url.substring(fragmentIndex);
  }
}
