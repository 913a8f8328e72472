package io.seckill.engine.lua;

/** A syntax tree node that evaluates to a value. */
interface LuaExpression {
  Object evaluate(CallFrame frame);

  /** Returns its name in error messages, such as {@code local 'a'}; empty if it has none. */
  default String getDescription() {
    return "";
  }

  /** A call or "...", which expands to all of its values at the end of a list. */
  interface MultiValued extends LuaExpression {
    Object evaluateAll(CallFrame frame);

    @Override
    default Object evaluate(CallFrame frame) {
      return LuaValues.getFirstValue(evaluateAll(frame));
    }
  }

  record Constant(Object value) implements LuaExpression {
    @Override
    public Object evaluate(CallFrame frame) {
      return value;
    }
  }

  /** Evaluates to exactly one value, and is not assignable. */
  record Parenthesized(LuaExpression inner) implements LuaExpression {
    @Override
    public Object evaluate(CallFrame frame) {
      return inner.evaluate(frame);
    }

    @Override
    public String getDescription() {
      return inner.getDescription();
    }
  }
}
