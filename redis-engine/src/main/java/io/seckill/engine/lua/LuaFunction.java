package io.seckill.engine.lua;

/** A function implemented in Lua or Java. See {@link LuaValues} for the result representation. */
public interface LuaFunction {
  /** The caller does not modify {@code args} afterwards, so the callee may retain or return it. */
  Object call(Object... args);
}
