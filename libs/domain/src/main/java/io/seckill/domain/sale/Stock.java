package io.seckill.domain.sale;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.seckill.domain.order.Order;
import org.jspecify.annotations.Nullable;

/**
 * The unit counts of one item of a sale.
 *
 * @param waitlistSize the number of waitlist entries that request the item
 * @param offerCursor while released units are being offered to the waitlist, the score of the last
 *     skipped entry; otherwise null
 */
public record Stock(
    long total,
    long available,
    long held,
    long sold,
    @JsonProperty("waiting") long waitlistSize,
    @JsonProperty("offeredTo") @Nullable Long offerCursor) {

  public static final Stock NONE = new Stock(0, 0, 0, 0, 0, null);

  public boolean isConserved() {
    return total == available + held + sold && available >= 0 && held >= 0 && sold >= 0;
  }

  /** Returns the units that a shopper who is not on the waitlist can order now. */
  public long getOrderableUnits() {
    return offerCursor == null ? available : 0;
  }

  /** Moves {@code units} from the count for {@code from} to the count for {@code to}. */
  public Stock moveUnits(long units, Order.Allocation from, Order.Allocation to) {
    return applyDeltas(
        0,
        computeDelta(Order.Allocation.NONE, units, from, to),
        computeDelta(Order.Allocation.HELD, units, from, to),
        computeDelta(Order.Allocation.SOLD, units, from, to));
  }

  /** Adds units to the sale, or withdraws them if negative. */
  public Stock addUnits(long units) {
    return applyDeltas(units, units, 0, 0);
  }

  public Stock addWaitlistEntries(long entryCount) {
    return new Stock(total, available, held, sold, waitlistSize + entryCount, offerCursor)
        .withOfferCursor(offerCursor);
  }

  /** Sets the waitlist offer cursor; null ends the offer. */
  public Stock withOfferCursor(@Nullable Long score) {
    return new Stock(
        total,
        available,
        held,
        sold,
        waitlistSize,
        available > 0 && waitlistSize > 0 ? score : null);
  }

  private Stock applyDeltas(long totalDelta, long availableDelta, long heldDelta, long soldDelta) {
    // Released units restart the waitlist offer at the first entry.
    return new Stock(
            total + totalDelta,
            available + availableDelta,
            held + heldDelta,
            sold + soldDelta,
            waitlistSize,
            null)
        .withOfferCursor(availableDelta > 0 ? Long.valueOf(0) : offerCursor);
  }

  private static long computeDelta(
      Order.Allocation allocation, long units, Order.Allocation from, Order.Allocation to) {
    return (to == allocation ? units : 0) - (from == allocation ? units : 0);
  }
}
