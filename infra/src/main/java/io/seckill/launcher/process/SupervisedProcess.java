package io.seckill.launcher.process;

import io.seckill.launcher.LauncherException;
import io.seckill.launcher.Polling;
import io.seckill.launcher.datadir.StackStatus;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** A child process that is restarted whenever it exits, until {@link #requestStop}. Thread-safe. */
public final class SupervisedProcess {
  /** Long enough for a store to replay a large log on a busy machine. */
  private static final Duration START_TIMEOUT = Duration.ofMinutes(5);

  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(15);
  private static final Duration MIN_STABLE_UPTIME = Duration.ofSeconds(10);
  private static final long MIN_BACKOFF_MILLIS = 100;
  private static final long MAX_BACKOFF_MILLIS = 3000;

  /** Called before each start, so that a restart uses the current secrets. */
  @FunctionalInterface
  public interface SpecFactory {
    ProcessSpec createSpec() throws IOException;
  }

  private final SpecFactory specFactory;
  private final ProcessSpec spec;
  private final Runnable onRestart;
  private final long logOffset;
  private final AtomicInteger exitCount = new AtomicInteger();
  private volatile Process process;
  private volatile boolean wasReady;
  private volatile boolean stopping;

  private SupervisedProcess(SpecFactory specFactory, Runnable onRestart) throws IOException {
    this.specFactory = specFactory;
    this.spec = specFactory.createSpec();
    this.onRestart = onRestart;
    this.logOffset = spec.getLogSizeBytes();
    this.process = spec.startProcess();
  }

  /** Starts the process. {@code onRestart} is called on its supervisor thread. */
  public static SupervisedProcess startSupervisedProcess(
      SpecFactory specFactory, Runnable onRestart) throws IOException {
    SupervisedProcess supervised = new SupervisedProcess(specFactory, onRestart);
    Thread.ofPlatform()
        .daemon()
        .name(supervised.spec.name())
        .start(supervised::restartUntilStopped);
    return supervised;
  }

  public StackStatus.ProcessEntry toStatusEntry() {
    return StackStatus.ProcessEntry.of(spec.name(), process.toHandle(), spec.port());
  }

  /**
   * Waits until {@code probe} is met. Throws if the process exits more than {@code maxExitCount}
   * times first.
   */
  public void awaitReady(Polling.Probe probe, int maxExitCount) throws InterruptedException {
    Polling.waitUntil(
        () -> {
          if (exitCount.get() > maxExitCount) {
            throw new LauncherException(
                "%s did not start: %s (see %s)"
                    .formatted(spec.name(), spec.findErrorLine(logOffset), spec.log()));
          }
          return probe.isMet();
        },
        START_TIMEOUT,
        spec.name() + " (see " + spec.log() + ") was not ready");
    wasReady = true;
  }

  /** Requests a graceful stop, without waiting. */
  public synchronized void requestStop() throws IOException {
    stopping = true;
    process.getOutputStream().close();
  }

  public void awaitStop() throws InterruptedException {
    if (!process.waitFor(STOP_TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
      process.destroyForcibly().waitFor();
    }
  }

  private void restartUntilStopped() {
    long backoffMillis = MIN_BACKOFF_MILLIS;
    while (!stopping) {
      long startNanos = System.nanoTime();
      int exitStatus = process.onExit().join().exitValue();
      exitCount.incrementAndGet();
      boolean wasStable = System.nanoTime() - startNanos > MIN_STABLE_UPTIME.toNanos();
      backoffMillis =
          wasStable ? MIN_BACKOFF_MILLIS : Math.min(2 * backoffMillis, MAX_BACKOFF_MILLIS);
      try {
        Thread.sleep(backoffMillis);
        if (restartProcess(exitStatus)) {
          onRestart.run();
        }
      } catch (IOException | UncheckedIOException | LauncherException e) {
        System.err.println("Restarting " + spec.name() + ": " + LauncherException.describeError(e));
      } catch (InterruptedException e) {
        return;
      }
    }
  }

  private synchronized boolean restartProcess(int exitStatus) throws IOException {
    if (stopping) {
      return false;
    }
    if (wasReady) {
      System.err.printf(
          "%s exited with status %d; starting it again (see %s)%n",
          spec.name(), exitStatus, spec.log());
    }
    process = specFactory.createSpec().startProcess();
    return true;
  }
}
