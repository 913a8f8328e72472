package io.seckill.engine.lua;

import static io.seckill.engine.lua.LuaValues.NO_VALUES;

import org.jspecify.annotations.Nullable;

/** The stack frame of one Lua function call. */
final class CallFrame {
  /** A local variable that a closure has captured. */
  static final class Cell {
    Object value;

    Cell(Object value) {
      this.value = value;
    }
  }

  final LuaClosure function;
  final LuaInterpreter interpreter;
  final @Nullable CallFrame caller;
  final int depth;

  /** Each slot holds a value or, for a captured variable, its {@link Cell}. */
  final Object[] locals;

  Object[] varargs = NO_VALUES;

  /**
   * Set before each operation that may fail; 0 in the frame of a Java function such as {@code
   * pcall}.
   */
  int line;

  /** The return values, or the arguments of {@link #tailCall}. */
  Object result = NO_VALUES;

  @Nullable LuaClosure tailCall;

  CallFrame(LuaClosure function, @Nullable CallFrame caller) {
    this.function = function;
    this.interpreter = function.interpreter;
    this.caller = caller;
    this.depth = caller == null ? 1 : caller.depth + 1;
    this.locals = new Object[function.prototype.slotCount];
  }

  /** Records {@code sourceLine} for error messages and returns the interpreter. */
  LuaInterpreter recordLine(int sourceLine) {
    line = sourceLine;
    return interpreter;
  }
}
