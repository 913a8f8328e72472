package io.seckill.domain.sale;

import static java.util.Objects.requireNonNull;

import io.seckill.domain.error.Rejection;
import io.seckill.domain.json.KebabCaseEnum;
import io.seckill.domain.order.Order;
import io.seckill.domain.order.OrderRequest;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a sale offers and when. Times are epoch milliseconds.
 *
 * @param checkoutUrl the merchant's checkout, with a placeholder for the order id
 * @param items by SKU, in the merchant's order
 */
public record SaleDefinition(
    String id,
    String name,
    String currency,
    long startsAt,
    long endsAt,
    PaymentMode payment,
    long holdSeconds,
    long graceSeconds,
    boolean ships,
    @Nullable String checkoutUrl,
    Map<String, Item> items,
    AdmissionPolicy admission) {
  /** Creates a definition with {@link AdmissionPolicy#OPEN}. */
  public SaleDefinition(
      String id,
      String name,
      String currency,
      long startsAt,
      long endsAt,
      PaymentMode payment,
      long holdSeconds,
      long graceSeconds,
      boolean ships,
      @Nullable String checkoutUrl,
      Map<String, Item> items) {
    this(
        id,
        name,
        currency,
        startsAt,
        endsAt,
        payment,
        holdSeconds,
        graceSeconds,
        ships,
        checkoutUrl,
        items,
        AdmissionPolicy.OPEN);
  }

  public record Item(String name, long price, long limitPerShopper) {}

  public enum PaymentMode implements KebabCaseEnum {
    NONE,
    WEBHOOK,
    TEST
  }

  public Item getItem(String sku) {
    return requireNonNull(items.get(sku), sku);
  }

  public SaleDefinition withEndsAt(long newEndsAt) {
    return copyDefinition(newEndsAt, admission);
  }

  public SaleDefinition withAdmission(AdmissionPolicy newAdmission) {
    return copyDefinition(endsAt, newAdmission);
  }

  /** Returns when the grace period of the held {@code order} ends. */
  public long getGraceEndsAt(Order order) {
    return requireNonNull(order.expiresAt()) + graceSeconds * 1000;
  }

  /** Returns null if {@code request} is valid for this sale, regardless of stock. */
  public @Nullable Rejection checkRequest(OrderRequest request) {
    for (String sku : request.units().keySet()) {
      if (!items.containsKey(sku)) {
        return Rejection.ofInvalidField(
            "lines.sku", "names " + sku + ", which is not in this sale");
      }
    }
    return ships && request.addressId() == null
        ? Rejection.ofInvalidField("addressId", "is required, because this sale ships")
        : null;
  }

  private SaleDefinition copyDefinition(long newEndsAt, AdmissionPolicy admission) {
    return new SaleDefinition(
        id,
        name,
        currency,
        startsAt,
        newEndsAt,
        payment,
        holdSeconds,
        graceSeconds,
        ships,
        checkoutUrl,
        items,
        admission);
  }
}
