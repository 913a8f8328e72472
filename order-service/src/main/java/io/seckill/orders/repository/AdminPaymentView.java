package io.seckill.orders.repository;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.seckill.domain.payment.Payment;
import io.seckill.domain.payment.PaymentNotification;
import java.time.Instant;
import java.util.Set;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A payment in the admin API.
 *
 * @param reason why it must be refunded; null if it paid for the order or has not succeeded
 */
@Schema(name = "PaymentRecord")
public record AdminPaymentView(
    String paymentId,
    String orderId,
    long amount,
    String currency,
    @JsonProperty("heard") Set<PaymentNotification.Kind> receivedKinds,
    Payment.@Nullable RefundReason reason,
    boolean refundDue,
    @JsonProperty("at") Instant updatedAt) {
  public static AdminPaymentView of(Payment payment) {
    return new AdminPaymentView(
        payment.id(),
        payment.orderId(),
        payment.amount(),
        payment.currency(),
        payment.receivedKinds(),
        payment.refundReason(),
        payment.isRefundDue(),
        Instant.ofEpochMilli(payment.updatedAt()));
  }
}
