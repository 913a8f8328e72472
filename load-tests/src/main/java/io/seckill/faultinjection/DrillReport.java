package io.seckill.faultinjection;

import io.seckill.faultinjection.verification.AnomalyCounts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Prints each trial's result, and then the totals by fault. */
final class DrillReport {
  private static final String ROW_FORMAT = "%-19s %-6s %12s %5s %9s %8s %9s %9s %10s%n";

  private final List<TrialResult> results = new ArrayList<>();

  void printHeader(String secondColumn) {
    System.out.printf(
        ROW_FORMAT,
        "fault",
        secondColumn,
        "acknowledged",
        "lost",
        "in outbox",
        "doubled",
        "oversold",
        "stranded",
        "resumed, s");
  }

  void addResult(TrialResult result) {
    results.add(result);
    printRow(
        result.fault().toString(), result.queue().name().toLowerCase(Locale.ROOT), List.of(result));
    if (!result.hasPassed()) {
      System.out.println("  FAILED in " + result.saleId());
      result.failures().forEach(failure -> System.out.println("  " + failure));
    }
  }

  /** Prints the totals. Each row's time is the maximum over its trials. */
  void printSummary() {
    System.out.println();
    printHeader("times");
    results.stream()
        .collect(Collectors.groupingBy(TrialResult::fault, TreeMap::new, Collectors.toList()))
        .forEach((fault, trials) -> printRow(fault.toString(), trials.size(), trials));
    printRow("all", results.size(), results);
  }

  long countFailures() {
    return results.stream().filter(result -> !result.hasPassed()).count();
  }

  private static void printRow(String fault, Object secondColumn, List<TrialResult> trials) {
    AnomalyCounts sum =
        trials.stream().map(TrialResult::counts).reduce(AnomalyCounts.ZERO, AnomalyCounts::plus);
    long maxGapMillis =
        trials.stream().mapToLong(trial -> trial.maxOrderGap().toMillis()).max().orElse(0);
    System.out.printf(
        ROW_FORMAT,
        fault,
        secondColumn,
        sum.acknowledged(),
        sum.lost(),
        sum.lostInOutbox(),
        sum.duplicated(),
        sum.oversold(),
        sum.unsellable(),
        String.format(Locale.ROOT, "%.1f", maxGapMillis / 1000.0));
  }
}
