package io.seckill.engine.server;

import io.netty.channel.EventLoop;
import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandContext;
import io.seckill.engine.keyspace.KeyspaceDatabase;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The clients in blocking commands. When a key changes, their commands are retried in FIFO order.
 */
final class BlockedClients {

  static final class BlockedCall {
    final CommandCall call;
    final List<DatabaseKey> keys;
    final String type;
    @Nullable Future<?> timer;
    boolean blockedAgain;

    BlockedCall(CommandCall call, List<DatabaseKey> keys, String type) {
      this.call = call;
      this.keys = keys;
      this.type = type;
    }
  }

  private final EngineServer server;
  private final EventLoop eventLoop;
  private final Map<DatabaseKey, LinkedHashSet<BlockedCall>> blockedCallsByKey = new HashMap<>();
  private final LinkedHashSet<DatabaseKey> readyKeys = new LinkedHashSet<>();

  private int anyChangeCallCount;

  BlockedClients(EngineServer server, EventLoop eventLoop) {
    this.server = server;
    this.eventLoop = eventLoop;
  }

  boolean blockClient(CommandCall call, List<byte[]> keys, String type, long timeoutMillis) {
    ClientSession client = ClientSession.from(call);
    if (!client.mayBlock()) {
      return false;
    }
    if (client.blockedCall != null) {
      client.blockedCall.blockedAgain = true;
      return true;
    }
    BlockedCall blockedCall =
        new BlockedCall(
            call,
            keys.stream().map(key -> DatabaseKey.of(call.db.getId(), key)).distinct().toList(),
            type);
    blockedCall.keys.forEach(
        key ->
            blockedCallsByKey
                .computeIfAbsent(key, ignoredKey -> new LinkedHashSet<>())
                .add(blockedCall));
    client.blockedCall = blockedCall;
    anyChangeCallCount += type.equals(CommandContext.ANY_CHANGE) ? 1 : 0;
    if (timeoutMillis > 0) {
      blockedCall.timer =
          eventLoop.schedule(
              () -> unblockClient(client, false), timeoutMillis, TimeUnit.MILLISECONDS);
    }
    return true;
  }

  /**
   * Unblocks {@code client} as if by timeout, or with an error. Returns false if it is not blocked.
   */
  boolean unblockClient(ClientSession client, boolean withError) {
    BlockedCall blockedCall = client.blockedCall;
    if (blockedCall == null) {
      return false;
    }
    if (withError) {
      blockedCall.call.command.failedCount++;
      server.dispatcher.writeError(client.out, "UNBLOCKED client unblocked via CLIENT UNBLOCK");
    } else if (blockedCall.keys.isEmpty()) {
      // WAIT or WAITAOF: re-executed with blocking disabled, it replies with its count.
      client.inExec = true;
      blockedCall.call.command.handler.execute(blockedCall.call);
      client.inExec = false;
    } else {
      client.out.writeNullArray();
    }
    cancelBlockedCall(client);
    server.commitCycle.resumeClient(client);
    return true;
  }

  void cancelBlockedCall(ClientSession client) {
    BlockedCall blockedCall = client.blockedCall;
    if (blockedCall == null) {
      return;
    }
    client.blockedCall = null;
    anyChangeCallCount -= blockedCall.type.equals(CommandContext.ANY_CHANGE) ? 1 : 0;
    if (blockedCall.timer != null) {
      blockedCall.timer.cancel(false);
    }
    for (DatabaseKey key : blockedCall.keys) {
      blockedCallsByKey.computeIfPresent(
          key,
          (ignoredKey, blockedCalls) ->
              blockedCalls.remove(blockedCall) && blockedCalls.isEmpty() ? null : blockedCalls);
    }
  }

  void onKeyModified(int db, byte[] key) {
    if (!blockedCallsByKey.isEmpty()) {
      DatabaseKey modifiedKey = DatabaseKey.of(db, key);
      if (blockedCallsByKey.containsKey(modifiedKey)) {
        readyKeys.add(modifiedKey);
      }
    }
  }

  long countKeysAwaitedForAnyChange() {
    return blockedCallsByKey.values().stream()
        .filter(
            blockedCalls ->
                blockedCalls.stream()
                    .anyMatch(blockedCall -> blockedCall.type.equals(CommandContext.ANY_CHANGE)))
        .count();
  }

  Set<DatabaseKey> getAwaitedKeys() {
    return blockedCallsByKey.keySet();
  }

  void serveReadyKeys() {
    while (!readyKeys.isEmpty()) {
      DatabaseKey key = readyKeys.removeFirst();
      KeyspaceDatabase db = server.keyspace.getDatabase(key.db());
      Set<BlockedCall> visitedCalls = new HashSet<>();
      Iterator<BlockedCall> blockedCalls = iterateBlockedCalls(key);
      while (blockedCalls.hasNext()) {
        BlockedCall blockedCall = blockedCalls.next();
        String type = db.getType(db.peekKey(key.getKeyBytes()));
        // The key no longer exists, so the rest of the queue can be skipped.
        if (type.equals("none") && anyChangeCallCount == 0) {
          break;
        }
        if (!visitedCalls.add(blockedCall)
            || !(blockedCall.type.equals(type)
                || blockedCall.type.equals(CommandContext.ANY_CHANGE))) {
          continue;
        }
        if (retryCall(blockedCall)) {
          blockedCalls = iterateBlockedCalls(key);
        }
      }
    }
  }

  private Iterator<BlockedCall> iterateBlockedCalls(DatabaseKey key) {
    Set<BlockedCall> blockedCalls = blockedCallsByKey.get(key);
    return blockedCalls == null ? Collections.emptyIterator() : blockedCalls.iterator();
  }

  /** Returns true if the client is no longer blocked. */
  private boolean retryCall(BlockedCall blockedCall) {
    ClientSession client = ClientSession.from(blockedCall.call);
    if (client.closing) {
      cancelBlockedCall(client);
      return true;
    }
    blockedCall.blockedAgain = false;
    server.dispatcher.executeTopLevelCommand(blockedCall.call);
    server.dispatcher.deliverDeferredMessages(client);
    if (!blockedCall.blockedAgain) {
      cancelBlockedCall(client);
      server.commitCycle.resumeClient(client);
    }
    return !blockedCall.blockedAgain;
  }
}
