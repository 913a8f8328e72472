package io.seckill.inventory.decision;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.seckill.domain.order.Order;
import java.util.HashMap;
import java.util.Map;

/**
 * One shopper's usage of a sale's limits. It exists for every shopper who has ever had an order.
 *
 * @param units held or sold units, by SKU
 * @param abandonedHoldCount holds that the shopper cancelled or that expired
 * @param releasedOrderCount orders whose units were released, for any reason
 */
public record ShopperQuota(
    Map<String, Long> units,
    @JsonProperty("givenUp") @JsonInclude(JsonInclude.Include.NON_DEFAULT) int abandonedHoldCount,
    @JsonProperty("undone") @JsonInclude(JsonInclude.Include.NON_DEFAULT) int releasedOrderCount) {

  static final ShopperQuota EMPTY = new ShopperQuota(Map.of(), 0, 0);

  /**
   * Adds {@code order} to the counts if {@code sign} is 1, and subtracts it if {@code sign} is -1.
   */
  ShopperQuota applyOrder(Order order, int sign) {
    Map<String, Long> nextUnits = new HashMap<>(units);
    if (order.allocation() != Order.Allocation.NONE) {
      for (Order.Line line : order.lines()) {
        nextUnits.merge(
            line.sku(),
            sign * line.quantity(),
            (currentUnits, delta) -> currentUnits + delta == 0 ? null : currentUnits + delta);
      }
    }
    return new ShopperQuota(
        nextUnits,
        abandonedHoldCount + (order.abandoned() ? sign : 0),
        releasedOrderCount + (order.allocation() == Order.Allocation.NONE ? sign : 0));
  }
}
