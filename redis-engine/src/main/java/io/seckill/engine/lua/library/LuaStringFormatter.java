package io.seckill.engine.lua.library;

import io.seckill.engine.lua.LuaException;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.DoubleFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code string.format}, with C's conversions. */
final class LuaStringFormatter {
  private static final Pattern FORMAT_SPECIFIER =
      Pattern.compile("%([-+ #0]{0,5})(\\d{0,2})(?:\\.(\\d{0,2}))?(.?)", Pattern.DOTALL);

  private LuaStringFormatter() {}

  static String handleFormat(LuaArguments args) {
    Matcher spec = FORMAT_SPECIFIER.matcher(args.getString(1));
    StringBuilder out = new StringBuilder();
    int index = 1;
    while (spec.find()) {
      spec.appendReplacement(out, "");
      out.append(spec.group().equals("%%") ? "%" : formatArgument(spec, args, ++index));
      ByteStrings.checkAllocationSize(out.length());
    }
    return spec.appendTail(out).toString();
  }

  private static String formatArgument(Matcher spec, LuaArguments args, int index) {
    args.requireCondition(index <= args.getArgCount(), index, "no value");
    String flags = spec.group(1);
    String conversion = spec.group(4);
    int precision = spec.group(3) == null ? -1 : Integer.parseInt("0" + spec.group(3));
    boolean alternate = flags.contains("#");
    String body =
        switch (conversion) {
          case "c" -> String.valueOf((char) (args.getInt(index) & 0xff));
          case "s" ->
              precision < 0
                  ? args.getString(index)
                  : args.getString(index)
                      .substring(0, Math.min(precision, args.getString(index).length()));
          case "q" ->
              '"'
                  + args.getString(index)
                      .replaceAll("[\"\\\\\n]", "\\\\$0")
                      .replace("\r", "\\r")
                      .replace("\0", "\\000")
                  + '"';
          case "d", "i" -> padDigits(Long.toString((long) args.getNumber(index)), precision);
          case "u" ->
              padDigits(Long.toUnsignedString(toUnsigned(args.getNumber(index))), precision);
          case "o" ->
              (alternate ? "0" : "")
                  + padDigits(Long.toOctalString(toUnsigned(args.getNumber(index))), precision);
          case "x", "X" ->
              (alternate ? "0x" : "")
                  + padDigits(Long.toHexString(toUnsigned(args.getNumber(index))), precision);
          case "e", "E" ->
              DoubleFormatter.formatScientific(
                  args.getNumber(index), precision < 0 ? 6 : precision);
          case "f" ->
              DoubleFormatter.formatFixed(args.getNumber(index), precision < 0 ? 6 : precision);
          case "g", "G" ->
              DoubleFormatter.formatGeneral(
                  args.getNumber(index), precision < 0 ? 6 : Math.max(1, precision), alternate);
          default ->
              throw LuaException.withLocation(
                  conversion.matches("\\d")
                      ? "invalid format (width or precision too long)"
                      : "invalid option '%" + conversion + "' to 'format'");
        };
    if ("XEG".contains(conversion)) {
      body = body.toUpperCase(Locale.ROOT);
    }
    if ("dieEfgG".contains(conversion) && !body.startsWith("-")) {
      body = (flags.contains("+") ? "+" : flags.contains(" ") ? " " : "") + body;
    }
    int padding = Math.max(0, Integer.parseInt("0" + spec.group(2)) - body.length());
    if (flags.contains("-")) {
      return body + " ".repeat(padding);
    }
    return flags.contains("0") && !"csq".contains(conversion)
        ? body.replaceFirst("^([-+ ]|0[xX]|)", "$1" + "\\0".repeat(padding))
        : " ".repeat(padding) + body;
  }

  static long toUnsigned(double value) {
    return value >= 0x1p63 ? (long) (value - 0x1p63) + Long.MIN_VALUE : (long) value;
  }

  private static String padDigits(String number, int minDigits) {
    int signLength = number.startsWith("-") ? 1 : 0;
    return number.substring(0, signLength)
        + "0".repeat(Math.max(0, minDigits - number.length() + signLength))
        + number.substring(signLength);
  }
}
