package io.seckill.inventory.postgres;

import io.seckill.domain.error.ErrorCode;
import org.hibernate.exception.ConstraintViolationException;

/**
 * Detects a duplicate id through a Postgres constraint, which is correct under concurrent requests.
 */
public final class UniqueConstraint {
  private static final String UNIQUE_VIOLATION = "23505";

  private UniqueConstraint() {}

  /**
   * Runs {@code insert}, and maps a unique violation to {@code ALREADY_EXISTS}. Other violations
   * propagate.
   */
  public static void insertOrReject(Runnable insert, String conflictMessage) {
    try {
      insert.run();
    } catch (ConstraintViolationException e) {
      throw UNIQUE_VIOLATION.equals(e.getSQLState())
          ? ErrorCode.ALREADY_EXISTS.withDetail(conflictMessage).toException()
          : e;
    }
  }
}
