package io.seckill.engine.rdb;

/** The input is not RDB data that this engine can read. */
public final class RdbFormatException extends RuntimeException {
  private static final long serialVersionUID = 1;

  RdbFormatException(String errorMessage) {
    super(errorMessage);
  }

  static void requireEqual(String fieldName, long expected, long actual) {
    if (actual != expected) {
      throw new RdbFormatException(fieldName + " is " + actual + ", expected " + expected);
    }
  }

  static void requireCondition(boolean condition, String errorMessage) {
    if (!condition) {
      throw new RdbFormatException(errorMessage);
    }
  }
}
