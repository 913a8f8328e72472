package io.seckill.domain.error;

import org.jspecify.annotations.Nullable;

/**
 * Propagates a {@link Rejection} to the HTTP layer. It is an expected outcome, so it has no stack
 * trace.
 */
public final class RejectionException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Rejection rejection;

  RejectionException(Rejection rejection, @Nullable Throwable cause) {
    super(
        rejection.detail() == null ? rejection.code().getTitle() : rejection.detail(),
        cause,
        false,
        false);
    this.rejection = rejection;
  }

  /**
   * Returns an {@code UNAVAILABLE} rejection for a failed call to {@code dependencyName}. The
   * outcome of that call may be unknown.
   */
  public static RejectionException ofUnavailable(String dependencyName, Throwable cause) {
    return cause instanceof RejectionException exception
        ? exception
        : new RejectionException(
            ErrorCode.UNAVAILABLE.withDetail(dependencyName + " did not respond"), cause);
  }

  /**
   * As {@link #ofUnavailable(String, Throwable)}, for a dependency that responded with an error.
   */
  public static RejectionException ofUnavailable(
      String dependencyName, String errorName, Throwable cause) {
    return new RejectionException(
        ErrorCode.UNAVAILABLE.withDetail(dependencyName + " responded with the error " + errorName),
        cause);
  }

  public Rejection getRejection() {
    return rejection;
  }
}
