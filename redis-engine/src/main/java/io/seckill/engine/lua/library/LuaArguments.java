package io.seckill.engine.lua.library;

import static io.seckill.engine.lua.LuaValues.NIL;

import io.seckill.engine.lua.LuaException;
import io.seckill.engine.lua.LuaFunction;
import io.seckill.engine.lua.LuaTable;
import io.seckill.engine.lua.LuaValues;
import io.seckill.engine.protocol.ByteStrings;
import java.util.Arrays;

/** The arguments of a library function, validated with Lua 5.1's messages. Indexes start at 1. */
public final class LuaArguments {
  final String functionName;
  private final Object[] values;

  LuaArguments(String functionName, Object[] values) {
    this.functionName = functionName;
    this.values = values;
  }

  public int getArgCount() {
    return values.length;
  }

  public Object get(int position) {
    return LuaValues.getValueOrNil(values, position - 1);
  }

  boolean isPresent(int position) {
    return get(position) != NIL;
  }

  Object[] getValuesFrom(int position) {
    return Arrays.copyOfRange(values, Math.min(position - 1, values.length), values.length);
  }

  void requireCondition(boolean condition, int position, String errorMessage) {
    if (!condition) {
      throw createArgumentError(position, errorMessage);
    }
  }

  LuaException createArgumentError(int position, String errorMessage) {
    return LuaException.withLocation(
        "bad argument #" + position + " to '" + functionName + "' (" + errorMessage + ")");
  }

  private LuaException createTypeError(String type, int position) {
    return createArgumentError(
        position,
        type
            + " expected, got "
            + (position > getArgCount() ? "no value" : LuaValues.getTypeName(get(position))));
  }

  Object requireValue(int position) {
    requireCondition(position <= getArgCount(), position, "value expected");
    return get(position);
  }

  LuaTable getTable(int position) {
    if (get(position) instanceof LuaTable table) {
      return table;
    }
    throw createTypeError("table", position);
  }

  LuaFunction getFunction(int position) {
    if (get(position) instanceof LuaFunction callable) {
      return callable;
    }
    throw createTypeError("function", position);
  }

  public String getString(int position) {
    if (LuaValues.isStringOrNumber(get(position))) {
      return LuaValues.toLuaString(get(position));
    }
    throw createTypeError("string", position);
  }

  String getString(int position, String defaultValue) {
    return isPresent(position) ? getString(position) : defaultValue;
  }

  byte[] getBytes(int position) {
    return ByteStrings.of(getString(position));
  }

  double getNumber(int position) {
    if (LuaValues.toNumber(get(position)) instanceof Double number) {
      return number;
    }
    throw createTypeError("number", position);
  }

  int getInt(int position) {
    return (int) getNumber(position);
  }

  int getInt(int position, int defaultValue) {
    return isPresent(position) ? getInt(position) : defaultValue;
  }
}
