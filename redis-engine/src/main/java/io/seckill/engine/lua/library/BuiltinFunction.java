package io.seckill.engine.lua.library;

import io.seckill.engine.lua.LuaFunction;
import io.seckill.engine.lua.LuaTable;
import java.util.function.Function;

/** A Lua function implemented in Java. Its name appears in argument errors. */
public final class BuiltinFunction implements LuaFunction {
  private final String name;
  private final Function<LuaArguments, Object> body;

  BuiltinFunction(String name, Function<LuaArguments, Object> body) {
    this.name = name;
    this.body = body;
  }

  public static void defineFunction(
      LuaTable table, String name, Function<LuaArguments, Object> body) {
    table.put(name, new BuiltinFunction(name, body));
  }

  @Override
  public Object call(Object... args) {
    return body.apply(new LuaArguments(name, args));
  }
}
