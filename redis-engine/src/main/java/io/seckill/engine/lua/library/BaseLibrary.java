package io.seckill.engine.lua.library;

import static io.seckill.engine.lua.LuaValues.NIL;
import static io.seckill.engine.lua.LuaValues.NO_VALUES;
import static io.seckill.engine.lua.LuaValues.boxNumber;
import static io.seckill.engine.lua.LuaValues.packValues;
import static io.seckill.engine.lua.library.BuiltinFunction.defineFunction;

import io.seckill.engine.lua.LuaClosure;
import io.seckill.engine.lua.LuaException;
import io.seckill.engine.lua.LuaFunction;
import io.seckill.engine.lua.LuaInterpreter;
import io.seckill.engine.lua.LuaTable;
import io.seckill.engine.lua.LuaValues;
import io.seckill.engine.protocol.ByteStrings;
import java.math.BigInteger;
import java.util.Objects;

/** Lua 5.1's global functions. */
final class BaseLibrary {
  private static final int MAX_UNPACKED_VALUES = 7999;

  private final LuaTable globals;
  private final LuaInterpreter interpreter;

  private BaseLibrary(LuaTable globals, LuaInterpreter interpreter) {
    this.globals = globals;
    this.interpreter = interpreter;
  }

  static void registerGlobals(LuaTable globals, LuaInterpreter interpreter) {
    BaseLibrary base = new BaseLibrary(globals, interpreter);
    BuiltinFunction next =
        new BuiltinFunction("next", args -> args.getTable(1).getNextPair(args.get(2)));
    BuiltinFunction nextItem = new BuiltinFunction("ipairs", BaseLibrary::getNextArrayItem);
    globals.put("_VERSION", "Lua 5.1");
    globals.put("next", next);
    defineFunction(globals, "pairs", args -> packValues(next, args.getTable(1), NIL));
    defineFunction(globals, "ipairs", args -> packValues(nextItem, args.getTable(1), 0.0));
    defineFunction(globals, "type", args -> LuaValues.getTypeName(args.requireValue(1)));
    defineFunction(globals, "tostring", base::handleToString);
    defineFunction(globals, "tonumber", BaseLibrary::handleToNumber);
    defineFunction(globals, "unpack", BaseLibrary::handleUnpack);
    defineFunction(globals, "select", BaseLibrary::handleSelect);
    defineFunction(
        globals,
        "rawequal",
        args -> LuaValues.areRawEqual(args.requireValue(1), args.requireValue(2)));
    defineFunction(globals, "rawget", args -> args.getTable(1).get(args.requireValue(2)));
    defineFunction(globals, "rawset", BaseLibrary::handleRawSet);
    defineFunction(globals, "getmetatable", base::handleGetMetatable);
    defineFunction(globals, "setmetatable", base::handleSetMetatable);
    defineFunction(globals, "assert", BaseLibrary::handleAssert);
    defineFunction(globals, "error", base::handleError);
    defineFunction(
        globals,
        "pcall",
        args ->
            interpreter.callFunctionProtected(
                args.requireValue(1), args.getValuesFrom(2), BaseLibrary::unwrapErrorTable));
    defineFunction(globals, "xpcall", base::handleXpcall);
    defineFunction(
        globals,
        "loadstring",
        args -> base.loadChunk(args.getString(1), args.getString(2, args.getString(1))));
    defineFunction(
        globals,
        "load",
        args -> base.loadChunk(base.readSource(args.getFunction(1)), args.getString(2, "=(load)")));
    defineFunction(
        globals,
        "getfenv",
        args ->
            base.resolveFunction(args) instanceof LuaClosure closure
                ? closure.environment
                : globals);
    defineFunction(globals, "setfenv", base::handleSetfenv);
    // The JVM's garbage collector manages Lua values; scripts cannot control it.
    defineFunction(globals, "collectgarbage", args -> 0.0);
    defineFunction(globals, "gcinfo", args -> 0.0);
  }

  private static Object getNextArrayItem(LuaArguments args) {
    int index = args.getInt(2) + 1;
    Object item = args.getTable(1).get(index);
    return item == NIL ? NO_VALUES : packValues(boxNumber(index), item);
  }

  private Object handleToString(LuaArguments args) {
    Object metamethod = interpreter.getMetamethod(args.requireValue(1), "__tostring");
    return metamethod == NIL
        ? LuaValues.toLuaString(args.get(1))
        : interpreter.callForFirstResult(metamethod, args.get(1));
  }

  private static Object handleToNumber(LuaArguments args) {
    int base = args.getInt(2, 10);
    if (base == 10) {
      return LuaValues.toNumber(args.requireValue(1));
    }
    String digits = args.getString(1).strip();
    args.requireCondition(base >= 2 && base <= 36, 2, "base out of range");
    try {
      return digits.length() > 100
          ? NIL
          : boxNumber(
              new BigInteger(base == 16 ? digits.replaceFirst("^0[xX]", "") : digits, base)
                  .doubleValue());
    } catch (NumberFormatException e) {
      return NIL;
    }
  }

