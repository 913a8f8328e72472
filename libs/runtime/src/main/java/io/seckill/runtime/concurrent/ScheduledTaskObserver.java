package io.seckill.runtime.concurrent;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.scheduler.FailedExecution;
import io.quarkus.scheduler.ScheduledExecution;
import io.quarkus.scheduler.SuccessfulExecution;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;

/** Gives each {@code @Scheduled} method a {@link TaskMonitor}, named by its {@code identity}. */
@Singleton
final class ScheduledTaskObserver {
  private final Map<String, TaskMonitor> monitors = new ConcurrentHashMap<>();
  private volatile boolean shuttingDown;

  void recordSuccess(@Observes SuccessfulExecution event) {
    getMonitor(event.getExecution()).recordSuccess();
  }

  void recordFailure(@Observes FailedExecution event) {
    Throwable failure = event.getException();
    if (!shuttingDown) {
      getMonitor(event.getExecution())
          .recordFailure(
              failure instanceof CompletionException
                  ? requireNonNullElse(failure.getCause(), failure)
                  : failure);
    }
  }

  void stopRecordingFailures(@Observes ShutdownEvent event) {
    shuttingDown = true;
  }

  private TaskMonitor getMonitor(ScheduledExecution execution) {
    return monitors.computeIfAbsent(
        execution.getTrigger().getId(), taskName -> new TaskMonitor(taskName, taskName));
  }
}
