package io.seckill.gateway.sse;

import io.seckill.domain.sale.Raffle;
import io.seckill.domain.sale.SalePhase;
import io.seckill.domain.sale.SaleState;
import io.seckill.gateway.sale.CachedSaleSnapshot;
import io.seckill.gateway.waitingroom.WaitingRoomRegistry;
import java.util.LinkedHashMap;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The payload of a sale's event stream. Each event has the full status, so a client may miss one.
 *
 * @param revision increases when the client should reload the sale's page
 * @param items stock by SKU
 */
@Schema(name = "News")
record SaleStatusEvent(
    SalePhase state,
    boolean soldOut,
    long revision,
    Map<String, ItemStock> items,
    WaitingRoomRegistry.@Nullable AdmissionProgress queue,
    Raffle.@Nullable Stage raffle) {
  @Schema(name = "NewsUnits")
  record ItemStock(long available, long held) {}

  static final SaleStatusEvent SETTLED =
      new SaleStatusEvent(SalePhase.SETTLED, false, 0, Map.of(), null, null);

  static SaleStatusEvent of(
      CachedSaleSnapshot snapshot, WaitingRoomRegistry.@Nullable AdmissionProgress queue) {
    SaleState sale = snapshot.sale();
    Map<String, ItemStock> items = new LinkedHashMap<>();
    sale.definition()
        .items()
        .keySet()
        .forEach(
            sku ->
                items.put(
                    sku, new ItemStock(sale.getStock(sku).available(), sale.getStock(sku).held())));
    Raffle raffle = sale.definition().admission().raffle();
    return new SaleStatusEvent(
        snapshot.getPhase(System.nanoTime()),
        sale.isSoldOut(),
        sale.status().revision(),
        items,
        queue,
        raffle == null ? null : raffle.stage());
  }

  /** Whether a field other than the counts differs from {@code previous}. */
  boolean hasStateChangedSince(@Nullable SaleStatusEvent previous) {
    return previous == null
        || state != previous.state
        || soldOut != previous.soldOut
        || revision != previous.revision
        || raffle != previous.raffle;
  }
}
