package io.seckill.engine.datatype;

/**
 * The value of a key, unless it is a plain string. Only the event loop thread modifies a value, and
 * never a shared one: it modifies a {@link #copy} instead. So a snapshot thread reads without
 * locks.
 */
public abstract class RedisValue {
  private boolean shared;
  private long accountedBytes;

  /** Returns the name that {@code TYPE} reports. */
  public abstract String getTypeName();

  public abstract int size();

  /** Estimates the heap usage in constant time. */
  public abstract long estimateBytes();

  /** Returns a copy-on-write copy. */
  public abstract RedisValue copy();

  /** Whether the value is an empty collection, whose key must be deleted. */
  public boolean isRemovable() {
    return size() == 0;
  }

  public final boolean isShared() {
    return shared;
  }

  final void markShared() {
    shared = true;
  }

  public final long getAccountedBytes() {
    return accountedBytes;
  }

  /** Returns the growth in bytes since the previous call. */
  public final long updateAccountedBytes() {
    long previousBytes = accountedBytes;
    accountedBytes = estimateBytes();
    return accountedBytes - previousBytes;
  }
}
