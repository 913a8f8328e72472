package io.seckill.orders.audit;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Validation;
import io.seckill.domain.sale.AuditReport;
import io.seckill.orders.jdbc.Transactions;
import io.seckill.orders.outbox.IngestBarrier;
import io.seckill.orders.outbox.IngestTimeouts;
import io.seckill.orders.repository.SaleRepository;
import io.seckill.runtime.concurrent.Deadline;
import jakarta.inject.Singleton;
import java.util.concurrent.Semaphore;

/** Runs audits with bounded concurrency, and counts their results. */
@Singleton
final class SaleAuditService {
  /** Each audit holds a pooled connection throughout, and ingest needs connections too. */
  private static final int MAX_CONCURRENT_AUDITS = 4;

  private final Transactions transactions;
  private final IngestBarrier barrier;
  private final SaleAuditor auditor;
  private final AuditMetrics metrics;
  private final Semaphore permits = new Semaphore(MAX_CONCURRENT_AUDITS);

  SaleAuditService(
      Transactions transactions, IngestBarrier barrier, SaleAuditor auditor, AuditMetrics metrics) {
    this.transactions = transactions;
    this.barrier = barrier;
    this.auditor = auditor;
    this.metrics = metrics;
  }

  AuditReport auditSale(String saleId) {
    if (!Validation.isId(saleId)) {
      throw SaleRepository.createNotFoundException(saleId);
    }
    barrier.tryAwaitSaleApplied(saleId);
    if (!Deadline.after(IngestTimeouts.REQUIRED)
        .waitUntil(IngestTimeouts.POLL_INTERVAL, permits::tryAcquire)) {
      throw ErrorCode.UNAVAILABLE
          .withDetail("The limit of " + MAX_CONCURRENT_AUDITS + " concurrent audits is reached")
          .toException();
    }
    try {
      return metrics.recordResult(transactions.callInSnapshot(() -> auditor.compareSale(saleId)));
    } finally {
      permits.release();
    }
  }
}
