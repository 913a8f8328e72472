package io.seckill.orders.repository;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.domain.json.Json;
import io.seckill.domain.payment.Payment;
import io.seckill.domain.payment.PaymentNotification;
import io.seckill.orders.OrderServiceGoldenFiles;
import java.util.Set;
import org.junit.jupiter.api.Test;

class AdminViewFormatTest {
  @Test
  void serializesAnOrderAsVersion1() {
    assertThat(OrderServiceGoldenFiles.readLines("admin-order.json"))
        .containsExactly(Json.toText(AdminOrderView.of(OrderServiceGoldenFiles.readOrder())));
  }

  @Test
  void serializesAPaymentAsVersion1() {
    Payment payment =
        new Payment(
            "pay_1",
            "ord_drop_1_7",
            19800,
            "EUR",
            Set.of(PaymentNotification.Kind.SUCCEEDED),
            Payment.RefundReason.TOO_LATE,
            1762858800000L);
    assertThat(OrderServiceGoldenFiles.readLines("admin-payment.json"))
        .containsExactly(Json.toText(AdminPaymentView.of(payment)));
  }
}
