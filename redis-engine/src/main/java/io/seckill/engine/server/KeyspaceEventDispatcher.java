package io.seckill.engine.server;

import io.seckill.engine.keyspace.KeyspaceListener;
import io.seckill.engine.protocol.ByteStrings;

/**
 * Forwards key modifications to watching, blocked, tracking and subscribed clients, and to the log.
 */
final class KeyspaceEventDispatcher implements KeyspaceListener {
  private static final byte[] DEL = ByteStrings.of("DEL");

  private final EngineServer server;

  KeyspaceEventDispatcher(EngineServer server) {
    this.server = server;
  }

  @Override
  public void onKeyModified(int db, byte[] key) {
    server.transactions.onKeyModified(db, key);
    server.blockedClients.onKeyModified(db, key);
    server.tracking.invalidateKey(key);
  }

  @Override
  public void onKeyspaceEvent(int db, byte[] key, char eventClass, String event) {
    String enabledClasses = server.config.keyspaceEvents;
    if (enabledClasses.isEmpty() || enabledClasses.indexOf(eventClass) < 0) {
      return;
    }
    if (enabledClasses.indexOf('K') >= 0) {
      server.pubSub.publishMessage(
          "__keyspace@" + db + "__:" + ByteStrings.toLatin1(key), ByteStrings.of(event));
    }
    if (enabledClasses.indexOf('E') >= 0) {
      server.pubSub.publishMessage("__keyevent@" + db + "__:" + event, key);
    }
  }

  @Override
  public void onKeyExpiredOrEvicted(int db, byte[] key) {
    server.storage.appendCommand(db, new byte[][] {DEL, key});
  }
}
