package io.seckill.gateway.monitoring;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.seckill.domain.sale.SalePhase;
import io.seckill.domain.sale.Stock;
import io.seckill.gateway.waitingroom.WaitingRoomRegistry;
import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A sale's current statistics over all gateways.
 *
 * @param revision increases with each change by an operator
 * @param items empty for a settled sale, whose final stock is in Postgres
 * @param backlog the number of events that Postgres has not applied yet
 * @param recording whether order-service and its Postgres responded
 */
@Schema(name = "Live")
public record LiveStatistics(
    Instant now,
    SalePhase state,
    long revision,
    List<ItemCounts> items,
    WaitingRoomRegistry.@Nullable AdmissionProgress queue,
    long visitors,
    long backlog,
    boolean recording,
    @JsonProperty("seconds") List<TrafficSample> samples) {
  /** {@code waiting} is the size of the item's waitlist. */
  @Schema(name = "LiveUnits")
  public record ItemCounts(String sku, long available, long held, long sold, long waiting) {
    static ItemCounts of(String sku, Stock stock) {
      return new ItemCounts(
          sku, stock.available(), stock.held(), stock.sold(), stock.waitlistSize());
    }
  }
}
