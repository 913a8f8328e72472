package io.seckill.engine.script;

import static io.seckill.engine.lua.LuaValues.NIL;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandSession;
import io.seckill.engine.command.RedisCommand;
import io.seckill.engine.command.RedisCommand.Flag;
import io.seckill.engine.lua.LuaException;
import io.seckill.engine.lua.LuaTable;
import io.seckill.engine.lua.LuaValues;
import io.seckill.engine.lua.ScriptAbortedError;
import io.seckill.engine.lua.library.LuaSandbox;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.RedisCommandException;
import io.seckill.engine.protocol.RedisNumbers;
import io.seckill.engine.protocol.ReplyBuffer;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs one script or function at a time, and the commands that it calls. */
final class ScriptRunner {
  private static final long BUSY_POLL_NANOS = 5_000_000;

  /** How long shutdown waits for a script if {@code busy-reply-threshold} is disabled. */
  private static final long STOP_GRACE_MILLIS = 5000;

  private final ScriptHost host;
  private final CommandSession session;

  private @Nullable CommandCall runningCall;
  private String name = "";
  private boolean readOnly;
  private boolean mayExceedMemory;

  private boolean hasWritten;
  private boolean killed;
  private long startNanos;

  /** The latest command error. If it also terminates the script, it is counted only once. */
  private Object countedError = NIL;

  private long lastPollNanos;

  ScriptRunner(ScriptHost host) {
    this.host = host;
    this.session = host.createInternalSession();
  }

  /** Returns the index of the first argument after the keys. */
  static int findFirstArgIndex(CommandCall call, String errorMessage) {
    long keyCount = call.parseLong(2, errorMessage);
    call.requireCondition(
        keyCount <= call.getArgCount() - 3, "Number of keys can't be greater than number of args");
    call.requireCondition(keyCount >= 0, "Number of keys can't be negative");
    return 3 + (int) keyCount;
  }

  static LuaTable toLuaArray(CommandCall call, int from, int to) {
    Object[] strings = new Object[to - from];
    for (int i = from; i < to; i++) {
      strings[i - from] = call.getString(i);
    }
    return new LuaTable(strings);
  }

  /**
   * {@code flags} is null for a script without a shebang, whose commands are checked individually.
   */
  void runScript(
      CommandCall call,
      String scriptName,
      @Nullable Set<ScriptFlag> flags,
      LuaSandbox sandbox,
      Supplier<Object> body) {
    prepareRun(call, flags);
    runningCall = call;
    name = scriptName;
    Object result;
    try {
      result = LuaValues.getFirstValue(body.get());
    } catch (ScriptAbortedError abort) {
      throw createScriptError(String.valueOf(abort.getMessage()), sandbox);
    } catch (LuaException | RedisCommandException | StackOverflowError failure) {
      Object error = sandbox.interpreter.toErrorValue(failure);
      if (error == countedError) {
        host.decrementErrorCount(getErrorMessage(error));
      }
      throw createScriptError(getErrorMessage(error), sandbox);
    } finally {
      runningCall = null;
      sandbox.resetState();
    }
    LuaReplyConverter.writeReply(host, call, result, session.out.isResp3(), 0);
  }

  private void prepareRun(CommandCall call, @Nullable Set<ScriptFlag> flags) {
    readOnly = call.command.hasFlag(Flag.READONLY);
    mayExceedMemory = flags != null;
    if (flags != null && !flags.contains(ScriptFlag.NO_WRITES)) {
      call.requireCondition(
          !readOnly, "Can not execute a script with write flag using *_ro command.");
      requireWritableStorage(call.command);
      if (!flags.contains(ScriptFlag.ALLOW_OOM) && host.wasMemoryFull()) {
        throw RedisCommandException.createOutOfMemoryError();
      }
    }
    readOnly |= flags != null && flags.contains(ScriptFlag.NO_WRITES);
    session.db = call.db;
    session.out.setResp3(false);
    hasWritten = false;
    killed = false;
    startNanos = System.nanoTime();
  }

  static String getErrorMessage(Object error) {
    if (error instanceof LuaTable table) {
      return LuaValues.isStringOrNumber(table.get("err"))
          ? LuaValues.toLuaString(table.get("err"))
          : "ERR unknown error";
    }
    return "ERR " + LuaValues.toLuaString(error);
  }

  private RedisCommandException createScriptError(String text, LuaSandbox sandbox) {
    return new RedisCommandException(
        text + " script: " + name + ", on " + sandbox.interpreter.getErrorPosition() + ".");
  }

