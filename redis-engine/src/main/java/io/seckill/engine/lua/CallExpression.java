package io.seckill.engine.lua;

import org.jspecify.annotations.Nullable;

/** A function call. If {@code method} is not null, {@code target} is the receiver. */
record CallExpression(
    LuaExpression target, @Nullable String method, ExpressionList arguments, int line)
    implements LuaExpression.MultiValued {
  @Override
  public Object evaluateAll(CallFrame frame) {
    return invoke(frame, false);
  }

  /**
   * A tail call of a Lua function is stored in {@code frame} and executed after that frame returns.
   */
  Object invoke(CallFrame frame, boolean isTailCall) {
    Object callee = target.evaluate(frame);
    Object function =
        method == null
            ? callee
            : LuaOperators.getIndexedValue(frame.recordLine(line), callee, method, target);
    Object[] args =
        method == null
            ? arguments.evaluate(frame)
            : LuaValues.prependValue(callee, arguments.evaluate(frame));
    frame.line = line;
    if (isTailCall && function instanceof LuaClosure closure) {
      frame.tailCall = closure;
      return args;
    }
    return function instanceof LuaFunction callable
        ? callable.call(args)
        : frame.interpreter.callValue(
            function, method == null ? target.getDescription() : "method '" + method + "'", args);
  }
}
