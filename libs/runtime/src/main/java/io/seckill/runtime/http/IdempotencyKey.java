package io.seckill.runtime.http;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Validation;
import org.jspecify.annotations.Nullable;

/** The {@code Idempotency-Key} header. */
public final class IdempotencyKey {
  public static final String HEADER = "Idempotency-Key";

  private IdempotencyKey() {}

  /** Returns the key in {@code header}, bare or quoted, or an empty string if there is none. */
  public static String parseOptional(@Nullable String header) {
    if (header == null) {
      return "";
    }
    boolean quoted = header.length() >= 2 && header.startsWith("\"") && header.endsWith("\"");
    String key = quoted ? header.substring(1, header.length() - 1) : header;
    Validation.require(key.length() <= 255, HEADER, "must be at most 255 characters");
    // HTTP/2 permits NUL in a header value, which a Postgres text column cannot store.
    Validation.require(key.chars().allMatch(c -> c >= ' '), HEADER, "must be printable");
    return key;
  }

  public static String parseRequired(@Nullable String header) {
    String key = parseOptional(header);
    if (key.isEmpty()) {
      throw ErrorCode.IDEMPOTENCY_KEY_MISSING.toRejection().toException();
    }
    return key;
  }
}
