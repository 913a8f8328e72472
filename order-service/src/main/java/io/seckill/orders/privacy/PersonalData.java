package io.seckill.orders.privacy;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.order.OrderView;
import io.seckill.domain.shopper.Address;
import io.seckill.domain.shopper.ShopperIds;
import io.seckill.orders.repository.AdminPaymentView;
import io.seckill.orders.shopper.ShopperProfile;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Everything stored about one shopper.
 *
 * @param raffleEntries entry numbers by sale id
 * @param unappliedEvents the shopper's events in parked and unrecovered commits
 */
@Schema(name = "ShopperPersonalData")
public record PersonalData(
    @JsonProperty("shopper") String displayId,
    ShopperIds.Origin shopperKind,
    @JsonUnwrapped ShopperProfile profile,
    List<OrderView> orders,
    List<AdminPaymentView> payments,
    List<WaitlistMembership> waitlists,
    Map<String, Long> raffleEntries,
    @JsonProperty("unapplied") List<SaleEvent> unappliedEvents) {
  @Schema(name = "ShopperPlace")
  public record WaitlistMembership(
      @JsonProperty("sale") String saleId, Map<String, Long> units, @Nullable Address address) {}
}
