package io.seckill.gateway.order;

import io.seckill.domain.json.KebabCaseEnum;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A shopper's status in a sale's waitlist.
 *
 * @param position one-based; the highest over the waitlists of the requested SKUs
 */
@Schema(name = "WaitlistPlace")
public record WaitlistStatus(State state, @Nullable Long position) {
  public enum State implements KebabCaseEnum {
    WAITING,
    /** The shopper never joined, has left, or has been promoted and now has an order. */
    NONE,
    CLOSED
  }
}
