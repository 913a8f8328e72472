package io.seckill.engine.lua;

import static io.seckill.engine.lua.LuaValues.NIL;
import static io.seckill.engine.lua.LuaValues.packValues;

import io.seckill.engine.protocol.RedisCommandException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The state of a running script: its call stack and the step count to the next checkpoint. */
public final class LuaInterpreter {
  private static final int STEPS_PER_CHECKPOINT = 2000;

  /** Shared by all strings. */
  public final LuaTable stringMetatable = new LuaTable();

  final Set<LuaCoroutine> unfinishedCoroutines = new HashSet<>();
  @Nullable CallFrame frame;
  @Nullable LuaCoroutine coroutine;

  private final Runnable checkpoint;
  private int stepsUntilCheckpoint = STEPS_PER_CHECKPOINT;

  /**
   * {@code checkpoint} runs every few thousand calls or loop iterations, and may throw {@link
   * ScriptAbortedError}.
   */
  public LuaInterpreter(Runnable checkpoint) {
    this.checkpoint = checkpoint;
  }

  /**
   * Compiles {@code source} into a function.
   *
   * @throws LuaException on a syntax error
   */
  public LuaClosure compileChunk(String source, String chunkName, LuaTable globals) {
    return new LuaClosure(this, LuaParser.parseChunk(source, chunkName), globals);
  }

  public void countStep() {
    if (--stepsUntilCheckpoint <= 0) {
      stepsUntilCheckpoint = STEPS_PER_CHECKPOINT;
      runOnHostThread(
          () -> {
            checkpoint.run();
            return NIL;
          });
    }
  }

  /** Counts work on {@code bytes} bytes towards the next checkpoint. */
  void countProcessedBytes(int bytes) {
    stepsUntilCheckpoint = Math.max(0, stepsUntilCheckpoint - (bytes >> 8));
  }

  /** Runs {@code task} on the thread that started the script, even from inside a coroutine. */
  public Object runOnHostThread(Supplier<Object> task) {
    return coroutine == null ? task.get() : coroutine.runOnResumer(task);
  }

  public @Nullable LuaCoroutine getRunningCoroutine() {
    return coroutine;
  }

  public @Nullable LuaTable getMetatable(Object value) {
    return value instanceof LuaTable table
        ? table.metatable
        : value instanceof String ? stringMetatable : null;
  }

  public Object getMetamethod(Object value, String event) {
    LuaTable metatable = getMetatable(value);
    return metatable == null ? NIL : metatable.get(event);
  }

  Object callValue(Object callee, String description, Object[] args) {
    if (callee instanceof LuaFunction function) {
      return function.call(args);
    }
    if (getMetamethod(callee, "__call") instanceof LuaFunction function) {
      return function.call(LuaValues.prependValue(callee, args));
    }
    throw createTypeError("call", callee, description);
  }

  public Object callForFirstResult(Object callee, Object... args) {
    return LuaValues.getFirstValue(callValue(callee, "", args));
  }

  static LuaException createTypeError(String action, Object value, String description) {
    String type = "a " + LuaValues.getTypeName(value) + " value";
    return LuaException.withLocation(
        "attempt to "
            + action
            + " "
            + (description.isEmpty() ? type : description + " (" + type + ")"));
  }

  /**
   * {@code pcall}: returns true and the results, or false and the result of {@code handler} for the
   * error.
   */
  public Object[] callFunctionProtected(
      Object callee, Object[] args, UnaryOperator<Object> handler) {
    CallFrame caller = frame;
    // A separate stack level without a line number, as a C function has.
    frame = caller == null ? null : new CallFrame(caller.function, caller);
    try {
      Object[] results =
          LuaValues.prependValue(true, LuaValues.toValueArray(callValue(callee, "", args)));
      frame = caller;
      return results;
    } catch (LuaException | RedisCommandException | StackOverflowError failure) {
      Object error = toErrorValue(failure);
      frame = caller;
      return packValues(false, handler.apply(error));
    }
  }

  /** Converts {@code failure} to a Lua error value. Must be called before the stack is unwound. */
  public Object toErrorValue(Throwable failure) {
    return switch (failure) {
      case LuaException luaError ->
          luaError.needsLocation ? getSourceLocation(1) + luaError.value : luaError.value;
      case StackOverflowError overflow -> getSourceLocation(1) + "stack overflow";
      default -> "not enough memory";
    };
  }

  private @Nullable CallFrame findFrame(int level) {
    CallFrame targetFrame = level < 1 ? null : frame;
    for (int i = 1; i < level && targetFrame != null; i++) {
      targetFrame = targetFrame.caller;
    }
    return targetFrame;
  }

  /** Level 1 is the running function, and 2 its caller. */
  public @Nullable LuaClosure getFunctionAtLevel(int level) {
    CallFrame targetFrame = findFrame(level);
    return targetFrame == null ? null : targetFrame.function;
  }

  /** Returns an error message prefix such as "user_script:3: ", or an empty string. */
  public String getSourceLocation(int level) {
    CallFrame targetFrame = findFrame(level);
    return targetFrame == null || targetFrame.line == 0
        ? ""
        : LuaLexer.formatLocation(targetFrame.function.prototype.source, targetFrame.line);
  }

  /** Returns the position of the failure, such as {@code @user_script:3}. */
  public String getErrorPosition() {
    CallFrame targetFrame = frame;
    while (targetFrame != null && targetFrame.line == 0) {
      targetFrame = targetFrame.caller;
    }
    return targetFrame == null
        ? "?"
        : targetFrame.function.prototype.source + ":" + targetFrame.line;
  }

  /** Must be called after each script. */
  public void resetState() {
    if (!unfinishedCoroutines.isEmpty()) {
      List.copyOf(unfinishedCoroutines).forEach(LuaCoroutine::abort);
    }
    frame = null;
  }
}
