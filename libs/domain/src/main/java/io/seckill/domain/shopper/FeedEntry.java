package io.seckill.domain.shopper;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import io.seckill.domain.json.KebabCaseEnum;
import java.time.Instant;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A notification in a shopper's feed. {@code id} is serialised first, and is equal for duplicates.
 */
@JsonPropertyOrder("id")
@Schema(name = "FeedEntry")
public record FeedEntry(
    String id,
    Type type,
    Instant at,
    @JsonProperty("sale") String saleId,
    @JsonProperty("name") String saleName,
    Instant startsAt,
    @Nullable String brand,
    @Nullable String sku,
    @JsonProperty("order") @Nullable String orderId) {
  public enum Type implements KebabCaseEnum {
    /** A brand that the shopper follows is in a sale. */
    ANNOUNCED,
    /** A sale of an item that the shopper likes starts soon. */
    OPENS_SOON,
    /** The shopper's waitlist or raffle entry has become an order. */
    TURN
  }
}