  /** {@code redis.call} and {@code redis.pcall}. */
  Object callCommand(Object[] luaArgs, boolean raiseErrors) {
    ReplyBuffer out = session.out;
    out.clear();
    try {
      byte[][] args = toCommandArgs(luaArgs);
      host.executeCommand(new CommandCall(host, session, validateCommand(args), args));
    } catch (RedisCommandException rejection) {
      host.writeError(out, rejection.getReply());
    }
    if (out.hasOverflowed()) {
      out.clear();
      host.writeError(out, "OOM the command ran, but its reply is too large for this heap");
    }
    Object result = LuaReplyConverter.toLua(out);
    if (raiseErrors && out.getBytes()[0] == '-') {
      countedError = result;
      throw LuaException.of(result);
    }
    return result;
  }

  private static byte[][] toCommandArgs(Object[] luaArgs) {
    if (luaArgs.length == 0) {
      throw RedisCommandException.of(
          "Please specify at least one argument for this redis lib call");
    }
    byte[][] args = new byte[luaArgs.length][];
    for (int i = 0; i < args.length; i++) {
      if (luaArgs[i] instanceof String text) {
        args[i] = ByteStrings.of(text);
      } else if (luaArgs[i] instanceof Double number) {
        args[i] = ByteStrings.of(RedisNumbers.formatDouble(number + 0.0));
      } else {
        throw RedisCommandException.of(
            "Lua redis lib command arguments must be strings or integers");
      }
    }
    return args;
  }

  private RedisCommand validateCommand(byte[][] args) {
    RedisCommand command = host.getCommandTable().findCommand(args);
    if (command == null) {
      throw RedisCommandException.of("Unknown Redis command called from script");
    }
    if (!command.acceptsArgCount(args.length)) {
      throw RedisCommandException.of("Wrong number of args calling Redis command from script");
    }
    if (command.hasFlag(Flag.NOSCRIPT)) {
      throw RedisCommandException.of("This Redis command is not allowed from script");
    }
    if (readOnly && (command.hasFlag(Flag.WRITE) || command.hasFlag(Flag.MAY_WRITE))) {
      throw RedisCommandException.of("Write commands are not allowed from read-only scripts.");
    }
    // A script is not rejected after its first write, because that would break its atomicity.
    if (command.hasFlag(Flag.WRITE) && !hasWritten) {
      requireWritableStorage(command);
      if (command.hasFlag(Flag.DENYOOM) && !mayExceedMemory && host.wasMemoryFull()) {
        throw RedisCommandException.createOutOfMemoryError();
      }
      hasWritten = true;
    }
    return command;
  }

  private void requireWritableStorage(RedisCommand command) {
    RedisCommandException rejection = host.findWriteRejection(command);
    if (rejection != null) {
      throw rejection;
    }
  }

  void setResp3(boolean resp3) {
    session.out.setResp3(resp3);
  }

  /** Called every few thousand instructions. */
  void runCheckpoint() {
    long nowNanos = System.nanoTime();
    long thresholdMillis = host.getConfig().busyThresholdMillis;
    if (thresholdMillis > 0
        && getElapsedMillis() >= thresholdMillis
        && nowNanos - lastPollNanos > BUSY_POLL_NANOS) {
      host.serveClientsWhileBusy();
      lastPollNanos = System.nanoTime();
    }
    if (host.isStopping()
        && getElapsedMillis() >= (thresholdMillis > 0 ? thresholdMillis : STOP_GRACE_MILLIS)) {
      host.markScriptAborted();
      throw new ScriptAbortedError("ERR The server is shutting down");
    }
    if (killed) {
      throw new ScriptAbortedError("ERR Script killed by user with SCRIPT KILL...");
    }
  }

  long getElapsedMillis() {
    return (System.nanoTime() - startNanos) / 1_000_000;
  }

  @Nullable CommandCall getRunningCall() {
    return runningCall;
  }

  boolean isRunningFunction() {
    return runningCall != null && runningCall.command.name.startsWith("fcall");
  }

  RedisCommandException createBusyError() {
    return new RedisCommandException(
        "BUSY Redis is busy running a script. You can only call "
            + (isRunningFunction() ? "FUNCTION" : "SCRIPT")
            + " KILL or SHUTDOWN NOSAVE.");
  }

  void handleKill(CommandCall call) {
    if (runningCall == null) {
      throw new RedisCommandException("NOTBUSY No scripts in execution right now.");
    }
    if (hasWritten) {
      throw new RedisCommandException(
          "UNKILLABLE Sorry the script already executed write commands against the dataset. You can either wait the script termination or kill the server in a hard way using the SHUTDOWN NOSAVE command.");
    }
    if (isRunningFunction() != call.isArg(0, "function")) {
      throw createBusyError();
    }
    killed = true;
    call.out.writeOk();
  }
}
