package io.seckill.domain.command;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.seckill.domain.order.OrderRequest;
import io.seckill.domain.payment.PaymentNotification;
import io.seckill.domain.sale.SaleDefinition;
import io.seckill.domain.shopper.Address;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request to change a sale. Every command is idempotent, so a caller retries when the outcome is
 * unknown.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(value = SaleCommand.PlaceOrder.class, name = "Buy"),
  @JsonSubTypes.Type(value = SaleCommand.CancelOrder.class, name = "Cancel"),
  @JsonSubTypes.Type(value = SaleCommand.RevokeOrder.class, name = "Revoke"),
  @JsonSubTypes.Type(value = SaleCommand.ApplyPayment.class, name = "Pay"),
  @JsonSubTypes.Type(value = SaleCommand.JoinWaitlist.class, name = "Join"),
  @JsonSubTypes.Type(value = SaleCommand.EnterRaffle.class, name = "Enter"),
  @JsonSubTypes.Type(value = SaleCommand.LeaveWaitlist.class, name = "Leave"),
  @JsonSubTypes.Type(value = SaleCommand.SetAdmissionRate.class, name = "SetRate"),
  @JsonSubTypes.Type(value = SaleCommand.EraseShopper.class, name = "Erase"),
  @JsonSubTypes.Type(value = SaleCommand.Prewarm.class, name = "Warm"),
  @JsonSubTypes.Type(value = SaleCommand.ChangeLifecycle.class, name = "Control"),
  @JsonSubTypes.Type(value = SaleCommand.SetEndTime.class, name = "MoveEnd"),
  @JsonSubTypes.Type(value = SaleCommand.MoveStock.class, name = "MoveStock")
})
public sealed interface SaleCommand {
  /**
   * Places an order for a shopper.
   *
   * @param address the address that {@code request} refers to; null if the shopper has no such
   *     address
   * @param admitted whether the gateway verified admission; required only by a sale with admission
   *     control
   */
  record PlaceOrder(
      @JsonProperty("shopper") String shopperId,
      @JsonProperty("key") String idempotencyKey,
      @JsonProperty("basket") OrderRequest request,
      @Nullable Address address,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean admitted)
      implements SaleCommand {
    public PlaceOrder(
        String shopperId, String idempotencyKey, OrderRequest request, @Nullable Address address) {
      this(shopperId, idempotencyKey, request, address, false);
    }
  }

  /** A shopper cancels their own order. */
  record CancelOrder(@JsonProperty("shopper") String shopperId, String orderId)
      implements SaleCommand {}

  /** An operator cancels any order. */
  record RevokeOrder(String orderId, boolean restock) implements SaleCommand {}

  record ApplyPayment(@JsonProperty("notice") PaymentNotification notification)
      implements SaleCommand {}

  /**
   * Places the order if stock is available, and otherwise adds a waitlist entry. The idempotency
   * key may be empty.
   */
  record JoinWaitlist(@JsonProperty("buy") PlaceOrder placeOrder) implements SaleCommand {}

  /** Adds a raffle entry. The order is placed if the entry is drawn. */
  record EnterRaffle(@JsonProperty("buy") PlaceOrder placeOrder) implements SaleCommand {}

  /** Sets how many shoppers the waiting room admits per second. */
  record SetAdmissionRate(
      long perSecond, @JsonProperty("ifRevision") @Nullable Long expectedRevision)
      implements SaleCommand {}

  record LeaveWaitlist(@JsonProperty("shopper") String shopperId) implements SaleCommand {}

  record EraseShopper(@JsonProperty("shopper") String shopperId, String alias)
      implements SaleCommand {}

  /**
   * Writes a sale to Redis in stage {@code CLOSED}. {@code expectedRevision} is 0 for a new sale.
   */
  record Prewarm(
      @JsonProperty("terms") SaleDefinition definition,
      Map<String, Long> totals,
      @JsonProperty("ifRevision") long expectedRevision)
      implements SaleCommand {}

  record ChangeLifecycle(
      LifecycleAction action, @JsonProperty("ifRevision") @Nullable Long expectedRevision)
      implements SaleCommand {}

  record SetEndTime(long endsAt, @JsonProperty("ifRevision") @Nullable Long expectedRevision)
      implements SaleCommand {}

  /** Adds units or, if negative, withdraws them. Applied once for each {@code id}. */
  record MoveStock(
      String id,
      String sku,
      long units,
      @JsonProperty("ifRevision") @Nullable Long expectedRevision)
      implements SaleCommand {}

  enum LifecycleAction {
    ARM,
    CLOSE,
    PAUSE,
    RESUME,
    END,
    CANCEL,
    SEAL
  }
}
