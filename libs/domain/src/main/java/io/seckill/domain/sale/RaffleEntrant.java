package io.seckill.domain.sale;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * One shopper's raffle entry as stored in Postgres.
 *
 * @param asOfSequence the last event of the sale that Postgres has applied
 * @param entryNumber its number in the public record; null if the shopper has no entry
 * @param orderId null unless the entry has become an order
 */
public record RaffleEntrant(
    @JsonProperty("asOf") long asOfSequence,
    @JsonProperty("entry") @Nullable Long entryNumber,
    @Nullable String orderId) {}
