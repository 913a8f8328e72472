package io.seckill.domain.event;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.seckill.domain.json.KebabCaseEnum;
import io.seckill.domain.order.Order;
import io.seckill.domain.order.WaitlistEntry;
import io.seckill.domain.payment.Payment;
import io.seckill.domain.sale.DrawPage;
import io.seckill.domain.sale.SaleDefinition;
import io.seckill.domain.sale.SaleStatus;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A change to a sale. Each event carries the complete new value, so applying it needs no business
 * rules.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(value = SaleEvent.OrderChanged.class, name = "order"),
  @JsonSubTypes.Type(value = SaleEvent.PaymentChanged.class, name = "payment"),
  @JsonSubTypes.Type(value = SaleEvent.SaleChanged.class, name = "sale"),
  @JsonSubTypes.Type(value = SaleEvent.StockMoved.class, name = "stock"),
  @JsonSubTypes.Type(value = SaleEvent.WaitlistChanged.class, name = "waitlist"),
  @JsonSubTypes.Type(value = SaleEvent.WaitlistOfferAdvanced.class, name = "waitlist-passed"),
  @JsonSubTypes.Type(value = SaleEvent.RaffleEntryChanged.class, name = "entry"),
  @JsonSubTypes.Type(value = SaleEvent.ShopperErased.class, name = "erased")
})
@Schema(name = "StoredEvent")
public sealed interface SaleEvent {
  /**
   * An order was placed (its {@code placedSequence} equals its {@code version}) or changed state.
   */
  record OrderChanged(Order order) implements SaleEvent {}

  record PaymentChanged(Payment payment) implements SaleEvent {}

  record SaleChanged(
      @JsonProperty("step") Transition transition,
      @JsonProperty("terms") SaleDefinition definition,
      SaleStatus status)
      implements SaleEvent {}

  /**
   * Units were added or, if negative, withdrawn. Withdrawn units must be credited to the product.
   */
  record StockMoved(String id, String sku, long units) implements SaleEvent {}

  /** A shopper joined the waitlist or, if {@code entry} is null, left it. */
  record WaitlistChanged(
      @JsonProperty("shopper") String shopperId,
      @JsonProperty("place") @Nullable WaitlistEntry entry)
      implements SaleEvent {}

  /** The waitlist offer cursor of {@code sku} advanced. Only the commit's stock counts change. */
  record WaitlistOfferAdvanced(String sku) implements SaleEvent {}

  /** The public record of a raffle entry, which is kept after its waitlist entry is removed. */
  record RaffleEntryChanged(
      @JsonProperty("entry") long entryNumber, Map<String, Long> units, DrawPage.Outcome outcome)
      implements SaleEvent {}

  /**
   * Each of the shopper's orders in this sale was replaced by {@link Order#anonymize}, with this
   * event's sequence number as its version.
   */
  record ShopperErased(@JsonProperty("shopper") String shopperId, String alias)
      implements SaleEvent {}

  enum Transition implements KebabCaseEnum {
    WARMED,
    CLOSED,
    ARMED,
    OPENED,
    PAUSED,
    RESUMED,
    END_MOVED,
    STOCK_MOVED,
    RATE_SET,
    DRAWING,
    DRAWN,
    ENDED,
    CANCELLED,
    SEALED
  }
}
