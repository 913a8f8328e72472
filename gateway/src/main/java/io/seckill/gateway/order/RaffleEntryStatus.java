package io.seckill.gateway.order;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.seckill.domain.json.KebabCaseEnum;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A shopper's status in a sale's raffle.
 *
 * @param entryNumber the entry's number in the public record of the draw
 */
@Schema(name = "RaffleEntry")
public record RaffleEntryStatus(
    State state,
    @JsonProperty("entry") @Nullable Long entryNumber,
    @Nullable Long position,
    @Nullable String orderId) {
  public enum State implements KebabCaseEnum {
    NONE,
    /** The raffle has not been drawn yet. */
    ENTERED,
    /** Ranked after the winners. Returned units are offered in rank order. */
    WAITING,
    WON,
    /** The entry won, but its order has expired or was cancelled. */
    LAPSED,
    /** The sale has ended. */
    CLOSED
  }
}
