package io.seckill.runtime.concurrent;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Metrics;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/**
 * Logs and counts the runs of one background task, and tracks whether it is failing. Thread-safe.
 */
final class TaskMonitor implements AutoCloseable {
  private static final Logger LOG = Logger.getLogger(TaskMonitor.class);

  /** Bounds the log lines of an outage whose messages all differ. */
  private static final int MAX_DISTINCT_FAILURES = 20;

  private static final int MAX_CAUSE_DEPTH = 10;
  private static final Set<TaskMonitor> FAILING_MONITORS = ConcurrentHashMap.newKeySet();

  private final String taskName;
  private final String description;
  private final Counter successCount;
  private final Counter failureCount;

  /** The failures that were logged since the last successful run. */
  private final Set<String> loggedFailures = ConcurrentHashMap.newKeySet();

  /** {@code taskName} is a metric label; {@code description} is used only in the log. */
  TaskMonitor(String taskName, String description) {
    this.taskName = taskName;
    this.description = description;
    this.successCount = registerCounter(taskName, "success");
    this.failureCount = registerCounter(taskName, "failure");
  }

  /** Returns the names of the tasks whose last run failed. */
  static List<String> listFailingTasks() {
    return FAILING_MONITORS.stream().map(monitor -> monitor.taskName).distinct().sorted().toList();
  }

  void recordSuccess() {
    successCount.increment();
    if (!loggedFailures.isEmpty()) {
      loggedFailures.clear();
      FAILING_MONITORS.remove(this);
      LOG.infof("Background task %s has recovered", description);
    }
  }

  void recordFailure(Throwable failure) {
    failureCount.increment();
    FAILING_MONITORS.add(this);
    if (loggedFailures.size() < MAX_DISTINCT_FAILURES
        && loggedFailures.add(computeSignature(failure))) {
      LOG.warnf(failure, "Background task %s failed, and will be retried", description);
    }
  }

  @Override
  public void close() {
    FAILING_MONITORS.remove(this);
  }

  /** Ignores numbers, since ports, ids and durations differ between retries of one failure. */
  private static String computeSignature(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .limit(MAX_CAUSE_DEPTH)
        .map(Throwable::toString)
        .collect(Collectors.joining("\n"))
        .replaceAll("\\d+", "#");
  }

  private static Counter registerCounter(String taskName, String outcome) {
    return Counter.builder("seckill.background.runs")
        .description("Runs of background tasks")
        .tags("task", taskName, "outcome", outcome)
        .register(Metrics.globalRegistry);
  }
}
