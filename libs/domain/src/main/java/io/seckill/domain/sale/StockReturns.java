package io.seckill.domain.sale;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;

/**
 * Units to credit to their products' stock: withdrawn from a sale, or restocked after its seal.
 * order-service lists them until inventory-service confirms that it has credited them.
 */
public record StockReturns(List<Entry> items) {
  /** Credited once for each {@code id}, however often it is listed. */
  public record Entry(String id, @JsonProperty("sale") String saleId, String sku, long units) {}
}
