package io.seckill.domain.payment;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.seckill.domain.json.KebabCaseEnum;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The state of one payment, accumulated from its notifications.
 *
 * @param receivedKinds the kinds of notification received, in any order
 * @param refundReason why the payment must be refunded; null if it paid for the order or has not
 *     succeeded
 * @param updatedAt in epoch milliseconds
 */
public record Payment(
    String id,
    String orderId,
    long amount,
    String currency,
    @JsonProperty("heard") Set<PaymentNotification.Kind> receivedKinds,
    @JsonProperty("owed") @Nullable RefundReason refundReason,
    @JsonProperty("at") long updatedAt) {

  /** Sorts {@code receivedKinds}, so that equal payments serialise identically. */
  public Payment {
    receivedKinds = Collections.unmodifiableSet(new TreeSet<>(receivedKinds));
  }

  public enum RefundReason implements KebabCaseEnum {
    UNKNOWN_ORDER,
    WRONG_AMOUNT,
    ALREADY_PAID,
    ORDER_CANCELLED,
    TOO_LATE
  }

  /** Whether it belongs on the operator's list of refunds due. */
  public boolean isRefundDue() {
    return refundReason != null && !receivedKinds.contains(PaymentNotification.Kind.REFUNDED);
  }
}
