package io.seckill.inventory.catalog;

import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The columns of a catalog file. */
enum CatalogColumn {
  SKU(true),
  NAME(true),
  LIST_PRICE(true),
  CURRENCY(true),
  STOCK(false),
  DESCRIPTION(false),
  BRAND(false),
  IMAGE_URL(false);

  private static final Pattern IGNORED_CHARACTERS = Pattern.compile("[\\s\\h_.*:-]");

  final boolean required;

  CatalogColumn(boolean required) {
    this.required = required;
  }

  String getTitle() {
    return name().toLowerCase(Locale.ROOT);
  }

  /**
   * Matches "List Price", "list-price" and "listPrice" alike. Returns null for an unknown title.
   */
  static @Nullable CatalogColumn findByTitle(String title) {
    String normalizedTitle = IGNORED_CHARACTERS.matcher(title).replaceAll("");
    return Arrays.stream(values())
        .filter(column -> column.name().replace("_", "").equalsIgnoreCase(normalizedTitle))
        .findAny()
        .orElse(null);
  }
}
