package io.seckill.inventory.catalog;

import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A product as the admin API shows it. */
@Schema(name = "ProductView")
public record ProductView(
    String sku,
    String name,
    @Nullable String description,
    @Nullable String brand,
    @Nullable String imageUrl,
    long listPrice,
    String currency,
    long stock) {
  static ProductView of(ProductEntity product) {
    return new ProductView(
        product.sku,
        product.name,
        product.description,
        product.brand,
        product.imageUrl,
        product.listPrice,
        product.currency,
        product.stock);
  }
}
