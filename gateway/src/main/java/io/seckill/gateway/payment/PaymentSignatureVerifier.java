package io.seckill.gateway.payment;

import io.quarkus.runtime.Startup;
import io.seckill.domain.error.ErrorCode;
import io.seckill.gateway.config.GatewayConfig;
import io.seckill.runtime.webhook.WebhookSigner;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Verifies a payment event's signature, and its timestamp to limit replays. */
@Singleton
@Startup
final class PaymentSignatureVerifier {
  private static final Duration MAX_TIMESTAMP_SKEW = Duration.ofMinutes(5);

  private final List<WebhookSigner> signers;
  private final Clock clock;

  PaymentSignatureVerifier(GatewayConfig config, Clock clock) {
    this.clock = clock;
    signers = config.paymentSecret().stream().map(WebhookSigner::new).toList();
  }

  void verifySignature(
      @Nullable String messageId,
      @Nullable String timestamp,
      @Nullable String signature,
      byte[] body) {
    if (messageId == null
        || timestamp == null
        || signature == null
        || signers.stream()
            .noneMatch(signer -> signer.verify(messageId, timestamp, body, signature))) {
      throw ErrorCode.UNAUTHORIZED
          .withDetail("The webhook's signature is missing or wrong")
          .toException();
    }
    if (!timestamp.matches("\\d{1,18}")
        || Math.abs(Long.parseLong(timestamp) - clock.instant().getEpochSecond())
            > MAX_TIMESTAMP_SKEW.toSeconds()) {
      throw ErrorCode.UNAUTHORIZED
          .withDetail("webhook-timestamp must be within five minutes of now, in seconds")
          .toException();
    }
  }
}
