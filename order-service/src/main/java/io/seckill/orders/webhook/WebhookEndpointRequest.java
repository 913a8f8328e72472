package io.seckill.orders.webhook;

import io.seckill.domain.error.Validation;
import io.seckill.domain.json.Json;
import io.seckill.runtime.validation.JsonRequest;
import io.seckill.runtime.validation.Text;
import jakarta.validation.constraints.NotNull;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.Base64;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The body that creates or replaces an endpoint.
 *
 * @param events null subscribes to all event types
 * @param secret null generates one for a new endpoint, and keeps that of an existing one
 */
@JsonRequest
@Schema(name = "EndpointForm")
public record WebhookEndpointRequest(
    @NotNull @Text(Text.Format.HTTP_URL) String url,
    @Nullable List<String> events,
    @Nullable String secret) {
  static final String SECRET_PREFIX = "whsec_";
  private static final int MIN_SECRET_BYTES = 24;
  private static final int MAX_SECRET_BYTES = 64;

  /**
   * Checks the rules that are not annotations. It may block on DNS, so call it outside a
   * transaction.
   */
  void validateFields(WebhookAddressPolicy addressPolicy) {
    URI uri = URI.create(url);
    Validation.require(
        uri.getRawUserInfo() == null, "url", "must not contain a user name or password");
    Validation.require(
        uri.getPort() != 0 && uri.getPort() <= 65535, "url", "must have a port from 1 to 65535");
    try {
      Validation.require(
          !addressPolicy.resolveAllowedAddresses(uri.getHost()).isEmpty(),
          "url",
          WebhookAddressPolicy.NOT_ALLOWED_MESSAGE);
    } catch (UnknownHostException e) {
      // The host may resolve later, and every delivery checks its addresses again.
    }
    if (events != null) {
      for (String type :
          Validation.requireNonEmptyList("events", events, WebhookEventTypes.ALL.size())) {
        Validation.require(
            type != null && WebhookEventTypes.ALL.contains(type),
            "events",
            "must be among " + Json.toText(WebhookEventTypes.ALL));
      }
    }
    Validation.require(
        secret == null || isValidSecret(secret),
        "secret",
        "must be whsec_ followed by "
            + MIN_SECRET_BYTES
            + " to "
            + MAX_SECRET_BYTES
            + " bytes in base64");
  }

  void applyToEndpoint(WebhookEndpointEntity endpoint) {
    endpoint.url = url;
    endpoint.eventTypes = events == null ? List.of() : events;
    if (secret != null) {
      endpoint.secret = secret;
    }
  }

  private static boolean isValidSecret(String secret) {
    try {
      int byteCount =
          secret.startsWith(SECRET_PREFIX)
              ? Base64.getDecoder().decode(secret.substring(SECRET_PREFIX.length())).length
              : 0;
      return byteCount >= MIN_SECRET_BYTES && byteCount <= MAX_SECRET_BYTES;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }
}
