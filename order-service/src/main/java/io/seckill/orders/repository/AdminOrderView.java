package io.seckill.orders.repository;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.seckill.domain.order.Order;
import io.seckill.domain.order.OrderView;
import io.seckill.domain.shopper.ShopperIds;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * An order in the admin API and in webhooks.
 *
 * @param displayId the shop's own shopper id if {@code shopperKind} is {@code minted}
 * @param sequence increases with each change of the order
 */
@Schema(name = "OrderRecord")
public record AdminOrderView(
    @com.fasterxml.jackson.annotation.JsonUnwrapped OrderView order,
    @JsonProperty("shopper") String displayId,
    ShopperIds.Origin shopperKind,
    @Nullable String paymentId,
    long sequence) {
  public static AdminOrderView of(Order order) {
    return new AdminOrderView(
        OrderView.of(order, null),
        ShopperIds.toDisplayId(order.shopperId()),
        ShopperIds.getOrigin(order.shopperId()),
        order.paymentId(),
        order.version());
  }
}
