package io.seckill.engine.lua;

import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.DoubleFormatter;
import io.seckill.engine.protocol.RedisNumbers;
import java.util.HexFormat;

/**
 * Lua's values are plain objects: {@link #NIL}, {@code Boolean}, {@code Double}, {@code String} (as
 * Latin-1, one character per byte), {@link LuaTable}, {@link LuaFunction} and {@link LuaCoroutine}.
 * A function's result is one value, or an array for any other number of them.
 */
public final class LuaValues {
  private enum Sentinel {
    NIL,
    NULL
  }

  public static final Object NIL = Sentinel.NIL;

  /** The only userdata: {@code cjson.null}. */
  public static final Object NULL = Sentinel.NULL;

  @SuppressWarnings("MutablePublicArray") // It is empty.
  public static final Object[] NO_VALUES = {};

  private LuaValues() {}

  /** Boxes any Java number as a {@code Double}, Lua's only number type. */
  public static Object boxNumber(double number) {
    return number;
  }

  public static Object[] packValues(Object... values) {
    return values;
  }

  public static Object getFirstValue(Object result) {
    return result instanceof Object[] values ? getValueOrNil(values, 0) : result;
  }

  public static Object[] toValueArray(Object result) {
    return result instanceof Object[] values ? values : new Object[] {result};
  }

  public static Object getValueOrNil(Object[] values, int index) {
    return index < values.length ? values[index] : NIL;
  }

  public static Object[] prependValue(Object firstValue, Object[] remainingValues) {
    Object[] values = new Object[remainingValues.length + 1];
    values[0] = firstValue;
    System.arraycopy(remainingValues, 0, values, 1, remainingValues.length);
    return values;
  }

  public static boolean isTrue(Object value) {
    return value instanceof Boolean booleanValue ? booleanValue : value != NIL;
  }

  /** Equality without metamethods. */
  public static boolean areRawEqual(Object left, Object right) {
    return (left instanceof Double a && right instanceof Double b)
        ? a.doubleValue() == b.doubleValue()
        : left.equals(right);
  }

  public static String getTypeName(Object value) {
    return switch (value) {
      case String text -> "string";
      case Double number -> "number";
      case Boolean booleanValue -> "boolean";
      case LuaTable table -> "table";
      case LuaFunction function -> "function";
      case LuaCoroutine coroutine -> "thread";
      default -> value == NIL ? "nil" : "userdata";
    };
  }

  /** Whether {@code value} is accepted where a string is expected. */
  public static boolean isStringOrNumber(Object value) {
    return value instanceof String || value instanceof Double;
  }

  /** Converts as {@code tostring} does, without metamethods. */
  public static String toLuaString(Object value) {
    return switch (value) {
      case String text -> text;
      case Double number -> DoubleFormatter.formatGeneral(number, 14, false);
      case Boolean booleanValue -> booleanValue.toString();
      case Sentinel sentinel -> sentinel == NIL ? "nil" : "userdata: (nil)";
      default ->
          getTypeName(value) + ": 0x" + HexFormat.of().toHexDigits(System.identityHashCode(value));
    };
  }

  /** Returns {@code value} as a number, or nil if it cannot be converted. */
  public static Object toNumber(Object value) {
    if (!(value instanceof String text)) {
      return value instanceof Double ? value : NIL;
    }
    long digits = text.length() < 16 ? RedisNumbers.parseShortDigits(ByteStrings.of(text)) : -1;
    double number = digits >= 0 ? (double) digits : RedisNumbers.parseDoubleOrNaN(text.strip());
    return Double.isNaN(number) && !text.strip().matches("(?i)[+-]?nan") ? NIL : number;
  }
}
