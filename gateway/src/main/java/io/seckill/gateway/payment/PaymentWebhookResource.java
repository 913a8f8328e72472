package io.seckill.gateway.payment;

import io.seckill.domain.json.Json;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBodySchema;
import org.jboss.resteasy.reactive.RestHeader;
import org.jspecify.annotations.Nullable;

/**
 * Receives the payment provider's events, authenticated by a signature over the raw body. A 2xx
 * response means that the event is stored durably.
 */
@Path("/api/payments/webhook")
@PermitAll
@RunOnVirtualThread
public class PaymentWebhookResource {
  private final PaymentSignatureVerifier signatureVerifier;
  private final PaymentService paymentService;

  PaymentWebhookResource(
      PaymentSignatureVerifier signatureVerifier, PaymentService paymentService) {
    this.signatureVerifier = signatureVerifier;
    this.paymentService = paymentService;
  }

  @POST
  @Consumes(MediaType.WILDCARD)
  public void receiveEvent(
      @RestHeader("webhook-id") @Nullable String messageId,
      @RestHeader("webhook-timestamp") @Nullable String timestamp,
      @RestHeader("webhook-signature") @Nullable String signature,
      @RequestBodySchema(PaymentEventRequest.class) byte @Nullable [] body) {
    signatureVerifier.verifySignature(
        messageId, timestamp, signature, body == null ? new byte[0] : body);
    paymentService.applyNotification(
        Json.parseRequest(body, PaymentEventRequest.class).toNotification());
  }
}
