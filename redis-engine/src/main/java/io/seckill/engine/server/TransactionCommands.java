package io.seckill.engine.server;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.command.RedisCommand.Flag;
import io.seckill.engine.protocol.RedisCommandException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** {@code MULTI}, {@code EXEC} and {@code WATCH}. */
final class TransactionCommands {
  private final Map<DatabaseKey, Set<ClientSession>> watchers = new HashMap<>();

  private final EngineServer server;

  TransactionCommands(EngineServer server) {
    this.server = server;
  }

  void registerCommands(CommandTable table) {
    table.beginGroup("transactions");
    Flag[] flags = {Flag.NOSCRIPT, Flag.FAST, Flag.ALLOW_BUSY, Flag.UNQUEUED};
    table.addCommand("multi", 1, TransactionCommands::handleMulti).withFlags(flags);
    table.addCommand("discard", 1, this::handleDiscard).withFlags(flags);
    table.addCommand("watch", -2, this::handleWatch).withFlags(flags).withKeys(1, -1, 1);
    table
        .addCommand("unwatch", 1, this::handleUnwatch)
        .withFlags(Flag.NOSCRIPT, Flag.FAST, Flag.ALLOW_BUSY);
    table.addCommand("exec", 1, this::handleExec).withFlags(Flag.NOSCRIPT, Flag.UNQUEUED);
  }

  private static void handleMulti(CommandCall call) {
    ClientSession client = ClientSession.from(call);
    call.requireCondition(client.transaction == null, "MULTI calls can not be nested");
    client.transaction = new QueuedTransaction();
    call.out.writeOk();
  }

  private void handleDiscard(CommandCall call) {
    ClientSession client = ClientSession.from(call);
    call.requireCondition(client.transaction != null, "DISCARD without MULTI");
    discardTransaction(client);
    call.out.writeOk();
  }

  void discardTransaction(ClientSession client) {
    client.transaction = null;
    unwatchKeys(client);
  }

  private void handleWatch(CommandCall call) {
    ClientSession client = ClientSession.from(call);
    call.requireCondition(client.transaction == null, "WATCH inside MULTI is not allowed");
    for (byte[] key : call.getArgsFrom(1)) {
      // Removes an already expired key now, so that its later removal does not abort EXEC.
      call.db.peekKey(key);
      DatabaseKey watchedKey = DatabaseKey.of(call.db.getId(), key);
      client.watchedKeys.add(watchedKey);
      watchers.computeIfAbsent(watchedKey, ignoredKey -> new HashSet<>()).add(client);
    }
    call.out.writeOk();
  }

  private void handleUnwatch(CommandCall call) {
    unwatchKeys(ClientSession.from(call));
    call.out.writeOk();
  }

  private void unwatchKeys(ClientSession client) {
    for (DatabaseKey key : client.watchedKeys) {
      watchers.computeIfPresent(
          key,
          (ignoredKey, clients) -> clients.remove(client) && clients.isEmpty() ? null : clients);
    }
    client.watchedKeys.clear();
    client.watchedKeyModified = false;
  }

  private void handleExec(CommandCall call) {
    ClientSession client = ClientSession.from(call);
    QueuedTransaction transaction = client.transaction;
    if (transaction == null) {
      throw RedisCommandException.of("EXEC without MULTI");
    }
    client.watchedKeys.forEach(
        key -> server.keyspace.getDatabase(key.db()).peekKey(key.getKeyBytes()));
    boolean watchedKeyModified = client.watchedKeyModified;
    discardTransaction(client);
    if (transaction.failed) {
      throw new RedisCommandException(
          "EXECABORT Transaction discarded because of previous errors.");
    }
    if (watchedKeyModified) {
      call.out.writeNullArray();
      return;
    }
    call.out.writeArrayHeader(transaction.commands.size());
    client.inExec = true;
    try {
      for (int i = 0; i < transaction.commands.size(); i++) {
        CommandCall queuedCall =
            new CommandCall(
                call.context,
                call.session,
                transaction.commands.get(i),
                transaction.arguments.get(i));
        server.dispatcher.executeCommand(queuedCall);
        server.dispatcher.recordDuration(queuedCall);
      }
    } finally {
      client.inExec = false;
      server.monitors.publishCommand(call);
    }
  }

  void onKeyModified(int db, byte[] key) {
    if (!watchers.isEmpty()) {
      watchers
          .getOrDefault(DatabaseKey.of(db, key), Set.of())
          .forEach(client -> client.watchedKeyModified = true);
    }
  }

  Set<DatabaseKey> getWatchedKeys() {
    return watchers.keySet();
  }
}
