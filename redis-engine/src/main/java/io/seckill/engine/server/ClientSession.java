package io.seckill.engine.server;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandSession;
import io.seckill.engine.command.RedisCommand;
import io.seckill.engine.keyspace.Keyspace;
import io.seckill.engine.keyspace.KeyspaceDatabase;
import io.seckill.engine.protocol.ReplyBuffer;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The full state of one client. Scripts and the log replay also have one, without a connection. */
final class ClientSession extends CommandSession {
  final long id;

  final long createdAtMillis;
  final Set<String> channels = new LinkedHashSet<>(0);
  final Set<String> patterns = new LinkedHashSet<>(0);
  final Set<String> shardChannels = new LinkedHashSet<>(0);

  String name = "";
  String libraryName = "";
  String libraryVersion = "";
  boolean authenticated;
  boolean noTouch;
  boolean noEvict;
  boolean monitoring;
  boolean repliesOff;

  /** The number of commands, including the current one, whose replies are suppressed. */
  int repliesToSkip;

  @Nullable RedisCommand lastCommand;
  long lastActiveAtMillis;

  /** If set, input is ignored and the connection closes after its last reply. */
  boolean closing;

  /** The commands queued since {@code MULTI}. */
  @Nullable QueuedTransaction transaction;

  ClientTracking.@Nullable Settings tracking;
  final Set<DatabaseKey> watchedKeys = new HashSet<>(0);
  boolean watchedKeyModified;
  boolean inExec;
  BlockedClients.@Nullable BlockedCall blockedCall;

  /** The command deferred until {@code CLIENT PAUSE} ends. */
  byte @Nullable [][] pausedCommand;

  /** Push messages that arrived while this client's reply was being written. */
  final ReplyBuffer deferredMessages = new ReplyBuffer();

  final @Nullable ClientConnection connection;

  ClientSession(long id, Keyspace keyspace, @Nullable ClientConnection connection) {
    super(keyspace.getDatabase(0));
    this.id = id;
    this.createdAtMillis = keyspace.nowMillis;
    this.lastActiveAtMillis = keyspace.nowMillis;
    this.connection = connection;
  }

  /** Returns the client of {@code call}. The server creates every session. */
  static ClientSession from(CommandCall call) {
    return (ClientSession) call.session;
  }

  boolean isSubscriber() {
    return !channels.isEmpty() || !patterns.isEmpty() || !shardChannels.isEmpty();
  }

  @Override
  public boolean mayBlock() {
    return connection != null && !inExec;
  }

  @Override
  public boolean shouldSkipKey(KeyspaceDatabase database, byte[] key) {
    return blockedCall != null && !database.getType(database.peekKey(key)).equals(blockedCall.type);
  }

  String getAddress() {
    return connection == null ? "lua" : connection.getRemoteAddress();
  }

  /** Schedules the client's replies to be sent at the end of this commit cycle. */
  void scheduleFlush() {
    if (connection != null) {
      connection.scheduleFlush();
    }
  }
}
