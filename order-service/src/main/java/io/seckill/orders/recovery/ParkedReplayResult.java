package io.seckill.orders.recovery;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** {@code remaining} is null if no commit is still parked. */
@Schema(name = "ParkedReplayed")
public record ParkedReplayResult(
    @JsonProperty("applied") long appliedEventCount,
    @JsonProperty("parked") @Nullable ParkedCommitSummary remaining) {}
