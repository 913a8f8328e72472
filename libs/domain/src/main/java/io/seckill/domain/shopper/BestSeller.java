package io.seckill.domain.shopper;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.seckill.domain.json.KebabCaseEnum;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** An entry of the best-seller ranking. {@code saleId} is the last sale in which the item sold. */
@Schema(name = "BestSeller")
public record BestSeller(String sku, String name, @JsonProperty("sale") String saleId, long units) {
  public enum Period implements KebabCaseEnum {
    TODAY,
    /** Today and the six days before. */
    WEEK
  }
}
