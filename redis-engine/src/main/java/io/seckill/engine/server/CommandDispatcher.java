package io.seckill.engine.server;

import static java.util.Objects.requireNonNull;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.RedisCommand;
import io.seckill.engine.command.RedisCommand.Flag;
import io.seckill.engine.keyspace.Keyspace;
import io.seckill.engine.logging.EngineLog;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.RedisCommandException;
import io.seckill.engine.protocol.ReplyBuffer;
import org.jspecify.annotations.Nullable;

/** The command pipeline: rejects, queues or executes each command, then logs and counts it. */
final class CommandDispatcher {
  private static final long CLOCK_REFRESH_NANOS = 250_000;

  private final EngineServer server;
  private final Keyspace keyspace;

  /** The client whose reply is being written. */
  @Nullable ClientSession currentClient;

  private long lastCommandEndNanos;
  private long clockRefreshedNanos;
  private boolean memoryFull;

  CommandDispatcher(EngineServer server, Keyspace keyspace) {
    this.server = server;
    this.keyspace = keyspace;
  }

  void refreshClock() {
    if (currentClient == null) {
      keyspace.nowMillis = System.currentTimeMillis();
      lastCommandEndNanos = System.nanoTime();
      clockRefreshedNanos = lastCommandEndNanos;
    }
  }

  void dispatchCommand(ClientSession client, byte[][] args) {
    int mark = client.out.getMark();
    if (lastCommandEndNanos - clockRefreshedNanos > CLOCK_REFRESH_NANOS) {
      refreshClock();
    }
    RedisCommand command = server.commandTable.findCommand(args);
    client.lastCommand = command;
    RedisCommandException rejection =
        command == null ? handleUnknownCommand(client, args) : findRejection(client, command, args);
    if (rejection != null) {
      rejectCommand(client, command, rejection);
    } else if (server.clientPause.deferCommandIfPaused(client, requireNonNull(command), args)) {
      return;
    } else if (client.transaction != null && !command.hasFlag(Flag.UNQUEUED)) {
      client.transaction.addCommand(command, args);
      client.out.writeSimpleString("QUEUED");
    } else {
      executeTopLevelCommand(new CommandCall(server.context, client, command, args));
    }
    if (client.repliesOff || client.repliesToSkip > 0) {
      client.out.resetToMark(mark);
      client.repliesToSkip = Math.max(0, client.repliesToSkip - 1);
    }
    if (client.deferredMessages.getSize() > 0 || client.deferredMessages.hasOverflowed()) {
      deliverDeferredMessages(client);
    }
    completeCommand();
  }

  void deliverDeferredMessages(ClientSession client) {
    client.out.appendBuffer(client.deferredMessages);
    client.deferredMessages.clear();
  }

  /** Retries the blocked clients whose keys changed, and marks a commit boundary in the log. */
  void completeCommand() {
    if (currentClient == null && !server.isScriptAborted()) {
      server.blockedClients.serveReadyKeys();
      server.storage.markCommitBoundary();
    }
  }

  private RedisCommandException handleUnknownCommand(ClientSession client, byte[][] args) {
    // Cross-protocol scripting: a browser can send an HTTP request with commands in its body.
    if (ByteStrings.equalsKeyword(args[0], "post") || ByteStrings.equalsKeyword(args[0], "host:")) {
      requireNonNull(client.connection).close();
    }
    return server.commandTable.createUnknownCommandError(args);
  }

  private @Nullable RedisCommandException findRejection(
      ClientSession client, RedisCommand command, byte[][] args) {
    if (!command.acceptsArgCount(args.length)) {
      return RedisCommandException.createArityError(command.name);
    }
    if (!server.isAuthenticated(client) && !command.hasFlag(Flag.NO_AUTH)) {
      return new RedisCommandException("NOAUTH Authentication required.");
    }
    QueuedTransaction transaction = client.transaction;
    if (transaction != null && command.hasFlag(Flag.NO_MULTI)) {
      return RedisCommandException.of("Command not allowed inside a transaction");
    }
    if (currentClient != null) {
      return command.hasFlag(Flag.ALLOW_BUSY) ? null : server.scripts.createBusyError();
    }
    if (!client.out.isResp3() && client.isSubscriber() && !command.hasFlag(Flag.WHILE_SUBSCRIBED)) {
      return RedisCommandException.of(
          "Can't execute '"
              + command.name
              + "': only (P|S)SUBSCRIBE / (P|S)UNSUBSCRIBE / PING / QUIT / RESET are allowed in this context");
    }
    if (!server.clientPause.isActive()) {
      server.memoryLimiter.evictKeysIfFull();
    }
    memoryFull = server.memoryLimiter.isFull();
    boolean isExec = transaction != null && command.name.equals("exec");
    if (memoryFull
        && (isExec
            ? requireNonNull(transaction).hasCommandWithFlag(Flag.DENYOOM)
            : command.hasFlag(Flag.DENYOOM)
                || (transaction != null && !command.hasFlag(Flag.UNQUEUED)))) {
      return RedisCommandException.createOutOfMemoryError();
    }
    return server.storage.findRejection(
        isExec
            ? requireNonNull(transaction).hasCommandWithFlag(Flag.WRITE)
            : command.hasFlag(Flag.WRITE),
        command);
  }

