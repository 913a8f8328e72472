package io.seckill.domain.sale;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** The public representation of a sale. */
@Schema(name = "Sale")
public record SalePage(
    String id,
    String name,
    SalePhase state,
    boolean cancelled,
    String currency,
    Instant startsAt,
    Instant endsAt,
    SaleDefinition.PaymentMode payment,
    long holdSeconds,
    boolean ships,
    AdmissionPolicy.Mode admission,
    AdmissionPolicy.Audience audience,
    AdmissionPolicy.@Nullable WaitingRoom queue,
    Raffle.@Nullable PublicView raffle,
    List<Item> items) {

  @Schema(name = "SaleItem")
  public record Item(
      String sku,
      String name,
      long price,
      long available,
      long held,
      long limitPerShopper,
      @Nullable Long listPrice,
      @Nullable String description,
      @Nullable String brand,
      @Nullable String imageUrl) {}

  public static SalePage of(SaleState sale, SalePhase phase, Map<String, ProductDetails> details) {
    SaleDefinition definition = sale.definition();
    List<Item> items = new ArrayList<>();
    definition
        .items()
        .forEach(
            (sku, item) -> {
              ProductDetails product = details.get(sku);
              Stock stock = sale.getStock(sku);
              items.add(
                  new Item(
                      sku,
                      product == null ? item.name() : product.name(),
                      item.price(),
                      stock.available(),
                      stock.held(),
                      item.limitPerShopper(),
                      product == null ? null : product.listPrice(),
                      product == null ? null : product.description(),
                      product == null ? null : product.brand(),
                      product == null ? null : product.imageUrl()));
            });
    return new SalePage(
        definition.id(),
        definition.name(),
        phase,
        sale.status().cancelled(),
        definition.currency(),
        Instant.ofEpochMilli(definition.startsAt()),
        Instant.ofEpochMilli(definition.endsAt()),
        definition.payment(),
        definition.holdSeconds(),
        definition.ships(),
        definition.admission().getMode(),
        definition.admission().audience(),
        definition.admission().waitingRoom(),
        Raffle.PublicView.of(sale),
        items);
  }
}
