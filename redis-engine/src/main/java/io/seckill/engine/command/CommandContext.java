package io.seckill.engine.command;

import io.seckill.engine.config.EngineConfig;
import io.seckill.engine.keyspace.Keyspace;
import io.seckill.engine.keyspace.KeyspaceDatabase;
import java.util.List;

/** The server facilities that a data command may use. Confined to the event loop thread. */
public interface CommandContext {
  /** The awaited type that matches every modification of a key, including its deletion. */
  String ANY_CHANGE = "";

  Keyspace getKeyspace();

  EngineConfig getConfig();

  /** Returns {@code proto-max-bulk-len}, or no limit during log replay, which must not fail. */
  long getMaxStringBytes();

  boolean isScriptRunning();

  /** Blocks the client until one of {@code keys} holds {@code type}; false if it may not block. */
  boolean blockClient(CommandCall call, List<byte[]> keys, String type, long timeoutMillis);

  /** Notifies watching, blocked and tracking clients before {@code db} is swapped or flushed. */
  void notifyDatabaseReplaced(KeyspaceDatabase db, KeyspaceDatabase replacement);
}
