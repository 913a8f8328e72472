package io.seckill.orders.webhook;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * One attempt of a webhook delivery.
 *
 * @param status the receiver's HTTP status; null if it sent no response
 * @param error the cause if {@code status} is null
 */
@Schema(name = "Attempt")
public record WebhookAttempt(
    @JsonProperty("at") Instant startedAt,
    @JsonProperty("millis") long durationMillis,
    @Nullable Integer status,
    @Nullable String error) {
  boolean isSuccessful() {
    return status != null && status / 100 == 2;
  }
}
