package io.seckill.engine.protocol;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses and formats numbers as Redis does. */
public final class RedisNumbers {
  public static final String NOT_INTEGER_MESSAGE = "value is not an integer or out of range";
  public static final String NOT_FLOAT_MESSAGE = "value is not a valid float";

  private static final Pattern DECIMAL_PATTERN =
      Pattern.compile("[+-]?+(\\d++\\.?+\\d*+|\\.\\d++)([eE][+-]?+\\d++)?+");
  private static final Pattern HEX_PATTERN =
      Pattern.compile("(?i)[+-]?+0x([\\da-f]++\\.?+[\\da-f]*+|\\.[\\da-f]++)(p[+-]?+\\d++)?+");
  private static final Pattern INFINITY_PATTERN = Pattern.compile("(?i)[+-]?inf(inity)?");
  private static final Pattern ZERO_PATTERN =
      Pattern.compile("[+-]?+(0[xX])?+[0.]++([eEpP][+-]?\\d++)?+");
  private static final int MAX_LONG_DOUBLE_EXPONENT = 4932;

  private RedisNumbers() {}

  /** Accepts only the canonical form: no spaces, plus sign or leading zeros. */
  public static boolean isInteger(byte[] text) {
    return parseLongOrDefault(text, 0, text.length, 0) != 0 || (text.length == 1 && text[0] == '0');
  }

  public static long parseLong(byte[] text, String errorMessage) {
    long value = parseLongOrDefault(text, 0, text.length, 0);
    if (value == 0 && !isInteger(text)) {
      throw RedisCommandException.of(errorMessage);
    }
    return value;
  }

  public static long parseLongOrDefault(byte[] text, int from, int to, long defaultValue) {
    boolean negative = from < to && text[from] == '-';
    int offset = negative ? from + 1 : from;
    if (offset == to || to - offset > 19 || (text[offset] == '0' && to - from > 1)) {
      return defaultValue;
    }
    long value = 0;
    for (; offset < to; offset++) {
      int digit = text[offset] - '0';
      if (digit < 0 || digit > 9) {
        return defaultValue;
      }
      value = value * 10 + digit;
    }
    if (value < 0 && !(negative && value == Long.MIN_VALUE)) {
      return defaultValue;
    }
    return negative ? -value : value;
  }

  public static long addExact(long value, long increment) {
    try {
      return Math.addExact(value, increment);
    } catch (ArithmeticException overflow) {
      throw RedisCommandException.of("increment or decrement would overflow");
    }
  }

  /** Parses all of {@code text} as C's {@code strtod} does. Returns NaN if it is invalid. */
  public static double parseDoubleOrNaN(String text) {
    if (DECIMAL_PATTERN.matcher(text).matches()) {
      return Double.parseDouble(text);
    }
    if (INFINITY_PATTERN.matcher(text).matches()) {
      return text.charAt(0) == '-' ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }
    Matcher hex = HEX_PATTERN.matcher(text);
    return hex.matches()
        ? Double.parseDouble(hex.group(2) == null ? text + "p0" : text)
        : Double.NaN;
  }

  /** Rejects NaN and values that overflow or underflow a double. */
  public static double parseDouble(byte[] bytes, String errorMessage) {
    long digits = parseShortDigits(bytes);
    if (digits >= 0) {
      return (double) digits;
    }
    String text = ByteStrings.toLatin1(bytes);
    double value = parseDoubleOrNaN(text);
    if (Double.isNaN(value)
        || (Double.isInfinite(value) && !INFINITY_PATTERN.matcher(text).matches())
        || (value == 0 && !ZERO_PATTERN.matcher(text).matches())) {
      throw RedisCommandException.of(errorMessage);
    }
    return value;
  }

  /** Parses 1 to 15 digits, which a double represents exactly. Returns -1 for any other input. */
  public static long parseShortDigits(byte[] text) {
    if (text.length == 0 || text.length > 15) {
      return -1;
    }
    long value = 0;
    for (byte digit : text) {
      if (digit < '0' || digit > '9') {
        return -1;
      }
      value = value * 10 + (digit - '0');
    }
    return value;
  }

  /** Parses a number in the range of C's {@code long double}. Returns null for infinity. */
  public static @Nullable BigDecimal parseDecimal(byte[] bytes, String errorMessage) {
    String text = ByteStrings.toLatin1(bytes);
    if (INFINITY_PATTERN.matcher(text).matches()) {
      return null;
    }
    try {
      if (text.length() < 5120) {
        BigDecimal value =
            DECIMAL_PATTERN.matcher(text).matches()
                ? new BigDecimal(text)
                : new BigDecimal(parseDoubleOrNaN(text));
        if (value.signum() == 0) {
          return BigDecimal.ZERO;
        }
        if (Math.abs((long) value.precision() - value.scale() - 1) <= MAX_LONG_DOUBLE_EXPONENT) {
          return value;
        }
      }
    } catch (NumberFormatException e) {
      throw RedisCommandException.of(errorMessage);
    }
    throw RedisCommandException.of(errorMessage);
  }

  /** Returns the sum in the format of {@code INCRBYFLOAT}: at most 17 decimals and no exponent. */
  public static byte[] addDecimals(@Nullable BigDecimal left, @Nullable BigDecimal right) {
    BigDecimal sum = left == null || right == null ? null : left.add(right, MathContext.DECIMAL128);
    if (sum == null || sum.precision() - sum.scale() - 1 > MAX_LONG_DOUBLE_EXPONENT) {
      throw RedisCommandException.of("increment would produce NaN or Infinity");
    }
    return ByteStrings.of(formatDecimal(sum));
  }

  public static String formatDecimal(BigDecimal value) {
    return value.setScale(17, RoundingMode.HALF_EVEN).stripTrailingZeros().toPlainString();
  }

  /** Returns the shortest text that parses to the same double. */
  public static String formatDouble(double value) {
    if (Double.isNaN(value)) {
      return "nan";
    }
    String sign = Math.copySign(1, value) < 0 ? "-" : "";
    double magnitude = Math.abs(value);
    if (Double.isInfinite(magnitude)) {
      return sign + "inf";
    }
    if (magnitude == Math.rint(magnitude) && magnitude <= 0x1p62) {
      return sign + (long) magnitude;
    }
    // Java formats Double.MIN_VALUE with two digits, although one is sufficient.
    BigDecimal decimal =
        magnitude == Double.MIN_VALUE
            ? new BigDecimal("5e-324")
            : BigDecimal.valueOf(magnitude).stripTrailingZeros();
    int exponent = decimal.precision() - decimal.scale() - 1;
    if (decimal.scale() <= 0
        ? decimal.scale() > -8
        : (decimal.scale() < 7 || Math.abs(exponent) < 4)) {
      return sign + decimal.toPlainString();
    }
    String digits = decimal.unscaledValue().toString();
    String fraction = digits.length() > 1 ? "." + digits.substring(1) : "";
    return sign + digits.charAt(0) + fraction + (exponent < 0 ? "e" : "e+") + exponent;
  }

  static int getDecimalLength(long number) {
    int width = number < 0 ? 2 : 1;
    for (long remaining = number / 10; remaining != 0; remaining /= 10) {
      width++;
    }
    return width;
  }

  /** Writes the digits so that they end just before {@code end}. */
  static void writeDigits(long number, byte[] target, int end) {
    int offset = end;
    long remaining = number;
    do {
      target[--offset] = (byte) ('0' + Math.abs(remaining % 10));
      remaining /= 10;
    } while (remaining != 0);
    if (number < 0) {
      target[offset - 1] = '-';
    }
  }
}
