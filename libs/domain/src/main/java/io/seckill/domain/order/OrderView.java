package io.seckill.domain.order;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.seckill.domain.shopper.Address;
import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The API representation of an order.
 *
 * @param checkoutUrl the payment URL of a held order, if its sale has a checkout URL
 */
@Schema(name = "Order")
public record OrderView(
    String id,
    @JsonProperty("sale") String saleId,
    Order.State state,
    List<Order.Line> lines,
    long total,
    String currency,
    Instant createdAt,
    @Nullable Instant expiresAt,
    @Nullable Address address,
    @Nullable String checkoutUrl) {

  public static final String ORDER_ID_PLACEHOLDER = "{orderId}";

  public static OrderView of(Order order, @Nullable String checkoutTemplate) {
    boolean held = order.state() == Order.State.HELD;
    Long expiresAt = held || order.state() == Order.State.EXPIRED ? order.expiresAt() : null;
    return new OrderView(
        order.id(),
        order.saleId(),
        order.state(),
        order.lines(),
        order.getTotal(),
        order.currency(),
        Instant.ofEpochMilli(order.createdAt()),
        expiresAt == null ? null : Instant.ofEpochMilli(expiresAt),
        order.address(),
        held && checkoutTemplate != null
            ? checkoutTemplate.replace(ORDER_ID_PLACEHOLDER, order.id())
            : null);
  }
}
