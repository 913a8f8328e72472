package io.seckill.gateway.engagement;

import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/**
 * The page views of a sale, and the views and likes of its items.
 *
 * @param visitors an estimate, with a standard error of 0.81%
 */
@Schema(name = "Interest")
public record SaleEngagement(long views, long visitors, List<ItemEngagement> items) {
  @Schema(name = "ItemInterest")
  public record ItemEngagement(String sku, long likes, long views) {}
}