  /** Whether memory was full when the current command, transaction or script started. */
  boolean wasMemoryFull() {
    return memoryFull;
  }

  private void rejectCommand(
      ClientSession client, @Nullable RedisCommand command, RedisCommandException rejection) {
    String reply = rejection.getReply();
    if (command != null) {
      command.rejectedCount++;
    }
    if (command != null && command.name.equals("exec")) {
      server.transactions.discardTransaction(client);
      reply = "EXECABORT Transaction discarded because of: " + reply.replaceFirst("^ERR ", "");
    } else if (client.transaction != null) {
      client.transaction.failed = true;
    }
    writeError(client.out, reply);
  }

  /** Executes a command that is not nested in a transaction or script, and records its duration. */
  void executeTopLevelCommand(CommandCall call) {
    ClientSession previousClient = currentClient;
    ClientSession client = ClientSession.from(call);
    currentClient = client;
    keyspace.updateAccessTime = !client.noTouch;
    try {
      executeCommand(call);
    } finally {
      currentClient = previousClient;
    }
    recordDuration(call);
  }

  /** Attributes the time since the previous command ended to {@code call}. */
  void recordDuration(CommandCall call) {
    long endNanos = System.nanoTime();
    long durationNanos = endNanos - lastCommandEndNanos;
    lastCommandEndNanos = endNanos;
    call.command.totalNanos += durationNanos;
    if (server.config.slowLogThresholdMicros >= 0
        && durationNanos / 1000 >= server.config.slowLogThresholdMicros) {
      server.slowLog.addEntry(call, durationNanos / 1000);
    }
  }

  /** Executes a top-level or nested command. A failure becomes its error reply. */
  void executeCommand(CommandCall call) {
    RedisCommand command = call.command;
    int mark = call.out.getMark();
    long initialChangeCount = keyspace.changeCount;
    boolean isRetry = ClientSession.from(call).blockedCall != null;
    if (!isRetry) {
      command.callCount++;
      server.stats.commandCount++;
      server.monitors.publishBeforeExecution(call);
    }
    keyspace.countHitsAndMisses = command.hasFlag(Flag.READONLY);
    try {
      if (command.hasFlag(Flag.WRITE)) {
        server.storage.reserveLogCapacity(call.args);
        command.handler.execute(call);
        if (keyspace.changeCount != initialChangeCount) {
          server.storage.appendCommand(call.db.getId(), call.getLoggedArgs());
        }
      } else {
        command.handler.execute(call);
      }
      // An error would misreport an applied write, so the overflow remains and closes the client.
      if (call.out.hasOverflowed() && keyspace.changeCount == initialChangeCount) {
        throw ReplyBuffer.createOverflowError();
      }
      if (currentClient != null && currentClient.tracking != null) {
        server.tracking.trackReadKeys(call, currentClient, currentClient.tracking);
      }
    } catch (RuntimeException | OutOfMemoryError | StackOverflowError failure) {
      call.out.resetToMark(mark);
      command.failedCount++;
      writeError(call.out, toErrorReply(command, failure));
      if (command.hasFlag(Flag.WRITE)
          && (keyspace.changeCount != initialChangeCount
              || !(failure instanceof RedisCommandException))) {
        server.storage.markDiverged();
      }
    }
    keyspace.countHitsAndMisses = false;
  }

  private static String toErrorReply(RedisCommand command, Throwable failure) {
    if (failure instanceof RedisCommandException error) {
      return error.getReply();
    }
    if (failure instanceof OutOfMemoryError) {
      return "OOM the heap has no room for this command";
    }
    EngineLog.logError("Unexpected exception in command " + command.name, failure);
    return "ERR internal error in '" + command.name + "': see the engine's output";
  }

  void writeError(ReplyBuffer out, String reply) {
    server.stats.countError(reply, 1);
    out.writeError(reply);
  }
}
