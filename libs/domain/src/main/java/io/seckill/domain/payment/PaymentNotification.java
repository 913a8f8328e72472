package io.seckill.domain.payment;

import io.seckill.domain.json.KebabCaseEnum;

/** A payment provider's event, with its signature already verified. */
public record PaymentNotification(
    Kind kind, String orderId, String paymentId, long amount, String currency) {
  public enum Kind implements KebabCaseEnum {
    SUCCEEDED,
    FAILED,
    REFUNDED
  }
}
