package io.seckill.orders.query;

import io.seckill.orders.jdbc.Transactions;
import io.seckill.orders.outbox.IngestBarrier;
import io.seckill.orders.repository.AdminPaymentView;
import io.seckill.orders.repository.NumericCursor;
import io.seckill.orders.repository.PaymentRepository;
import io.seckill.runtime.http.Page;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The payments that must be refunded, oldest first. */
@Path("/api/admin/refunds-due")
@RunOnVirtualThread
public final class RefundsDueResource {
  private final Transactions transactions;
  private final PaymentRepository payments;
  private final IngestBarrier barrier;

  RefundsDueResource(Transactions transactions, PaymentRepository payments, IngestBarrier barrier) {
    this.transactions = transactions;
    this.payments = payments;
    this.barrier = barrier;
  }

  @GET
  public Page<AdminPaymentView> listRefundsDue(
      @RestQuery @Nullable String cursor, @RestQuery @Nullable String limit) {
    int pageSize = Page.parseLimit(limit);
    long afterNumber = NumericCursor.parse(cursor, 0);
    barrier.tryAwaitAllSalesIngested();
    return Page.of(
            transactions.call(() -> payments.findRefundsDue(afterNumber, pageSize + 1)),
            pageSize,
            payment -> Long.toString(payment.number))
        .map(payment -> AdminPaymentView.of(payment.toPayment()));
  }
}
