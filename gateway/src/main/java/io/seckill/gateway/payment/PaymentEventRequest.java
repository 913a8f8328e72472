package io.seckill.gateway.payment;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import io.seckill.domain.error.Rejection;
import io.seckill.domain.error.Validation;
import io.seckill.domain.payment.PaymentNotification;
import java.util.Locale;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** The body of a payment event. Unknown fields are ignored, since providers add their own. */
@JsonIgnoreProperties(ignoreUnknown = true)
@Schema(name = "NoticeForm")
record PaymentEventRequest(@Nullable String type, @Nullable PaymentData data) {
  @JsonIgnoreProperties(ignoreUnknown = true)
  @Schema(name = "NoticeFormData")
  record PaymentData(
      @Nullable String orderId,
      @Nullable String paymentId,
      @Nullable Long amount,
      @Nullable String currency) {}

  /** ISO 4217's code for "no currency". */
  private static final String NO_CURRENCY = "XXX";

  /**
   * A successful payment is valid without an order id or currency, since it must still be listed
   * for refund.
   */
  PaymentNotification toNotification() {
    PaymentNotification.Kind kind =
        switch (Validation.requirePresent("type", type)) {
          case "payment.succeeded" -> PaymentNotification.Kind.SUCCEEDED;
          case "payment.failed" -> PaymentNotification.Kind.FAILED;
          case "payment.refunded" -> PaymentNotification.Kind.REFUNDED;
          default ->
              throw Rejection.ofInvalidField(
                      "type", "must be payment.succeeded, payment.failed or payment.refunded")
                  .toException();
        };
    PaymentData payment = Validation.requirePresent("data", data);
    boolean succeeded = kind == PaymentNotification.Kind.SUCCEEDED;
    return new PaymentNotification(
        kind,
        succeeded
            ? getTextOrDefault("", "data.orderId", payment.orderId())
            : Validation.requireText("data.orderId", payment.orderId(), 255),
        Validation.requireText("data.paymentId", payment.paymentId(), 255),
        succeeded || payment.amount() != null
            ? Validation.requireInRange("data.amount", payment.amount(), 0, Long.MAX_VALUE)
            : 0,
        getTextOrDefault(NO_CURRENCY, "data.currency", payment.currency())
            .toUpperCase(Locale.ROOT));
  }

  private static String getTextOrDefault(
      String defaultValue, String field, @Nullable String value) {
    return Objects.requireNonNullElse(
        Validation.requireOptionalText(field, value, 255), defaultValue);
  }
}
