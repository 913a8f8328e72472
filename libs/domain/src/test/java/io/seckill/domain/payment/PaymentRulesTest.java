package io.seckill.domain.payment;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.domain.order.Order;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the payment state transitions, and that they are independent of notification order. */
class PaymentRulesTest {
  private static final Order HELD_ORDER =
      new Order(
          "ord_s_1_1",
          "s",
          "ann",
          "k",
          List.of(new Order.Line("A", 2, 50)),
          "EUR",
          null,
          0,
          10L,
          Order.State.HELD,
          Order.Allocation.HELD,
          null,
          false,
          1,
          1);

  @ParameterizedTest
  @CsvSource({
    "HELD, 100, EUR, false, CONFIRMED, ",
    "EXPIRED, 100, EUR, true, CONFIRMED, ",
    "EXPIRED, 100, EUR, false, REFUND_DUE, TOO_LATE",
    "CANCELLED, 100, EUR, true, REFUND_DUE, ORDER_CANCELLED",
    "HELD, 99, EUR, true, HELD, WRONG_AMOUNT",
    "HELD, 100, USD, true, HELD, WRONG_AMOUNT",
    "CONFIRMED, 100, EUR, true, CONFIRMED, ALREADY_PAID"
  })
  void aPaymentConfirmsItsOrderOrIsDueForRefund(
      Order.State initialState,
      long amount,
      String currency,
      boolean canReallocate,
      Order.State expectedState,
      Payment.RefundReason expectedRefundReason) {
    PaymentRules.Outcome outcome =
        PaymentRules.applyNotification(
            new PaymentNotification(
                PaymentNotification.Kind.SUCCEEDED, HELD_ORDER.id(), "p", amount, currency),
            null,
            HELD_ORDER.withState(initialState, Order.Allocation.NONE),
            order -> canReallocate,
            0);
    assertThat(outcome.order().state()).isEqualTo(expectedState);
    assertThat(outcome.payment().refundReason()).isEqualTo(expectedRefundReason);
  }

  @ParameterizedTest
  @CsvSource({
    "FAILED, HELD",
    "FAILED SUCCEEDED, CONFIRMED",
    "SUCCEEDED FAILED, CONFIRMED",
    "SUCCEEDED SUCCEEDED, CONFIRMED",
    "SUCCEEDED REFUNDED, REFUNDED",
    "REFUNDED SUCCEEDED, REFUNDED",
    "SUCCEEDED REFUNDED SUCCEEDED, REFUNDED"
  })
  void duplicateAndReorderedNotificationsConverge(String kinds, Order.State expectedState) {
    Payment payment = null;
    Order order = HELD_ORDER;
    for (String kind : kinds.split(" ", -1)) {
      PaymentRules.Outcome outcome =
          PaymentRules.applyNotification(
              new PaymentNotification(
                  PaymentNotification.Kind.valueOf(kind), HELD_ORDER.id(), "p", 100, "EUR"),
              payment,
              order,
              expired -> false,
              0);
      payment = outcome.payment();
      order = outcome.order();
    }
    assertThat(order.state()).isEqualTo(expectedState);
    assertThat(order.allocation())
        .as("a refund does not restock")
        .isNotEqualTo(Order.Allocation.NONE);
    assertThat(payment.isRefundDue()).isFalse();
  }
}
