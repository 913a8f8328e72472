package io.seckill.engine.lua;

/** A syntax tree node that is executed for its effect. */
interface LuaStatement {
  /** How execution continues after a statement. */
  enum ControlFlow {
    NEXT,
    BREAK,
    RETURN
  }

  ControlFlow execute(CallFrame frame);
}
