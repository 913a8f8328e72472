package io.seckill.domain.sale;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The display fields of a product. No order depends on them. */
public record ProductDetails(
    String name,
    @Nullable String description,
    @Nullable String brand,
    @Nullable String imageUrl,
    @Nullable Long listPrice) {

  /** The fields of its Redis hash, in the order of the components. */
  public static final List<String> HASH_FIELDS =
      List.of("name", "description", "brand", "imageUrl", "listPrice");

  /** Parses the values of {@link #HASH_FIELDS}. Returns null if the hash has expired. */
  public static @Nullable ProductDetails fromHashValues(List<@Nullable String> values) {
    String listPrice = values.get(4);
    return values.getFirst() == null
        ? null
        : new ProductDetails(
            values.get(0),
            values.get(1),
            values.get(2),
            values.get(3),
            listPrice == null ? null : Long.valueOf(listPrice));
  }

  /** Returns the hash fields that are not null. */
  public Map<String, Object> toHashFields() {
    List<@Nullable Object> values = Arrays.asList(name, description, brand, imageUrl, listPrice);
    Map<String, Object> fields = new HashMap<>();
    for (int i = 0; i < HASH_FIELDS.size(); i++) {
      if (values.get(i) != null) {
        fields.put(HASH_FIELDS.get(i), values.get(i));
      }
    }
    return fields;
  }
}
