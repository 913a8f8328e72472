package io.seckill.orders.repository;

import static io.seckill.orders.jdbc.SqlColumns.toArrayLiteral;
import static io.seckill.orders.jdbc.SqlColumns.toLongArray;
import static io.seckill.orders.jdbc.SqlColumns.toTextArray;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import io.seckill.domain.order.Order;
import io.seckill.domain.payment.Payment;
import io.seckill.domain.payment.PaymentNotification;
import io.seckill.domain.payment.PaymentRules;
import io.seckill.orders.jdbc.BulkSql;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import org.hibernate.Session;
import org.jspecify.annotations.Nullable;

@Singleton
public class PaymentRepository implements PanacheRepositoryBase<PaymentEntity, Long> {
  /** The sale id of an orphaned payment, which no sale has applied. */
  private static final String NO_SALE = "";

  private final BulkSql sql;

  PaymentRepository(BulkSql sql) {
    this.sql = sql;
  }

  public @Nullable Payment findPayment(String saleId, String paymentId) {
    return find("paymentId = ?1 and saleId = ?2", paymentId, saleId)
        .firstResultOptional()
        .map(PaymentEntity::toPayment)
        .orElse(null);
  }

  public List<Payment> findOrderPayments(Collection<Order> orders) {
    return toPayments(
        list("orderId in ?1 order by number", orders.stream().map(Order::id).toList()));
  }

  public List<Payment> findPaymentsInsertedIn(String saleId, SequenceRange range) {
    return toPayments(
        list(
            "saleId = ?1 and sequence > ?2 and sequence <= ?3",
            saleId,
            range.afterSequence(),
            range.lastSequence()));
  }

  /**
   * Returns the payments to refund, oldest first. A payment has two rows if its notifications named
   * different orders, or if it was sent again after Redis lost it. A refund in either row counts,
   * and a sale's row takes precedence over an orphaned one.
   */
  public List<PaymentEntity> findRefundsDue(long afterNumber, int maxCount) {
    // "offset 0" keeps the subquery an index lookup per row; HQL cannot express it.
    return getEntityManager()
        .unwrap(Session.class)
        .createNativeQuery(
"""
select * from payment due
where refund_due and number > ?1 and not exists (
  select from payment other
  where other.id = due.id and other.sale <> due.sale
    and ('refunded' = any(other.received_kinds)
         or (due.sale = ?2 and 'succeeded' = any(other.received_kinds)))
  offset 0)
order by number limit ?3
""",
            PaymentEntity.class)
        .setParameter(1, afterNumber)
        .setParameter(2, NO_SALE)
        .setParameter(3, maxCount)
        .list();
  }

  /** {@code sequence} is that of the sale's checkpoint once {@code payments} are applied. */
  public void upsertPayments(String saleId, long sequence, Collection<Payment> payments) {
    if (payments.isEmpty()) {
      return;
    }
    sql.update(
"""
insert into payment (sale, sequence, id, order_id, amount, currency, received_kinds,
                     refund_reason, refund_due, updated_at)
select ?, ?, unnest(?::text[]), unnest(?::text[]), unnest(?::bigint[]), unnest(?::text[]),
       unnest(?::text[])::text[], unnest(?::text[]), unnest(?::text[])::boolean,
       from_epoch_millis(unnest(?::bigint[]))
on conflict (id, sale) do update
set (order_id, amount, currency, received_kinds, refund_reason, refund_due, updated_at) =
    (excluded.order_id, excluded.amount, excluded.currency, excluded.received_kinds,
     excluded.refund_reason, excluded.refund_due, excluded.updated_at)
""",
        saleId,
        sequence,
        toTextArray(payments, Payment::id),
        toTextArray(payments, Payment::orderId),
        toLongArray(payments, Payment::amount),
        toTextArray(payments, Payment::currency),
        toTextArray(
            payments,
            payment -> toArrayLiteral(payment.receivedKinds(), PaymentNotification.Kind::toText)),
        toTextArray(
            payments,
            payment -> payment.refundReason() == null ? null : payment.refundReason().toText()),
        toTextArray(payments, Payment::isRefundDue),
        toLongArray(payments, Payment::updatedAt));
  }

  /** Records a notification for an unknown order. If the payment succeeded, its refund is due. */
  public void recordOrphanedPayment(PaymentNotification notification, long nowMillis) {
    sql.acquireAdvisoryLock("payment " + notification.paymentId());
    Payment storedPayment = findPayment(NO_SALE, notification.paymentId());
    upsertPayments(
        NO_SALE,
        0,
        List.of(
            PaymentRules.applyNotification(
                    notification, storedPayment, null, order -> false, nowMillis)
                .payment()));
  }

  private static List<Payment> toPayments(List<PaymentEntity> entities) {
    return entities.stream().map(PaymentEntity::toPayment).toList();
  }
}
