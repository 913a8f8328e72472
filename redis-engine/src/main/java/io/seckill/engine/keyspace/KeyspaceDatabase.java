package io.seckill.engine.keyspace;

import io.seckill.engine.datatype.MutableStringValue;
import io.seckill.engine.datatype.RedisValue;
import io.seckill.engine.datatype.SegmentedHashTable;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.RedisCommandException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One numbered database. Every lookup first removes the key if it has expired. A command that
 * modifies data must call {@link #signalModified} or {@link #markDirty}.
 *
 * <p>A record's long tag is its expiry time, and its int tag is its last access time.
 */
public final class KeyspaceDatabase {
  public static final long NO_EXPIRY = 0;

  private final int id;
  private final Keyspace keyspace;
  private SegmentedHashTable table = new SegmentedHashTable(true);
  private int expiringKeyCount;
  private long valueBytes;
  private long accountedBytes;

  /** A lower bound on the expiry times of all keys. */
  long minExpiryMillis = Long.MAX_VALUE;

  /** The minimum expiry time set or scanned since the current sweep started. */
  long sweepMinExpiryMillis = Long.MAX_VALUE;

  long sweepCursor;

  KeyspaceDatabase(int id, Keyspace keyspace) {
    this.id = id;
    this.keyspace = keyspace;
  }

  public int getId() {
    return id;
  }

  /** Returns the table for read-only use. It may contain expired keys. */
  public SegmentedHashTable getTable() {
    return table;
  }

  public int getExpiringKeyCount() {
    return expiringKeyCount;
  }

  /** Returns the key's handle, negative if it is absent, and updates its access time. */
  public long findKey(byte[] key) {
    long handle = findKeyWithoutTouch(key);
    if (handle >= 0 && keyspace.updateAccessTime) {
      table.setIntTag(handle, keyspace.getAccessClock());
    }
    return handle;
  }

  /** Like {@link #findKey}, but does not update the access time. */
  public long findKeyWithoutTouch(byte[] key) {
    long handle = peekKey(key);
    if (keyspace.countHitsAndMisses) {
      if (handle >= 0) {
        keyspace.hitCount++;
      } else {
        keyspace.missCount++;
        publishEvent(key, 'm', "keymiss");
      }
    }
    return handle;
  }

  /** Like {@link #findKeyWithoutTouch}, but does not count a hit or a miss. */
  public long peekKey(byte[] key) {
    long handle = table.findHandle(key);
    if (handle < 0 || expiringKeyCount == 0 || !isExpired(handle)) {
      return handle;
    }
    keyspace.expiredKeyCount++;
    expireOrEvictKey(handle, key, 'x', "expired");
    return table.findHandle(key);
  }

  public boolean containsKey(byte[] key) {
    return peekKey(key) >= 0;
  }

  public boolean isExpired(long handle) {
    long expiryMillis = table.getLong(handle);
    return expiryMillis != NO_EXPIRY && expiryMillis < keyspace.nowMillis && !keyspace.replaying;
  }

  public String getType(long handle) {
    if (handle < 0) {
      return "none";
    }
    RedisValue value = table.getObject(handle);
    return value == null ? "string" : value.getTypeName();
  }

  /** Returns a {@link RedisValue}, or the bytes of a plain string. */
  public Object getContent(long handle) {
    RedisValue value = table.getObject(handle);
    return value == null ? table.getValue(handle) : value;
  }

  /** Returns the value, which the caller must not modify, or null. */
  public <T extends RedisValue> @Nullable T getValueForRead(byte[] key, Class<T> type) {
    long handle = findKey(key);
    return handle < 0 ? null : requireType(table.getObject(handle), type);
  }

  /** Returns the value, which the caller may modify, or null. */
  public <T extends RedisValue> @Nullable T getValueForWrite(byte[] key, Class<T> type) {
    long handle = findKey(key);
    return handle < 0 ? null : toWritable(handle, key, type);
  }

  /**
   * Like {@link #getValueForWrite}, but creates an absent value, which the caller must then
   * populate.
   */
  public <T extends RedisValue> T getOrCreateValue(byte[] key, Class<T> type, Supplier<T> factory) {
    long handle = findKey(key);
    if (handle >= 0) {
      return toWritable(handle, key, type);
    }
    T value = factory.get();
    storeContent(handle, key, value);
    return value;
  }

  private <T extends RedisValue> T toWritable(long handle, byte[] key, Class<T> type) {
    T value = requireType(table.getObjectForWrite(handle), type);
    if (value.isShared()) {
      value = type.cast(value.copy());
      storeContent(handle, key, value);
    }
    return value;
  }

  private static <T extends RedisValue> T requireType(@Nullable RedisValue value, Class<T> type) {
    if (value == null || value.getClass() != type) {
      throw RedisCommandException.createWrongTypeError();
    }
    return type.cast(value);
  }

  /** The caller must not modify the returned array. */
  public byte @Nullable [] getStringBytes(long handle) {
    if (handle < 0) {
      return null;
    }
    RedisValue value = table.getObject(handle);
    return value == null
        ? table.getValue(handle)
        : requireType(value, MutableStringValue.class).toBytes();
  }

  /** Returns the string for read-only use; empty if the key is absent. */
  public MutableStringValue getString(long handle) {
    if (handle < 0) {
      return new MutableStringValue(ByteStrings.EMPTY);
    }
    RedisValue value = table.getObject(handle);
    return value == null
        ? new MutableStringValue(table.getValue(handle))
        : requireType(value, MutableStringValue.class);
  }

  /** Returns the string for in-place modification, and creates it if it is absent. */
  public MutableStringValue getOrCreateString(long handle, byte[] key) {
    if (handle >= 0 && table.getObject(handle) != null) {
      return toWritable(handle, key, MutableStringValue.class);
    }
    MutableStringValue string = getString(handle).copy();
    storeContent(handle, key, string);
    return string;
  }

  /**
   * Sets the content of {@code key} and keeps its expiry. {@code existingHandle} must come from the
   * latest lookup.
   */
  public long storeContent(long existingHandle, byte[] key, Object content) {
    if (existingHandle >= 0) {
      releaseValueBytes(existingHandle);
    }
    long handle = table.storeValue(existingHandle, key, content);
    if (content instanceof RedisValue value) {
      value.updateAccountedBytes();
      valueBytes += value.getAccountedBytes();
    }
    updateUsedBytes();
    if (existingHandle < 0) {
      table.setIntTag(handle, keyspace.getAccessClock());
      publishEvent(key, 'n', "new");
    }
    return handle;
  }

  public long putContent(byte[] key, Object content, long expiryMillis) {
    long handle = storeContent(findKey(key), key, content);
    setExpiryMillis(handle, expiryMillis);
    return handle;
  }

  /** Stores a command's result, or removes the key if the result is empty. */
  public void putResult(byte[] key, RedisValue result, char eventClass, String event) {
    if (result.isRemovable()) {
      deleteKey(key);
    } else {
      putContent(key, result, NO_EXPIRY);
      signalModified(key, eventClass, event);
    }
  }

  /** Removes a key and returns its content, to be stored under another key. */
  public Object takeContent(long handle) {
    RedisValue value = table.getObjectForWrite(handle);
    Object content = value != null && value.isShared() ? value.copy() : getContent(handle);
    removeEntry(handle);
    return content;
  }

  /** Deletes and signals {@code key}. Returns whether it existed. */
  public boolean deleteKey(byte[] key) {
    long handle = peekKey(key);
    if (handle >= 0) {
      removeEntry(handle);
      signalModified(key, 'g', "del");
    }
    return handle >= 0;
  }

  void expireOrEvictKey(long handle, byte[] key, char eventClass, String event) {
    removeEntry(handle);
    keyspace.listener.onKeyExpiredOrEvicted(id, key);
    keyspace.listener.onKeyModified(id, key);
    publishEvent(key, eventClass, event);
  }

  private void removeEntry(long handle) {
    releaseValueBytes(handle);
    expiringKeyCount -= getExpiryMillis(handle) == NO_EXPIRY ? 0 : 1;
    table.remove(handle);
    updateUsedBytes();
  }

  private void releaseValueBytes(long handle) {
    RedisValue previousValue = table.getObject(handle);
    valueBytes -= previousValue == null ? 0 : previousValue.getAccountedBytes();
  }

  public long getExpiryMillis(long handle) {
    return table.getLong(handle);
  }

  public void setExpiryMillis(long handle, long expiryMillis) {
    long previousExpiryMillis = getExpiryMillis(handle);
    if (previousExpiryMillis == expiryMillis) {
      return;
    }
    table.setLong(handle, expiryMillis);
    expiringKeyCount +=
        (expiryMillis == NO_EXPIRY ? 0 : 1) - (previousExpiryMillis == NO_EXPIRY ? 0 : 1);
    if (expiryMillis != NO_EXPIRY) {
      minExpiryMillis = Math.min(minExpiryMillis, expiryMillis);
      sweepMinExpiryMillis = Math.min(sweepMinExpiryMillis, expiryMillis);
    }
  }

  public long getIdleMillis(long handle) {
    return 100L * Math.max(0, keyspace.getAccessClock() - table.getIntTag(handle));
  }

  public void setIdleSeconds(long handle, long seconds) {
    table.setIntTag(handle, keyspace.getAccessClock() - 10 * (int) Math.min(seconds, 100_000_000));
  }

  /** Signals a modification of {@code value}, and deletes {@code key} if the value is now empty. */
  public void signalModified(byte[] key, RedisValue value, char eventClass, String event) {
    valueBytes += value.updateAccountedBytes();
    updateUsedBytes();
    signalModified(key, eventClass, event);
    if (value.isRemovable()) {
      deleteKey(key);
    }
  }

  public void signalModified(byte[] key, char eventClass, String event) {
    keyspace.changeCount++;
    keyspace.listener.onKeyModified(id, key);
    publishEvent(key, eventClass, event);
  }

  /** Records a modification that is logged but does not affect {@code WATCH} or blocked clients. */
  public void markDirty(RedisValue value) {
    valueBytes += value.updateAccountedBytes();
    updateUsedBytes();
    keyspace.changeCount++;
  }

  public void publishEvent(byte[] key, char eventClass, String event) {
    keyspace.listener.onKeyspaceEvent(id, key, eventClass, event);
  }

  public void clear() {
    table = new SegmentedHashTable(true);
    expiringKeyCount = 0;
    valueBytes = 0;
    updateUsedBytes();
    keyspace.changeCount++;
  }

  public void swapContents(KeyspaceDatabase other) {
    SegmentedHashTable otherTable = other.table;
    int otherExpiringKeyCount = other.expiringKeyCount;
    long otherValueBytes = other.valueBytes;
    other.replaceContents(table, expiringKeyCount, valueBytes);
    replaceContents(otherTable, otherExpiringKeyCount, otherValueBytes);
    keyspace.changeCount++;
  }

  private void replaceContents(
      SegmentedHashTable newTable, int newExpiringKeyCount, long newValueBytes) {
    table = newTable;
    expiringKeyCount = newExpiringKeyCount;
    valueBytes = newValueBytes;
    minExpiryMillis = 0;
    sweepMinExpiryMillis = 0;
    updateUsedBytes();
  }

  private void updateUsedBytes() {
    long bytes = table.estimateBytes() + valueBytes;
    keyspace.usedBytes += bytes - accountedBytes;
    accountedBytes = bytes;
  }
}
