package io.seckill.engine.server;

import static java.util.Objects.requireNonNull;

import io.netty.channel.EventLoop;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Predicate;

/**
 * Ends an event loop iteration with one log write and one fsync for all clients, and only then
 * sends their replies and messages. No other code writes to a socket.
 */
final class GroupCommitCycle {
  private final EngineServer server;
  private final EventLoop eventLoop;
  private final Runnable completeCycleTask = this::completeCycle;
  private final Queue<ClientConnection> pendingFlushes = new ArrayDeque<>();
  private final Queue<ClientSession> resumedClients = new ArrayDeque<>();
  private boolean scheduled;

  GroupCommitCycle(EngineServer server, EventLoop eventLoop) {
    this.server = server;
    this.eventLoop = eventLoop;
  }

  void addConnection(ClientConnection connection) {
    pendingFlushes.add(connection);
    scheduleCycle();
  }

  /** Resumes the buffered input of a client that is no longer blocked or paused. */
  void resumeClient(ClientSession client) {
    resumedClients.add(client);
    client.scheduleFlush();
    scheduleCycle();
  }

  void scheduleCycle() {
    if (!scheduled && !eventLoop.isShuttingDown()) {
      scheduled = true;
      eventLoop.execute(completeCycleTask);
    }
  }

  void completeCycle() {
    try {
      for (ClientSession client; (client = resumedClients.poll()) != null; ) {
        byte[][] pausedCommand = client.pausedCommand;
        client.pausedCommand = null;
        if (pausedCommand != null && !client.closing) {
          server.dispatcher.refreshClock();
          server.dispatcher.dispatchCommand(client, pausedCommand);
        }
        requireNonNull(client.connection).processInput();
      }
      server.dispatcher.completeCommand();
    } finally {
      scheduled = false;
    }
    if (server.isStopping()) {
      return;
    }
    commitLogAndFlushReplies(connection -> true);
    server.storage.pollSnapshotJobs();
  }

  /** Commits the log, then flushes the pending connections that match {@code flushFilter}. */
  void commitLogAndFlushReplies(Predicate<ClientConnection> flushFilter) {
    boolean durable = server.storage.commitLog();
    for (int remainingCount = pendingFlushes.size(); remainingCount > 0; remainingCount--) {
      ClientConnection connection = pendingFlushes.remove();
      try {
        if (!durable) {
          // Any reply would imply an outcome, so the connection is closed without one.
          connection.close();
        } else if (flushFilter.test(connection)) {
          connection.flushReplies();
        } else {
          pendingFlushes.add(connection);
        }
      } catch (OutOfMemoryError e) {
        connection.close();
      }
    }
  }
}
