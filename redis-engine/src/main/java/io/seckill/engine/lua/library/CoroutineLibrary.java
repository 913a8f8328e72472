package io.seckill.engine.lua.library;

import static io.seckill.engine.lua.LuaValues.NIL;
import static io.seckill.engine.lua.library.BuiltinFunction.defineFunction;

import io.seckill.engine.lua.LuaClosure;
import io.seckill.engine.lua.LuaCoroutine;
import io.seckill.engine.lua.LuaException;
import io.seckill.engine.lua.LuaFunction;
import io.seckill.engine.lua.LuaInterpreter;
import io.seckill.engine.lua.LuaTable;
import io.seckill.engine.lua.LuaValues;
import java.util.Arrays;
import java.util.Objects;

/** The {@code coroutine} table. */
final class CoroutineLibrary {
  private CoroutineLibrary() {}

  static LuaTable createTable(LuaInterpreter interpreter) {
    LuaTable table = new LuaTable();
    defineFunction(table, "create", args -> createCoroutine(interpreter, args));
    defineFunction(table, "resume", args -> getCoroutine(args).resume(args.getValuesFrom(2)));
    defineFunction(table, "status", args -> getCoroutine(args).getStatus());
    defineFunction(
        table,
        "running",
        args -> Objects.requireNonNullElse(interpreter.getRunningCoroutine(), NIL));
    defineFunction(table, "yield", args -> handleYield(interpreter, args));
    defineFunction(
        table, "wrap", args -> wrapCoroutine(interpreter, createCoroutine(interpreter, args)));
    return table.makeReadOnly();
  }

  private static LuaCoroutine createCoroutine(LuaInterpreter interpreter, LuaArguments args) {
    args.requireCondition(args.get(1) instanceof LuaClosure, 1, "Lua function expected");
    return new LuaCoroutine(interpreter, (LuaClosure) args.get(1));
  }

  private static LuaCoroutine getCoroutine(LuaArguments args) {
    args.requireCondition(args.get(1) instanceof LuaCoroutine, 1, "coroutine expected");
    return (LuaCoroutine) args.get(1);
  }

  private static Object handleYield(LuaInterpreter interpreter, LuaArguments args) {
    LuaCoroutine runningCoroutine = interpreter.getRunningCoroutine();
    if (runningCoroutine == null) {
      throw LuaException.of("attempt to yield across metamethod/C-call boundary");
    }
    return runningCoroutine.suspend(args.getValuesFrom(1));
  }

  private static LuaFunction wrapCoroutine(LuaInterpreter interpreter, LuaCoroutine coroutine) {
    return args -> {
      Object[] results = coroutine.resume(args);
      if (!LuaValues.isTrue(results[0])) {
        throw BaseLibrary.createErrorAtLevel(interpreter, results[1], 1);
      }
      return Arrays.copyOfRange(results, 1, results.length);
    };
  }
}
