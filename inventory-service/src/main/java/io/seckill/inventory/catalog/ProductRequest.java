package io.seckill.inventory.catalog;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import io.seckill.domain.error.Validation;
import io.seckill.runtime.validation.JsonRequest;
import io.seckill.runtime.validation.Text;
import jakarta.validation.constraints.NotNull;
import java.util.Locale;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.hibernate.validator.constraints.Range;
import org.jspecify.annotations.Nullable;

/**
 * A product's fields, from a request body or a catalog row. The {@code sku} of a response is
 * ignored.
 */
@JsonRequest
@JsonIgnoreProperties("sku")
@Schema(name = "ProductForm")
public record ProductRequest(
    @NotNull @Text(maxLength = 200) String name,
    @Text(value = Text.Format.OPTIONAL_MULTILINE, maxLength = 10_000) @Nullable String description,
    @Text(value = Text.Format.OPTIONAL_LINE, maxLength = 200) @Nullable String brand,
    @Text(value = Text.Format.OPTIONAL_LINE, maxLength = 2000) @Nullable String imageUrl,
    @NotNull @Range(min = 0, max = Validation.MAX_PRICE) Long listPrice,
    @NotNull @Text(Text.Format.CURRENCY) String currency,
    @Range(min = 0, max = Validation.MAX_STOCK) @Nullable Long stock) {

  /**
   * Copies this validated request to {@code product}, whose stock is unchanged if {@code stock} is
   * null.
   */
  void applyTo(ProductEntity product) {
    product.name = name;
    product.description = convertBlankToNull(description);
    product.brand = convertBlankToNull(brand);
    product.imageUrl = requirePathOrHttpUrl(convertBlankToNull(imageUrl));
    product.listPrice = listPrice;
    product.currency = currency.toUpperCase(Locale.ROOT);
    if (stock != null) {
      product.stock = stock;
    }
  }

  private static @Nullable String convertBlankToNull(@Nullable String text) {
    return text == null || text.isBlank() ? null : text;
  }

  /** Rejects other schemes, such as {@code javascript:}. */
  private static @Nullable String requirePathOrHttpUrl(@Nullable String url) {
    if (url != null && !url.startsWith("/")) {
      Validation.parseHttpUrl("imageUrl", url);
    }
    return url;
  }
}
