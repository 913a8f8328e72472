package io.seckill.runtime.concurrent;

import java.time.Duration;

/**
 * A point in time after which waiting ends. It uses the monotonic clock, and needs only the JDK.
 * Thread-safe.
 */
public final class Deadline {
  /** A condition whose evaluation may throw {@code E}. */
  @FunctionalInterface
  public interface Condition<E extends Exception> {
    boolean isMet() throws E;
  }

  private final long expiresAtNanos;

  private Deadline(long expiresAtNanos) {
    this.expiresAtNanos = expiresAtNanos;
  }

  public static Deadline after(Duration timeout) {
    return new Deadline(System.nanoTime() + timeout.toNanos());
  }

  /** Returns zero once this deadline has expired. */
  public Duration getRemaining() {
    return Duration.ofNanos(Math.max(0, expiresAtNanos - System.nanoTime()));
  }

  public boolean isExpired() {
    return System.nanoTime() - expiresAtNanos > 0;
  }

  /**
   * Evaluates {@code condition} at least once, and then every {@code pollInterval}.
   *
   * @return true once it is met; false if this deadline expires or the thread is interrupted first
   */
  public <E extends Exception> boolean waitUntil(Duration pollInterval, Condition<E> condition)
      throws E {
    while (!condition.isMet()) {
      if (isExpired()) {
        return false;
      }
      try {
        Thread.sleep(pollInterval);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return false;
      }
    }
    return true;
  }
}
