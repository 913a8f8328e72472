package io.seckill.domain.error;

import java.net.URI;
import java.net.URISyntaxException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Validates request fields. Each method returns the valid value, or throws an {@code INVALID}
 * rejection that names {@code field}.
 */
public final class Validation {
  /** In minor units. Multiplied by the largest order quantity, it fits a long. */
  public static final long MAX_PRICE = 100_000_000_000L;

  public static final long MAX_STOCK = 1_000_000_000_000L;

  private static final Pattern ID_PATTERN = Pattern.compile("(?!\\.{1,2}$)[A-Za-z0-9._-]{1,64}");
  private static final Pattern RFC_3339_YEAR_PATTERN = Pattern.compile("\\d{4}-.*");

  private Validation() {}

  public static void require(boolean condition, String field, String errorMessage) {
    if (!condition) {
      throw Rejection.ofInvalidField(field, errorMessage).toException();
    }
  }

  public static <T> T requirePresent(String field, @Nullable T value) {
    if (value == null) {
      throw Rejection.ofInvalidField(field, "is required").toException();
    }
    return value;
  }

  public static long requireInRange(String field, @Nullable Long value, long min, long max) {
    long number = requirePresent(field, value);
    if (number < min || number > max) {
      throw Rejection.ofInvalidField(field, "must be from " + min + " to " + max).toException();
    }
    return number;
  }

  public static <T> List<T> requireNonEmptyList(
      String field, @Nullable List<T> value, int maxSize) {
    List<T> list = requirePresent(field, value);
    if (list.isEmpty() || list.size() > maxSize) {
      throw Rejection.ofInvalidField(field, "must have from 1 to " + maxSize + " entries")
          .toException();
    }
    return list;
  }

  /**
   * Whether {@code text} is a valid sale id or SKU. URL normalisation would remove "." and "..".
   */
  public static boolean isId(String text) {
    return ID_PATTERN.matcher(text).matches();
  }

  public static String requireId(String field, @Nullable String value) {
    String id = requirePresent(field, value);
    require(isId(id), field, "must be 1 to 64 letters, digits, '.', '_' or '-'");
    return id;
  }

  /** Requires one non-blank line of at most {@code maxLength} printable code points. */
  public static String requireText(String field, @Nullable String value, int maxLength) {
    String text = requirePresent(field, value);
    require(!text.isBlank(), field, "must not be blank");
    if (text.codePointCount(0, text.length()) > maxLength) {
      throw Rejection.ofInvalidField(field, "must be at most " + maxLength + " characters")
          .toException();
    }
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      int characterType = Character.getType(text.codePointAt(i));
      require(
          characterType != Character.CONTROL && characterType != Character.SURROGATE,
          field,
          "must be printable");
    }
    return text;
  }

  /** Forms send a field that was left empty as "", so blank counts as absent. */
  public static @Nullable String requireOptionalText(
      String field, @Nullable String value, int maxLength) {
    return value == null || value.isBlank() ? null : requireText(field, value, maxLength);
  }

  public static String requireCurrency(String field, @Nullable String value) {
    String code = requirePresent(field, value).toUpperCase(Locale.ROOT);
    try {
      require(
          Currency.getInstance(code).getDefaultFractionDigits() >= 0,
          field,
          "must be a currency with a minor unit, such as EUR");
      return code;
    } catch (IllegalArgumentException e) {
      throw Rejection.ofInvalidField(field, "must be an ISO 4217 code, such as EUR").toException();
    }
  }

  public static long parseEpochMillis(String field, @Nullable String value) {
    String text = requirePresent(field, value);
    String errorMessage =
        "must be an RFC 3339 time with an offset, such as 2025-11-11T12:00:00+01:00";
    require(RFC_3339_YEAR_PATTERN.matcher(text).matches(), field, errorMessage);
    try {
      return OffsetDateTime.parse(text).toInstant().toEpochMilli();
    } catch (DateTimeParseException e) {
      throw Rejection.ofInvalidField(field, errorMessage).toException();
    }
  }

  public static URI parseHttpUrl(String field, @Nullable String value) {
    String errorMessage = "must be an http or https URL";
    try {
      URI uri = new URI(requireText(field, value, 2000));
      boolean isHttp =
          "http".equalsIgnoreCase(uri.getScheme()) || "https".equalsIgnoreCase(uri.getScheme());
      require(isHttp && uri.getHost() != null, field, errorMessage);
      return uri;
    } catch (URISyntaxException e) {
      throw Rejection.ofInvalidField(field, errorMessage).toException();
    }
  }
}
