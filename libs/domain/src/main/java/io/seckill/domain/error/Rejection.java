package io.seckill.domain.error;

import org.jspecify.annotations.Nullable;

/**
 * Why a request or command was not carried out. Rules return it as a value, or null if they pass;
 * {@link #toException} propagates it to the HTTP layer.
 *
 * @param field the request field that is invalid
 */
public record Rejection(
    ErrorCode code,
    @Nullable String detail,
    @Nullable String field,
    @Nullable Long retryAfterSeconds) {
  public Rejection(ErrorCode code, @Nullable String detail, @Nullable String field) {
    this(code, detail, field, null);
  }

  public static Rejection ofInvalidField(String field, String errorMessage) {
    return new Rejection(ErrorCode.INVALID, field + " " + errorMessage, field);
  }

  public static Rejection ofRateLimit(long retryAfterSeconds) {
    return new Rejection(ErrorCode.RATE_LIMITED, null, null, retryAfterSeconds);
  }

  public RejectionException toException() {
    return new RejectionException(this, null);
  }
}
