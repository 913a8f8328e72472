package io.seckill.systemtest.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.harness.ApiClient;
import io.seckill.harness.ApiResponse;
import io.seckill.harness.OperatorClient;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Base64;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Sends payment notifications to the gateway, signed according to Standard Webhooks. */
public record MockPaymentProvider(ApiClient gateway, String secret) {
  public static String computeSignature(
      String secret, String messageId, String timestamp, String body) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(
          new SecretKeySpec(
              Base64.getDecoder().decode(secret.substring("whsec_".length())), "HmacSHA256"));
      return "v1,"
          + Base64.getEncoder()
              .encodeToString(
                  mac.doFinal((messageId + "." + timestamp + "." + body).getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  public static String formatNotification(
      String eventType, String orderId, String paymentId, long amount, String currency) {
    return """
        {"type": "payment.%s", "data": {"orderId": "%s", "paymentId": "%s", "amount": %d, "currency": "%s"}}"""
        .formatted(eventType, orderId, paymentId, amount, currency);
  }

  /** Reports a successful payment of one unit's price, and returns the payment id. */
  public String payOrder(String orderId) {
    String paymentId = OperatorClient.createUniqueId("pay");
    reportPayment("succeeded", orderId, paymentId);
    return paymentId;
  }

  public void reportPayment(String eventType, String orderId, String paymentId) {
    sendNotification(
            formatNotification(
                eventType, orderId, paymentId, OperatorClient.PRICE, OperatorClient.CURRENCY),
            Instant.now())
        .requireSuccess();
  }

  public ApiResponse sendNotification(String body, Instant sentAt) {
    String messageId = OperatorClient.createUniqueId("msg");
    String timestamp = String.valueOf(sentAt.getEpochSecond());
    return gateway
        .withHeader("webhook-id", messageId)
        .withHeader("webhook-timestamp", timestamp)
        .withHeader("webhook-signature", computeSignature(secret, messageId, timestamp, body))
        .send("POST /api/payments/webhook", body);
  }
}
