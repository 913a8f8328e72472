package io.seckill.engine.keyspace;

/** Receives key modifications on the event loop thread. */
public interface KeyspaceListener {
  /** Called when {@code key} is created or deleted, or its value or expiry changes. */
  void onKeyModified(int db, byte[] key);

  /** {@code eventClass} is the event's character in {@code notify-keyspace-events}. */
  void onKeyspaceEvent(int db, byte[] key, char eventClass, String event);

  /** Called when the engine removes {@code key} without a command; the deletion must be logged. */
  void onKeyExpiredOrEvicted(int db, byte[] key);
}
