package io.seckill.orders.repository;

import io.seckill.domain.json.KebabCaseEnum;
import io.seckill.domain.payment.Payment;
import io.seckill.domain.payment.PaymentNotification;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import org.hibernate.annotations.Immutable;
import org.jspecify.annotations.Nullable;

/** A payment as one sale recorded it. {@link PaymentRepository} writes it in bulk. */
@Immutable
@Entity
@Table(name = "payment")
@SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
public class PaymentEntity {
  /**
   * Unique, and increasing in insertion order. The table's primary key is the payment and sale ids.
   */
  @Id public long number;

  @Column(name = "id")
  public String paymentId;

  @Column(name = "sale")
  public String saleId;

  public long sequence;
  public String orderId;
  public long amount;
  public String currency;
  public List<String> receivedKinds;
  public @Nullable String refundReason;
  public Instant updatedAt;

  public Payment toPayment() {
    return new Payment(
        paymentId,
        orderId,
        amount,
        currency,
        receivedKinds.stream()
            .map(kind -> KebabCaseEnum.parse(PaymentNotification.Kind.class, kind))
            .collect(Collectors.toSet()),
        refundReason == null ? null : KebabCaseEnum.parse(Payment.RefundReason.class, refundReason),
        updatedAt.toEpochMilli());
  }
}
