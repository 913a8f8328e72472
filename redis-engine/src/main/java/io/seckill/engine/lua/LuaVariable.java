package io.seckill.engine.lua;

/** An expression that can be assigned to. */
interface LuaVariable extends LuaExpression {
  void assignValue(CallFrame frame, LuaExpression value);

  /** Returns this variable with its table and key already evaluated, for a multiple assignment. */
  default LuaVariable resolveTarget(CallFrame frame) {
    return this;
  }

  /** A variable that a closure can capture. */
  interface Lexical extends LuaVariable {
    CallFrame.Cell getCell(CallFrame frame);
  }

  record LocalVariable(FunctionPrototype.Local local) implements Lexical {
    @Override
    public CallFrame.Cell getCell(CallFrame frame) {
      return (CallFrame.Cell) frame.locals[local.slot];
    }

    @Override
    public Object evaluate(CallFrame frame) {
      return local.captured ? getCell(frame).value : frame.locals[local.slot];
    }

    @Override
    public void assignValue(CallFrame frame, LuaExpression value) {
      if (local.captured) {
        getCell(frame).value = value.evaluate(frame);
      } else {
        frame.locals[local.slot] = value.evaluate(frame);
      }
    }

    @Override
    public String getDescription() {
      return "local '" + local.name + "'";
    }
  }

  record Upvalue(String name, int index) implements Lexical {
    @Override
    public CallFrame.Cell getCell(CallFrame frame) {
      return frame.function.upvalues[index];
    }

    @Override
    public Object evaluate(CallFrame frame) {
      return getCell(frame).value;
    }

    @Override
    public void assignValue(CallFrame frame, LuaExpression value) {
      getCell(frame).value = value.evaluate(frame);
    }

    @Override
    public String getDescription() {
      return "upvalue '" + name + "'";
    }
  }

  record Global(String name, int line) implements LuaVariable {
    @Override
    public Object evaluate(CallFrame frame) {
      return LuaOperators.getIndexedValue(
          frame.recordLine(line), frame.function.environment, name, this);
    }

    @Override
    public void assignValue(CallFrame frame, LuaExpression value) {
      Object content = value.evaluate(frame);
      LuaOperators.setIndexedValue(
          frame.recordLine(line), frame.function.environment, name, content, this);
    }

    @Override
    public String getDescription() {
      return "global '" + name + "'";
    }
  }

  record Field(LuaExpression table, LuaExpression key, int line) implements LuaVariable {
    @Override
    public Object evaluate(CallFrame frame) {
      Object target = table.evaluate(frame);
      Object name = key.evaluate(frame);
      return LuaOperators.getIndexedValue(frame.recordLine(line), target, name, table);
    }

    @Override
    public void assignValue(CallFrame frame, LuaExpression value) {
      Object target = table.evaluate(frame);
      Object name = key.evaluate(frame);
      Object content = value.evaluate(frame);
      LuaOperators.setIndexedValue(frame.recordLine(line), target, name, content, table);
    }

    @Override
    public LuaVariable resolveTarget(CallFrame frame) {
      return new Field(
          new Constant(table.evaluate(frame)), new Constant(key.evaluate(frame)), line);
    }

    @Override
    public String getDescription() {
      return "field '" + (key instanceof Constant(String name) ? name : "?") + "'";
    }
  }
}