  private static Object handleUnpack(LuaArguments args) {
    LuaTable table = args.getTable(1);
    int firstIndex = args.getInt(2, 1);
    long valueCount = args.getInt(3, table.getLength()) + 1L - firstIndex;
    if (valueCount > MAX_UNPACKED_VALUES) {
      throw LuaException.withLocation("too many results to unpack");
    }
    Object[] values = new Object[(int) Math.max(0, valueCount)];
    for (int i = 0; i < values.length; i++) {
      values[i] = table.get(firstIndex + i);
    }
    return values;
  }

  private static Object handleSelect(LuaArguments args) {
    if (args.get(1) instanceof String text && text.startsWith("#")) {
      return boxNumber(args.getArgCount() - 1);
    }
    int index =
        args.getInt(1) < 0
            ? args.getArgCount() + args.getInt(1)
            : Math.min(args.getInt(1), args.getArgCount());
    args.requireCondition(index >= 1, 1, "index out of range");
    return args.getValuesFrom(index + 1);
  }

  private static Object handleRawSet(LuaArguments args) {
    args.getTable(1).requireWritable().put(args.requireValue(2), args.requireValue(3));
    return args.get(1);
  }

  private Object handleGetMetatable(LuaArguments args) {
    Object override = interpreter.getMetamethod(args.requireValue(1), "__metatable");
    return override != NIL
        ? override
        : Objects.requireNonNullElse(interpreter.getMetatable(args.get(1)), NIL);
  }

  private Object handleSetMetatable(LuaArguments args) {
    LuaTable table = args.getTable(1);
    args.requireCondition(
        args.getArgCount() > 1 && (!args.isPresent(2) || args.get(2) instanceof LuaTable),
        2,
        "nil or table expected");
    if (interpreter.getMetamethod(table, "__metatable") != NIL) {
      throw LuaException.withLocation("cannot change a protected metatable");
    }
    table.requireWritable().metatable = args.isPresent(2) ? args.getTable(2) : null;
    return table;
  }

  private static Object handleAssert(LuaArguments args) {
    if (!LuaValues.isTrue(args.requireValue(1))) {
      throw LuaException.withLocation(args.getString(2, "assertion failed!"));
    }
    return args.getValuesFrom(1);
  }

  private Object handleError(LuaArguments args) {
    throw createErrorAtLevel(interpreter, args.get(1), args.getInt(2, 1));
  }

  static LuaException createErrorAtLevel(LuaInterpreter interpreter, Object error, int level) {
    return LuaException.of(
        LuaValues.isStringOrNumber(error) && level > 0
            ? interpreter.getSourceLocation(level) + LuaValues.toLuaString(error)
            : error);
  }

  private Object handleXpcall(LuaArguments args) {
    Object handler = args.requireValue(2);
    return interpreter.callFunctionProtected(
        args.get(1),
        NO_VALUES,
        error ->
            LuaValues.getValueOrNil(
                interpreter.callFunctionProtected(
                    handler, packValues(error), nestedError -> "error in error handling"),
                1));
  }

  /** Redis's {@code pcall} returns the message of an error table, for backward compatibility. */
  private static Object unwrapErrorTable(Object error) {
    return error instanceof LuaTable table && LuaValues.isStringOrNumber(table.get("err"))
        ? table.get("err")
        : error;
  }

  private String readSource(LuaFunction reader) {
    StringBuilder source = new StringBuilder();
    while (interpreter.callForFirstResult(reader) instanceof String fragment
        && !fragment.isEmpty()) {
      ByteStrings.checkAllocationSize(source.append(fragment).length());
    }
    return source.toString();
  }

  private Object loadChunk(String source, String name) {
    try {
      return interpreter.compileChunk(source, name, globals);
    } catch (LuaException e) {
      return packValues(NIL, interpreter.toErrorValue(e));
    }
  }

  /** Returns the first argument, or the function at that stack level; nil for level 0. */
  private Object resolveFunction(LuaArguments args) {
    if (args.get(1) instanceof LuaFunction) {
      return args.get(1);
    }
    int level = args.getInt(1, 1);
    args.requireCondition(level >= 0, 1, "level must be non-negative");
    LuaClosure runningFunction = interpreter.getFunctionAtLevel(level);
    args.requireCondition(level == 0 || runningFunction != null, 1, "invalid level");
    return Objects.requireNonNullElse(runningFunction, NIL);
  }

  private Object handleSetfenv(LuaArguments args) {
    LuaTable environment = args.getTable(2);
    if (!(resolveFunction(args) instanceof LuaClosure closure)) {
      throw LuaException.withLocation("'setfenv' cannot change environment of given object");
    }
    closure.environment = environment;
    return closure;
  }
}
