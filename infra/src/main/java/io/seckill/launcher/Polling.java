package io.seckill.launcher;

import io.seckill.runtime.concurrent.Deadline;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;

/** Waits for another process on a {@link Deadline}, and reports a timeout to the user. */
public final class Polling {
  private static final Duration POLL_INTERVAL = Duration.ofMillis(100);

  /** An I/O or SQL error counts as not met; a {@link LauncherException} ends the wait. */
  @FunctionalInterface
  public interface Probe {
    boolean isMet() throws IOException, SQLException, InterruptedException;
  }

  private Polling() {}

  /**
   * Returns when {@code probe} is met, or throws with {@code errorMessage}, {@code timeout} and the
   * probe's last error.
   */
  public static void waitUntil(Probe probe, Duration timeout, String errorMessage)
      throws InterruptedException {
    StringBuilder lastError = new StringBuilder();
    Deadline.Condition<InterruptedException> condition =
        () -> {
          lastError.setLength(0);
          try {
            return probe.isMet();
          } catch (IOException | SQLException e) {
            lastError.append(": ").append(LauncherException.describeError(e));
            return false;
          }
        };
    if (Deadline.after(timeout).waitUntil(POLL_INTERVAL, condition)) {
      return;
    }
    if (Thread.interrupted()) {
      throw new InterruptedException(errorMessage + " before the interrupt");
    }
    throw new LauncherException(errorMessage + " within " + timeout.toSeconds() + " s" + lastError);
  }
}
