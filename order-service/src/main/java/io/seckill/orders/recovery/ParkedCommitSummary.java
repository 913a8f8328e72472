package io.seckill.orders.recovery;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/**
 * The parked commits of one sale.
 *
 * @param appliedSequence the last event that Postgres has applied
 * @param orderIds the orders that the first parked commit places or changes
 */
@Schema(name = "Parked")
public record ParkedCommitSummary(
    @JsonProperty("sale") String saleId,
    @JsonProperty("appliedUpTo") long appliedSequence,
    @JsonProperty("commits") long commitCount,
    @JsonProperty("events") long eventCount,
    @JsonProperty("since") Instant parkedSince,
    String reason,
    @JsonProperty("orders") List<String> orderIds) {}
