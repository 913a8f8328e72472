package io.seckill.orders.audit;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Metrics;
import io.quarkus.runtime.Startup;
import io.seckill.domain.sale.AuditReport;
import jakarta.inject.Singleton;

/**
 * Counts audits by result. Both counters are registered at startup, so that an alert detects the
 * first increment.
 */
@Singleton
@Startup
final class AuditMetrics {
  private final Counter balancedCounter = registerCounter("balanced");
  private final Counter unbalancedCounter = registerCounter("unbalanced");

  AuditReport recordResult(AuditReport report) {
    (report.balanced() ? balancedCounter : unbalancedCounter).increment();
    return report;
  }

  private static Counter registerCounter(String result) {
    return Counter.builder("seckill.audits")
        .description("Comparisons of the engine with Postgres")
        .tag("result", result)
        .register(Metrics.globalRegistry);
  }
}
