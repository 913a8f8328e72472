package io.seckill.engine.lua;

import static io.seckill.engine.lua.LuaValues.NIL;
import static io.seckill.engine.lua.LuaValues.boxNumber;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A Lua function, with the variables that it has captured. */
public final class LuaClosure implements LuaFunction {
  private static final int MAX_DEPTH = 20_000;

  /** The table that holds the function's globals. */
  public LuaTable environment;

  final LuaInterpreter interpreter;
  final FunctionPrototype prototype;
  final CallFrame.Cell[] upvalues;

  LuaClosure(LuaInterpreter interpreter, FunctionPrototype prototype, LuaTable environment) {
    this.interpreter = interpreter;
    this.prototype = prototype;
    this.environment = environment;
    this.upvalues = new CallFrame.Cell[prototype.captures.size()];
  }

  static LuaClosure createInFrame(CallFrame frame, FunctionPrototype prototype) {
    LuaClosure closure = new LuaClosure(frame.interpreter, prototype, frame.function.environment);
    Arrays.setAll(closure.upvalues, position -> prototype.captures.get(position).getCell(frame));
    return closure;
  }

  /**
   * After an error the interpreter keeps the frame, so the handler can report the source location.
   */
  @Override
  public Object call(Object... args) {
    CallFrame caller = interpreter.frame;
    CallFrame frame = executeBody(caller, args);
    while (frame.tailCall != null) {
      frame = frame.tailCall.executeBody(caller, (Object[]) frame.result);
    }
    interpreter.frame = caller;
    return frame.result;
  }

  private CallFrame executeBody(@Nullable CallFrame caller, Object[] args) {
    CallFrame frame = new CallFrame(this, caller);
    if (frame.depth > MAX_DEPTH) {
      throw LuaException.withLocation("stack overflow");
    }
    StatementFactory.bindLocals(frame, prototype.parameters, args);
    if (prototype.variadic) {
      bindVarargs(frame, args);
    }
    interpreter.countStep();
    interpreter.frame = frame;
    prototype.body.execute(frame);
    return frame;
  }

  private void bindVarargs(CallFrame frame, Object[] args) {
    frame.varargs =
        Arrays.copyOfRange(args, Math.min(args.length, prototype.parameters.length), args.length);
    FunctionPrototype.Local arg = prototype.arg;
    if (arg != null && arg.used) {
      LuaTable table = new LuaTable(frame.varargs.clone());
      table.put("n", boxNumber(frame.varargs.length));
      arg.bindValue(frame, prototype.readsVarargs ? NIL : table);
    }
  }
}
