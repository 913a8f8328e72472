package io.seckill.gateway.order;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import io.seckill.domain.error.Validation;
import io.seckill.domain.json.Json;
import io.seckill.domain.order.OrderRequest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The request body of an order. Unknown fields, such as a cart's prices, are ignored. It is
 * validated by hand, since Buy is on the hot path.
 */
@JsonIgnoreProperties(ignoreUnknown = true)
@Schema(name = "OrderForm")
public record OrderForm(@Nullable List<Line> lines, @Nullable String addressId) {
  @JsonIgnoreProperties(ignoreUnknown = true)
  @Schema(name = "OrderFormLine")
  public record Line(@Nullable String sku, @Nullable Long quantity) {}

  private static final int MAX_LINES = 200;

  /** Multiplied by the highest price, it still fits a long. */
  public static final long MAX_UNITS = 1_000_000;

  /** Sums the lines of each SKU, so that splitting a line cannot bypass a limit. */
  public static OrderRequest parseRequest(byte[] body) {
    OrderForm form = Json.parseRequest(body, OrderForm.class);
    Map<String, Long> unitsBySku = new LinkedHashMap<>();
    int index = 0;
    for (Line line : Validation.requireNonEmptyList("lines", form.lines(), MAX_LINES)) {
      String field = "lines[" + index++ + "]";
      String sku =
          Validation.requireId(field + ".sku", Validation.requirePresent(field, line).sku());
      long quantity = Validation.requireInRange(field + ".quantity", line.quantity(), 1, MAX_UNITS);
      unitsBySku.merge(sku, quantity, Long::sum);
    }
    return createRequest(unitsBySku, form.addressId());
  }

  public static OrderRequest createRequest(
      Map<String, Long> unitsBySku, @Nullable String addressId) {
    long totalUnits = 0;
    for (long quantity : unitsBySku.values()) {
      totalUnits += quantity;
    }
    Validation.require(
        totalUnits <= MAX_UNITS, "lines", "must have a total quantity of at most " + MAX_UNITS);
    return new OrderRequest(unitsBySku, Validation.requireOptionalText("addressId", addressId, 64));
  }
}
