package io.seckill.inventory.saleadmin;

import io.seckill.domain.sale.AdmissionPolicy;
import io.seckill.domain.sale.Raffle;
import io.seckill.domain.sale.SaleDefinition;
import io.seckill.domain.sale.SalePhase;
import io.seckill.domain.sale.SaleState;
import io.seckill.domain.sale.Stock;
import io.seckill.inventory.sale.ObservedSale;
import io.seckill.runtime.http.EntityTags;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** A sale's definition and current stock, as the admin API shows them. */
@Schema(name = "SaleView")
public record AdminSaleView(
    String id,
    String name,
    SalePhase state,
    boolean paused,
    boolean cancelled,
    String currency,
    Instant startsAt,
    Instant endsAt,
    SaleDefinition.PaymentMode payment,
    long holdSeconds,
    long graceSeconds,
    boolean ships,
    AdmissionPolicy.Mode admission,
    AdmissionPolicy.Audience audience,
    AdmissionPolicy.@Nullable WaitingRoom queue,
    Raffle.@Nullable PublicView raffle,
    @Nullable String checkoutUrl,
    List<AdminSaleItem> items) {
  @Schema(name = "SaleViewItem")
  public record AdminSaleItem(
      String sku,
      String name,
      long price,
      long limitPerShopper,
      long stock,
      long available,
      long held,
      long sold,
      long waiting) {}

  static AdminSaleView of(ObservedSale sale) {
    SaleState state = sale.state();
    SaleDefinition definition = state.definition();
    List<AdminSaleItem> items = new ArrayList<>();
    definition
        .items()
        .forEach(
            (sku, item) -> {
              Stock stock = state.getStock(sku);
              items.add(
                  new AdminSaleItem(
                      sku,
                      item.name(),
                      item.price(),
                      item.limitPerShopper(),
                      stock.total(),
                      stock.available(),
                      stock.held(),
                      stock.sold(),
                      stock.waitlistSize()));
            });
    return new AdminSaleView(
        definition.id(),
        definition.name(),
        sale.phase(),
        state.status().paused(),
        state.status().cancelled(),
        definition.currency(),
        Instant.ofEpochMilli(definition.startsAt()),
        Instant.ofEpochMilli(definition.endsAt()),
        definition.payment(),
        definition.holdSeconds(),
        definition.graceSeconds(),
        definition.ships(),
        definition.admission().getMode(),
        definition.admission().audience(),
        definition.admission().waitingRoom(),
        Raffle.PublicView.of(state),
        definition.checkoutUrl(),
        items);
  }

  static RestResponse<AdminSaleView> toResponse(int status, ObservedSale sale) {
    return RestResponse.ResponseBuilder.<AdminSaleView>create(status)
        .entity(of(sale))
        .header("ETag", EntityTags.format(sale.state().status().revision()))
        .build();
  }
}
