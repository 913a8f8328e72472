package io.seckill.engine.keyspace;

import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Evicts keys to enforce {@code maxmemory}, by sampling as Redis does. */
public final class KeyEvictor {
  private static final int SAMPLE_SIZE = 16;

  private final Keyspace keyspace;
  private long cursor;
  private @Nullable KeyspaceDatabase victimDb;
  private long victimHandle;
  private long victimScore;
  private int sampledCount;

  public KeyEvictor(Keyspace keyspace) {
    this.keyspace = keyspace;
  }

  /**
   * Returns false if usage still exceeds {@code limitBytes} and {@code policy} allows no further
   * eviction.
   */
  public boolean evictKeysToLimit(long limitBytes, String policy) {
    while (keyspace.usedBytes > limitBytes) {
      if (policy.equals("noeviction") || !evictOneKey(policy)) {
        return false;
      }
    }
    return true;
  }

  private boolean evictOneKey(String policy) {
    victimDb = null;
    boolean allKeys = policy.startsWith("allkeys");
    for (KeyspaceDatabase db : keyspace.getDatabases()) {
      int sampleSize =
          Math.min(SAMPLE_SIZE, allKeys ? db.getTable().size() : db.getExpiringKeyCount());
      sampledCount = 0;
      for (int attempts = 0; sampledCount < sampleSize && attempts < 8 * SAMPLE_SIZE; attempts++) {
        sampleKey(db, db.getTable().pickRandomHandle(), allKeys, policy);
      }
      // Keys with an expiry may be too rare for random sampling to find.
      while (sampledCount == 0 && sampleSize > 0) {
        cursor =
            db.getTable()
                .scanRecords(cursor, 512, handle -> sampleKey(db, handle, allKeys, policy));
      }
    }
    KeyspaceDatabase db = victimDb;
    if (db == null) {
      return false;
    }
    keyspace.evictedKeyCount++;
    db.expireOrEvictKey(victimHandle, db.getTable().getKey(victimHandle), 'e', "evicted");
    return true;
  }

  private void sampleKey(KeyspaceDatabase db, long handle, boolean allKeys, String policy) {
    if (!allKeys && db.getExpiryMillis(handle) == KeyspaceDatabase.NO_EXPIRY) {
      return;
    }
    sampledCount++;
    long score;
    if (policy.endsWith("random")) {
      score = ThreadLocalRandom.current().nextLong();
    } else {
      score = policy.endsWith("ttl") ? -db.getExpiryMillis(handle) : db.getIdleMillis(handle);
    }
    if (victimDb == null || score > victimScore) {
      victimDb = db;
      victimHandle = handle;
      victimScore = score;
    }
  }
}
