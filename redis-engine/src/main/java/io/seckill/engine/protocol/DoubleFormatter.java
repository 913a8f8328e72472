package io.seckill.engine.protocol;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.function.Function;

/** Formats doubles as C's {@code printf} does. */
public final class DoubleFormatter {
  private DoubleFormatter() {}

  /** {@code %f}. */
  public static String formatFixed(double value, int decimalCount) {
    return formatWithSign(value, exactValue -> toPlainString(exactValue, decimalCount));
  }

  /** {@code %e}. */
  public static String formatScientific(double value, int decimalCount) {
    return formatWithSign(value, exactValue -> toExponentialString(exactValue, decimalCount));
  }

  /** {@code %g}. */
  public static String formatGeneral(double value, int precision, boolean keepZeros) {
    long integerPart = (long) value;
    if (precision == 14
        && !keepZeros
        && integerPart == value
        && integerPart != 0
        && Math.abs(value) < 1e14) {
      return Long.toString(integerPart);
    }
    return formatWithSign(
        value,
        exactValue -> {
          BigDecimal rounded = roundToDigits(exactValue, precision);
          int exponent = getExponent(rounded);
          String text =
              exponent < -4 || exponent >= precision
                  ? toExponentialString(rounded, precision - 1)
                  : toPlainString(rounded, precision - 1 - exponent);
          return keepZeros || !text.contains(".") ? text : text.replaceFirst("\\.?0*(e.*|)$", "$1");
        });
  }

  private static String formatWithSign(
      double value, Function<BigDecimal, String> magnitudeFormatter) {
    if (!Double.isFinite(value)) {
      return RedisNumbers.formatDouble(value);
    }
    return (Math.copySign(1, value) < 0 ? "-" : "")
        + magnitudeFormatter.apply(new BigDecimal(Math.abs(value)));
  }

  private static String toExponentialString(BigDecimal exactValue, int decimalCount) {
    BigDecimal rounded = roundToDigits(exactValue, decimalCount + 1);
    int exponent = getExponent(rounded);
    return toPlainString(rounded.movePointLeft(exponent), decimalCount)
        + String.format(Locale.ROOT, "e%+03d", exponent);
  }

  private static String toPlainString(BigDecimal exactValue, int decimalCount) {
    return exactValue.setScale(decimalCount, RoundingMode.HALF_EVEN).toPlainString();
  }

  private static BigDecimal roundToDigits(BigDecimal exactValue, int digitCount) {
    return exactValue.round(new MathContext(digitCount, RoundingMode.HALF_EVEN));
  }

  private static int getExponent(BigDecimal number) {
    return number.precision() - number.scale() - 1;
  }
}
