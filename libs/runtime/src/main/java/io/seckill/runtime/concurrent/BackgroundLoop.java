package io.seckill.runtime.concurrent;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Repeats a task on its own virtual thread until closed, whatever the task throws. It is for tasks
 * that the Quarkus scheduler cannot run: those with an interval under a second, those that are
 * woken up, and those that drain a backlog without pausing.
 */
public final class BackgroundLoop implements AutoCloseable {
  private final Semaphore wakeUps = new Semaphore(0);
  private final Duration interval;
  private final BooleanSupplier task;
  private final TaskMonitor monitor;
  private final Thread thread;
  private volatile boolean closed;

  /**
   * Creates a loop without starting it.
   *
   * @param taskName a constant, since it is a metric label
   * @param task returns true if work remains, so that the next run starts immediately
   */
  public BackgroundLoop(String taskName, Duration interval, BooleanSupplier task) {
    this(taskName, "", interval, task);
  }

  /** Creates one of several loops with the same {@code taskName}; {@code instanceId} is logged. */
  public BackgroundLoop(
      String taskName, String instanceId, Duration interval, BooleanSupplier task) {
    String description = instanceId.isEmpty() ? taskName : taskName + " (" + instanceId + ")";
    this.interval = interval;
    this.task = task;
    this.monitor = new TaskMonitor(taskName, description);
    this.thread = Thread.ofVirtual().name(description).unstarted(this::runUntilClosed);
  }

  public BackgroundLoop start() {
    thread.start();
    return this;
  }

  /** Starts the next run without waiting for the interval. Any thread may call it. */
  public void wakeUp() {
    wakeUps.release();
  }

  /** Prevents further runs. A run in progress completes. */
  @Override
  public void close() {
    closed = true;
    wakeUp();
  }

  private void runUntilClosed() {
    try (monitor) {
      while (!closed) {
        if (!runTaskOnce() && wakeUps.tryAcquire(interval.toMillis(), TimeUnit.MILLISECONDS)) {
          wakeUps.drainPermits();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean runTaskOnce() {
    try {
      boolean hasMoreWork = task.getAsBoolean();
      monitor.recordSuccess();
      return hasMoreWork;
    } catch (Throwable failure) {
      if (!closed) {
        monitor.recordFailure(failure);
      }
      return false;
    }
  }
}
