package io.seckill.engine.script;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandHost;
import io.seckill.engine.command.RedisCommand;
import io.seckill.engine.protocol.RedisCommandException;
import io.seckill.engine.protocol.ReplyBuffer;
import org.jspecify.annotations.Nullable;

/** The server facilities that a running script needs. */
public interface ScriptHost extends CommandHost {
  /** Executes, logs and counts {@code call}. A failure becomes its error reply. */
  void executeCommand(CommandCall call);

  /** Writes {@code error} to {@code out} and counts it in {@code INFO errorstats}. */
  void writeError(ReplyBuffer out, String error);

  void decrementErrorCount(String error);

  /** Whether used memory exceeded the limit when the current top-level command started. */
  boolean wasMemoryFull();

  /** Returns the error that rejects writes during a disk failure, or null. */
  @Nullable RedisCommandException findWriteRejection(RedisCommand command);

  /** Serves the other clients, mostly with {@code BUSY}, during a long-running script. */
  void serveClientsWhileBusy();

  boolean isStopping();

  /** Records that shutdown interrupted a script, whose partial writes must not be persisted. */
  void markScriptAborted();
}
