package io.seckill.engine.lua.library;

import static io.seckill.engine.lua.LuaValues.NIL;
import static io.seckill.engine.lua.LuaValues.NO_VALUES;
import static io.seckill.engine.lua.LuaValues.boxNumber;
import static io.seckill.engine.lua.library.BuiltinFunction.defineFunction;

import io.seckill.engine.lua.LuaException;
import io.seckill.engine.lua.LuaFunction;
import io.seckill.engine.lua.LuaInterpreter;
import io.seckill.engine.lua.LuaOperators;
import io.seckill.engine.lua.LuaTable;
import io.seckill.engine.lua.LuaValues;
import io.seckill.engine.protocol.ByteStrings;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lua 5.1's {@code table} library. */
final class TableLibrary {
  private TableLibrary() {}

  static LuaTable createTable(LuaInterpreter interpreter) {
    LuaTable table = new LuaTable();
    defineFunction(table, "insert", TableLibrary::handleInsert);
    defineFunction(table, "remove", TableLibrary::handleRemove);
    defineFunction(table, "concat", TableLibrary::handleConcat);
    defineFunction(table, "sort", args -> handleSort(interpreter, args));
    defineFunction(table, "getn", args -> boxNumber(args.getTable(1).getLength()));
    defineFunction(
        table,
        "maxn",
        args ->
            args.getTable(1).getKeys().stream()
                .mapToDouble(key -> key instanceof Double number ? number : 0)
                .reduce(0, Math::max));
    defineFunction(
        table, "foreach", args -> callForEachKey(args, args.getTable(1).getKeys().stream()));
    defineFunction(
        table,
        "foreachi",
        args ->
            callForEachKey(
                args,
                IntStream.rangeClosed(1, args.getTable(1).getLength())
                    .mapToObj(LuaValues::boxNumber)));
    return table.makeReadOnly();
  }

  private static Object handleInsert(LuaArguments args) {
    LuaTable table = args.getTable(1).requireWritable();
    if (args.getArgCount() < 2 || args.getArgCount() > 3) {
      throw LuaException.withLocation("wrong number of arguments to 'insert'");
    }
    int endIndex = table.getLength() + 1;
    int position = args.getArgCount() == 2 ? endIndex : args.getInt(2);
    for (int i = endIndex; i > Math.max(0, position); i--) {
      table.put(i, table.get(i - 1));
    }
    table.put(position, args.get(args.getArgCount()));
    return NO_VALUES;
  }

  private static Object handleRemove(LuaArguments args) {
    LuaTable table = args.getTable(1);
    int endIndex = table.getLength();
    int position = args.getInt(2, endIndex);
    if (position < 1 || position > endIndex) {
      return NO_VALUES;
    }
    Object removedValue = table.requireWritable().get(position);
    for (int i = position; i < endIndex; i++) {
      table.put(i, table.get(i + 1));
    }
    table.put(endIndex, NIL);
    return removedValue;
  }

  private static Object handleConcat(LuaArguments args) {
    LuaTable table = args.getTable(1);
    String separator = args.getString(2, "");
    int lastIndex = args.getInt(4, table.getLength());
    StringBuilder joined = new StringBuilder();
    for (int i = args.getInt(3, 1); i <= lastIndex; i++) {
      Object item = table.get(i);
      if (!LuaValues.isStringOrNumber(item)) {
        throw LuaException.withLocation(
            "invalid value ("
                + LuaValues.getTypeName(item)
                + ") at index "
                + i
                + " in table for 'concat'");
      }
      ByteStrings.checkAllocationSize(
          joined
              .append(LuaValues.toLuaString(item))
              .append(i < lastIndex ? separator : "")
              .length());
    }
    return joined.toString();
  }

  private static Object handleSort(LuaInterpreter interpreter, LuaArguments args) {
    LuaTable table = args.getTable(1);
    LuaFunction comparator =
        args.isPresent(2)
            ? args.getFunction(2)
            : pair -> LuaOperators.isLessThan(pair[0], pair[1], interpreter);
    Object[] values = new Object[table.getLength()];
    Arrays.setAll(values, i -> table.get(i + 1));
    try {
      Arrays.sort(
          values,
          (left, right) ->
              LuaValues.isTrue(interpreter.callForFirstResult(comparator, left, right))
                  ? -1
                  : LuaValues.isTrue(interpreter.callForFirstResult(comparator, right, left))
                      ? 1
                      : 0);
    } catch (IllegalArgumentException e) {
      throw LuaException.withLocation("invalid order function for sorting");
    }
    for (int i = 0; i < values.length; i++) {
      table.put(i + 1, values[i]);
    }
    return NO_VALUES;
  }

  private static Object callForEachKey(LuaArguments args, Stream<Object> keys) {
    LuaFunction function = args.getFunction(2);
    return keys.map(key -> LuaValues.getFirstValue(function.call(key, args.getTable(1).get(key))))
        .filter(result -> result != NIL)
        .findFirst()
        .orElse(NO_VALUES);
  }
}
