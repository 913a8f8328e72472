package io.seckill.engine.keyspace;

import io.seckill.engine.datatype.SegmentedHashTable;
import io.seckill.engine.protocol.RedisCommandException;
import java.util.List;
import java.util.stream.IntStream;

/** All databases and the clock used for expiry. Confined to the event loop thread. */
public final class Keyspace {
  private final List<KeyspaceDatabase> databases;
  final KeyspaceListener listener;

  /** Epoch milliseconds. Constant during a command, a transaction or a script. */
  public long nowMillis = System.currentTimeMillis();

  /** Keys do not expire during log replay, because the log records each deletion. */
  public boolean replaying;

  /** False for a client that has set {@code CLIENT NO-TOUCH}. */
  public boolean updateAccessTime = true;

  /** True during a read-only command. */
  public boolean countHitsAndMisses;

  /** The number of modifications. A command that increments it is logged. */
  public long changeCount;

  public long hitCount;
  public long missCount;
  public long expiredKeyCount;
  public long evictedKeyCount;

  /** The estimated memory usage of all databases. */
  long usedBytes;

  public Keyspace(int databaseCount, KeyspaceListener listener) {
    this.listener = listener;
    this.databases =
        IntStream.range(0, databaseCount).mapToObj(id -> new KeyspaceDatabase(id, this)).toList();
  }

  public List<KeyspaceDatabase> getDatabases() {
    return databases;
  }

  public KeyspaceDatabase getDatabase(long id) {
    if (id < 0 || id >= databases.size()) {
      throw RedisCommandException.of("DB index is out of range");
    }
    return databases.get((int) id);
  }

  public long getUsedBytes() {
    return usedBytes;
  }

  /** Returns a copy-on-write snapshot, one table per database, that another thread may read. */
  public List<SegmentedHashTable> snapshotTables() {
    return databases.stream().map(database -> database.getTable().copy()).toList();
  }

  /** Returns tenths of a second. The value wraps, so only differences are meaningful. */
  int getAccessClock() {
    return (int) (nowMillis / 100);
  }
}
