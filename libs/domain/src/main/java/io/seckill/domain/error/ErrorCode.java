package io.seckill.domain.error;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Every reason for which a request is rejected. The names are part of the public API. */
public enum ErrorCode {
  MALFORMED("The request is malformed"),
  IDEMPOTENCY_KEY_MISSING("The Idempotency-Key header is missing"),
  UNAUTHORIZED("The credentials are missing, wrong or expired"),
  FORBIDDEN("The request is not allowed"),
  NOT_ADMITTED("It is not your turn"),
  NOT_ELIGIBLE("This sale is not open to your kind of account"),
  NOT_FOUND("Not found"),
  METHOD_NOT_ALLOWED("This route does not take that method"),
  SOLD_OUT("Sold out"),
  ALL_HELD("All remaining units are held by other shoppers, and may come back"),
  NOT_ENOUGH("Fewer units are left than were asked for"),
  LIMIT_REACHED("This is over the limit per shopper"),
  NOT_STARTED("The sale has not started"),
  PAUSED("The sale is paused"),
  ENDED("The sale has ended"),
  ENTRIES_CLOSED("The raffle takes no more entries"),
  ALREADY_OPENED("The sale has already opened"),
  ALREADY_EXISTS("That id is in use"),
  NOT_CANCELLABLE("The order can no longer be cancelled"),
  CONFLICT("The request does not fit the current state"),
  STALE("It has changed since it was read"),
  TOO_LARGE("The request is too large"),
  UNSUPPORTED_MEDIA_TYPE("This route does not take that content type"),
  INVALID("A field is invalid"),
  IDEMPOTENCY_KEY_REUSED("The Idempotency-Key was used for a different request"),
  RATE_LIMITED("Too many requests"),
  INTERNAL("Something went wrong on our side"),
  UNAVAILABLE("Unavailable for a moment; repeat the same request");

  private final String title;
  private final String text = name().toLowerCase(Locale.ROOT).replace('_', '-');

  ErrorCode(String title) {
    this.title = title;
  }

  public String getTitle() {
    return title;
  }

  @JsonValue
  public String toText() {
    return text;
  }

  public Rejection toRejection() {
    return new Rejection(this, null, null);
  }

  public Rejection withDetail(String detail) {
    return new Rejection(this, detail, null);
  }
}
