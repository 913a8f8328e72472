package io.seckill.engine.lua;

import static io.seckill.engine.lua.LuaValues.NO_VALUES;
import static io.seckill.engine.lua.LuaValues.packValues;

import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/**
 * A coroutine on a virtual thread that alternates with its resumer: only one of them runs at a
 * time. It does not outlive the script that started it.
 */
public final class LuaCoroutine {
  private static final int MAX_UNFINISHED_COROUTINES = 10_000;
  private static final int MAX_NESTING = 200;

  /** The data passed with each transfer of control. */
  private sealed interface Message {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Results(Object[] values) implements Message {}

  private record Request(Supplier<Object> task) implements Message {}

  private record Failure(Throwable cause) implements Message {}

  private final LuaInterpreter interpreter;
  private final LuaClosure body;
  private final Semaphore coroutinePermit = new Semaphore(0);
  private final Semaphore resumerPermit = new Semaphore(0);
  private Message message = new Results(NO_VALUES);
  private String status = "suspended";
  private int nestingDepth;

  public LuaCoroutine(LuaInterpreter interpreter, LuaClosure body) {
    this.interpreter = interpreter;
    this.body = body;
  }

  public String getStatus() {
    return status.equals("running") && !equals(interpreter.coroutine) ? "normal" : status;
  }

  /** Returns true and the yielded or returned values, or false and the error. */
  public Object[] resume(Object[] args) {
    LuaCoroutine resumer = interpreter.coroutine;
    CallFrame caller = interpreter.frame;
    if (!status.equals("suspended")) {
      return packValues(false, "cannot resume " + getStatus() + " coroutine");
    }
    nestingDepth = resumer == null ? 1 : resumer.nestingDepth + 1;
    if (nestingDepth > MAX_NESTING
        || interpreter.unfinishedCoroutines.size() > MAX_UNFINISHED_COROUTINES) {
      throw LuaException.withLocation("too many coroutines");
    }
    if (interpreter.unfinishedCoroutines.add(this)) {
      Thread.ofVirtual().start(this::runBody);
    }
    status = "running";
    Message response = new Results(args);
    while (true) {
      interpreter.coroutine = this;
      Message incomingMessage = exchangeMessage(response, coroutinePermit, resumerPermit);
      interpreter.coroutine = resumer;
      if (!(incomingMessage instanceof Request(Supplier<Object> task))) {
        Object[] results = getValuesOrThrow(incomingMessage);
        interpreter.frame = caller;
        return results;
      }
      response = runCapturingFailure(() -> packValues(interpreter.runOnHostThread(task)));
    }
  }

  /** Called by the coroutine itself. */
  public Object[] suspend(Object[] values) {
    CallFrame suspendedFrame = interpreter.frame;
    status = "suspended";
    Object[] args =
        getValuesOrThrow(
            exchangeMessage(
                new Results(LuaValues.prependValue(true, values)), resumerPermit, coroutinePermit));
    interpreter.frame = suspendedFrame;
    return args;
  }

  Object runOnResumer(Supplier<Object> task) {
    return getValuesOrThrow(exchangeMessage(new Request(task), resumerPermit, coroutinePermit))[0];
  }

  void abort() {
    exchangeMessage(new Failure(new ScriptAbortedError("")), coroutinePermit, resumerPermit);
  }

  private void runBody() {
    coroutinePermit.acquireUninterruptibly();
    interpreter.frame = null;
    message =
        runCapturingFailure(
            () ->
                interpreter.callFunctionProtected(body, getValuesOrThrow(message), error -> error));
    status = "dead";
    interpreter.unfinishedCoroutines.remove(this);
    resumerPermit.release();
  }

  private Message exchangeMessage(
      Message outgoingMessage, Semaphore peerPermit, Semaphore ownPermit) {
    message = outgoingMessage;
    peerPermit.release();
    ownPermit.acquireUninterruptibly();
    return message;
  }

  private static Message runCapturingFailure(Supplier<Object[]> task) {
    try {
      return new Results(task.get());
    } catch (RuntimeException | Error cause) {
      return new Failure(cause);
    }
  }

  private static Object[] getValuesOrThrow(Message message) {
    return switch (message) {
      case Failure(Error cause) -> throw cause;
      case Failure(Throwable cause) -> throw (RuntimeException) cause;
      default -> ((Results) message).values;
    };
  }
}
