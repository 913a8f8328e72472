package io.seckill.inventory.catalog;

import io.seckill.domain.error.Validation;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A number in any common locale format: 1299.00, 1.299,00 €, 1 299, CHF 1'299.-
 *
 * @param digits the digits, with their points and commas
 * @param currencySymbol the adjacent currency symbol or code; may be empty
 */
record LocalizedNumber(String text, String digits, String currencySymbol) {
  /** The decimal mark inferred from one number, or from all numbers of a file. */
  enum DecimalMark {
    UNKNOWN,
    POINT,
    COMMA,
    BOTH;

    DecimalMark combine(DecimalMark other) {
      if (this == UNKNOWN || this == other) {
        return other;
      }
      return other == UNKNOWN ? this : BOTH;
    }
  }

  /** A point is part of the symbol only after a letter: in $.50 it belongs to the number. */
  private static final String SYMBOL_REGEX = "((?:\\p{L}\\.?|[\\p{Sc}\\p{Cf}]){0,5})";

  private static final Pattern NUMBER_PATTERN =
      Pattern.compile(
          SYMBOL_REGEX
              + "\\h*\\+?([.,]?\\d[\\d.,\\h'’]{0,30}?)(?:[.,][-–]{1,2})?\\h*"
              + SYMBOL_REGEX);
  private static final Pattern GROUPING_SPACES = Pattern.compile("[\\h'’]");
  private static final Pattern AMBIGUOUS_PATTERN = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");

  /** Digits in groups of three or, as in India, groups of two followed by a group of three. */
  private static final Pattern INTEGER_PART_PATTERN =
      Pattern.compile(
          "\\d*|[1-9]\\d{0,2}([., ])(?:\\d{3}\\1)*\\d{3}|[1-9]\\d?([., ])(?:\\d{2}\\2)+\\d{3}");

  /** Returns null if {@code text} is not a number, or is negative. */
  static @Nullable LocalizedNumber parse(String text) {
    Matcher matcher = NUMBER_PATTERN.matcher(text);
    return matcher.matches() && (matcher.group(1).isEmpty() || matcher.group(3).isEmpty())
        ? new LocalizedNumber(
            text,
            GROUPING_SPACES.matcher(matcher.group(2)).replaceAll(" "),
            matcher.group(1) + matcher.group(3))
        : null;
  }

  /** Returns {@code UNKNOWN} unless this number alone determines the decimal mark. */
  DecimalMark inferDecimalMark() {
    int markIndex = findLastMarkIndex();
    if (markIndex < 0 || AMBIGUOUS_PATTERN.matcher(digits).matches()) {
      return DecimalMark.UNKNOWN;
    }
    boolean isGroupingMark = digits.indexOf(digits.charAt(markIndex)) != markIndex;
    return (digits.charAt(markIndex) == '.') != isGroupingMark
        ? DecimalMark.POINT
        : DecimalMark.COMMA;
  }

  /**
   * Returns the number times 10^{@code decimals}, or throws a rejection that names {@code field}.
   */
  long toScaledLong(String field, int decimals, DecimalMark fileMark) {
    int markIndex = findLastMarkIndex();
    boolean hasFraction =
        markIndex >= 0
            && isDecimalMark(
                field,
                digits.charAt(markIndex) == '.' ? DecimalMark.POINT : DecimalMark.COMMA,
                decimals,
                fileMark);
    String integerPart = hasFraction ? digits.substring(0, markIndex) : digits;
    String fractionPart = hasFraction ? digits.substring(markIndex + 1) : "";
    Validation.require(
        INTEGER_PART_PATTERN.matcher(integerPart).matches() && !fractionPart.contains(" "),
        field,
        quoteText() + " is not a number");
    BigDecimal value =
        new BigDecimal("0" + integerPart.replaceAll("\\D", "") + "." + fractionPart)
            .movePointRight(decimals)
            .stripTrailingZeros();
    Validation.require(
        value.scale() <= 0,
        field,
        quoteText()
            + (decimals == 0
                ? " must be a whole number"
                : " has more than " + decimals + " decimals"));
    return value.min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue();
  }

  private boolean isDecimalMark(
      String field, DecimalMark mark, int decimals, DecimalMark fileMark) {
    if (inferDecimalMark() != DecimalMark.UNKNOWN) {
      return inferDecimalMark() == mark;
    }
    // Only the form 1,299 remains, whose mark is either a thousands separator or a decimal mark.
    if (decimals == 3
        && (fileMark == mark || (fileMark == DecimalMark.UNKNOWN && mark == DecimalMark.POINT))) {
      return true;
    }
    boolean isThousandsSeparator =
        fileMark == DecimalMark.UNKNOWN
            ? decimals == 0
            : fileMark != mark && fileMark != DecimalMark.BOTH;
    Validation.require(
        isThousandsSeparator,
        field,
        quoteText()
            + " is ambiguous; write it without a thousands separator"
            + switch (decimals) {
              case 0 -> "";
              case 3 -> ", and with a decimal point";
              default -> ", and with " + decimals + " decimals";
            });
    return false;
  }

  private int findLastMarkIndex() {
    return Math.max(digits.lastIndexOf('.'), digits.lastIndexOf(','));
  }

  private String quoteText() {
    return "\"" + text + "\"";
  }
}
