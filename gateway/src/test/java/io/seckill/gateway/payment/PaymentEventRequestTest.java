package io.seckill.gateway.payment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.domain.error.RejectionException;
import io.seckill.domain.payment.PaymentNotification;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class PaymentEventRequestTest {
  @ParameterizedTest
  @CsvSource({
    "payment.succeeded, ord_1, 100, eur, SUCCEEDED, ord_1, 100, EUR",
    "payment.succeeded,      , 100,    , SUCCEEDED, '',    100, XXX",
    "payment.failed,    ord_1,    ,    , FAILED,    ord_1, 0,   XXX",
    "payment.refunded,  ord_1, 40,  EUR, REFUNDED,  ord_1, 40,  EUR"
  })
  void convertsAnEventToANotification(
      String type,
      String orderId,
      Long amount,
      String currency,
      PaymentNotification.Kind expectedKind,
      String expectedOrderId,
      long expectedAmount,
      String expectedCurrency) {
    var request =
        new PaymentEventRequest(
            type, new PaymentEventRequest.PaymentData(orderId, "pay_1", amount, currency));

    assertThat(request.toNotification())
        .isEqualTo(
            new PaymentNotification(
                expectedKind, expectedOrderId, "pay_1", expectedAmount, expectedCurrency));
  }

  @ParameterizedTest
  @CsvSource({
    "payment.pending, ord_1, 1, type",
    "payment.succeeded, ord_1, , data.amount",
    "payment.refunded, ord_1, -1, data.amount",
    "payment.refunded, , 1, data.orderId"
  })
  void rejectsAnInvalidField(String type, String orderId, Long amount, String expectedField) {
    var request =
        new PaymentEventRequest(
            type, new PaymentEventRequest.PaymentData(orderId, "pay_1", amount, "EUR"));

    assertThatThrownBy(request::toNotification)
        .isInstanceOfSatisfying(
            RejectionException.class,
            e -> assertThat(e.getRejection().field()).isEqualTo(expectedField));
  }
}
