package io.seckill.faultinjection;

import io.seckill.faultinjection.verification.AnomalyCounts;
import java.time.Duration;
import java.util.List;

/**
 * The result of one trial.
 *
 * @param maxOrderGap the longest time without a new order, from the fault until recovery
 * @param failures errors other than anomalies, such as a sale that did not settle
 */
record TrialResult(
    FaultType fault,
    TestCluster.QueueMode queue,
    String saleId,
    AnomalyCounts counts,
    Duration maxOrderGap,
    List<String> failures) {
  boolean hasPassed() {
    return counts.isClean() && failures.isEmpty();
  }
}
