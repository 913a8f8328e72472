package io.seckill.engine.server;

import io.netty.channel.EventLoop;
import io.seckill.engine.command.RedisCommand;
import io.seckill.engine.command.RedisCommand.Flag;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** {@code CLIENT PAUSE}: defers all commands, or only those that may write. */
final class ClientPause {
  private final EngineServer server;
  private final EventLoop eventLoop;
  private final List<ClientSession> pausedClients = new ArrayList<>();
  private long untilMillis;
  private boolean pausesAllCommands;

  ClientPause(EngineServer server, EventLoop eventLoop) {
    this.server = server;
    this.eventLoop = eventLoop;
  }

  boolean isActive() {
    return untilMillis != 0;
  }

  void startPause(long durationMillis, boolean allCommands) {
    long endMillis = Math.max(untilMillis, server.keyspace.nowMillis + durationMillis);
    pausesAllCommands |= allCommands;
    untilMillis = endMillis;
    Runnable expiryTask =
        () -> {
          if (untilMillis == endMillis) {
            endPause();
          }
        };
    var unused =
        eventLoop.schedule(
            expiryTask, endMillis - server.keyspace.nowMillis, TimeUnit.MILLISECONDS);
  }

  void endPause() {
    untilMillis = 0;
    pausesAllCommands = false;
    pausedClients.forEach(server.commitCycle::resumeClient);
    pausedClients.clear();
  }

  private boolean mayWrite(RedisCommand command, byte[][] args) {
    return command.hasFlag(Flag.WRITE)
        || (command.hasFlag(Flag.MAY_WRITE) && !server.scripts.isDeclaredReadOnly(command, args));
  }

  boolean deferCommandIfPaused(ClientSession client, RedisCommand command, byte[][] args) {
    if (untilMillis == 0) {
      return false;
    }
    QueuedTransaction transaction = command.name.equals("exec") ? client.transaction : null;
    if (pausesAllCommands
        || mayWrite(command, args)
        || (transaction != null
            && IntStream.range(0, transaction.commands.size())
                .anyMatch(
                    index ->
                        mayWrite(
                            transaction.commands.get(index), transaction.arguments.get(index))))) {
      client.pausedCommand = args;
      pausedClients.add(client);
    }
    return client.pausedCommand != null;
  }
}
