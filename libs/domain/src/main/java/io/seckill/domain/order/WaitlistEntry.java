package io.seckill.domain.order;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.seckill.domain.shopper.Address;
import org.jspecify.annotations.Nullable;

/**
 * An entry of a sale's waitlist or raffle.
 *
 * @param ticket the sequence number of the event that created it; lower is served first
 * @param idempotencyKey the idempotency key of the resulting order; empty if none was given
 * @param rank replaces {@code ticket} as the sort key in a sale with a raffle
 */
public record WaitlistEntry(
    long ticket,
    @JsonProperty("key") String idempotencyKey,
    @JsonProperty("basket") OrderRequest request,
    @Nullable Address address,
    @Nullable Long rank) {
  /** The highest rank that a draw can assign. */
  private static final long MAX_RAFFLE_RANK = 1L << 52;

  public WaitlistEntry(
      long ticket, String idempotencyKey, OrderRequest request, @Nullable Address address) {
    this(ticket, idempotencyKey, request, address, null);
  }

  /** Returns this entry with a rank that sorts after all raffle entries. */
  public WaitlistEntry rankAfterRaffleEntries() {
    return new WaitlistEntry(ticket, idempotencyKey, request, address, MAX_RAFFLE_RANK + ticket);
  }

  public boolean isRaffleEntry() {
    return rank != null && rank <= MAX_RAFFLE_RANK;
  }

  /** Returns the score in the waitlist's sorted set; lower is served first. */
  public long getScore() {
    return rank == null ? ticket : rank;
  }
}
