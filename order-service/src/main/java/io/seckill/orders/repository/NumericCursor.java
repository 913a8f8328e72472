package io.seckill.orders.repository;

import io.seckill.domain.error.Validation;
import org.jspecify.annotations.Nullable;

/** Parses the {@code ?cursor=} parameter of a list that is paged by a number. */
public final class NumericCursor {
  private NumericCursor() {}

  public static long parse(@Nullable String cursor, long defaultValue) {
    if (cursor == null || cursor.isEmpty()) {
      return defaultValue;
    }
    Validation.require(
        cursor.matches("\\d{1,18}"), "cursor", "must be the next value of a previous page");
    return Long.parseLong(cursor);
  }
}
