package io.seckill.runtime.http;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Rejection;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** The RFC 9457 response body of a {@link Rejection}. */
@Schema(name = "Problem")
public record Problem(
    ErrorCode code,
    @Nullable String detail,
    @Nullable String field,
    @Nullable Long retryAfterSeconds,
    int status,
    String title) {
  public static final String MEDIA_TYPE = "application/problem+json";

  public static Problem of(Rejection rejection) {
    ErrorCode code = rejection.code();
    return new Problem(
        code,
        rejection.detail(),
        rejection.field(),
        rejection.retryAfterSeconds(),
        getHttpStatus(code),
        code.getTitle());
  }

  public static int getHttpStatus(ErrorCode code) {
    return switch (code) {
      case MALFORMED, IDEMPOTENCY_KEY_MISSING -> 400;
      case UNAUTHORIZED -> 401;
      case FORBIDDEN, NOT_ADMITTED, NOT_ELIGIBLE -> 403;
      case NOT_FOUND -> 404;
      case METHOD_NOT_ALLOWED -> 405;
      case SOLD_OUT,
          ALL_HELD,
          NOT_ENOUGH,
          LIMIT_REACHED,
          NOT_STARTED,
          PAUSED,
          ENDED,
          ENTRIES_CLOSED,
          ALREADY_OPENED,
          ALREADY_EXISTS,
          NOT_CANCELLABLE,
          CONFLICT ->
          409;
      case STALE -> 412;
      case TOO_LARGE -> 413;
      case UNSUPPORTED_MEDIA_TYPE -> 415;
      case INVALID, IDEMPOTENCY_KEY_REUSED -> 422;
      case RATE_LIMITED -> 429;
      case INTERNAL -> 500;
      case UNAVAILABLE -> 503;
    };
  }
}
