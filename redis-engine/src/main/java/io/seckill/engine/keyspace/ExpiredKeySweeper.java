package io.seckill.engine.keyspace;

import java.util.ArrayList;
import java.util.List;

/** Active expiration: removes expired keys that are not accessed, one time slice per call. */
public final class ExpiredKeySweeper {
  private static final long TIME_SLICE_NANOS = 1_000_000;
  private static final int SCAN_BATCH_SIZE = 512;

  private final Keyspace keyspace;
  private int databaseIndex;

  public ExpiredKeySweeper(Keyspace keyspace) {
    this.keyspace = keyspace;
  }

  /** Returns true if the time slice ended with many keys expired, so the next should run soon. */
  public boolean removeExpiredKeys() {
    long deadlineNanos = System.nanoTime() + TIME_SLICE_NANOS;
    long initialExpiredCount = keyspace.expiredKeyCount;
    List<KeyspaceDatabase> databases = keyspace.getDatabases();
    for (int i = 0; i < databases.size(); i++) {
      databaseIndex = (databaseIndex + 1) % databases.size();
      KeyspaceDatabase db = databases.get(databaseIndex);
      while (db.getExpiringKeyCount() > 0 && db.minExpiryMillis < keyspace.nowMillis) {
        sweepBatch(db);
        if (System.nanoTime() - deadlineNanos > 0) {
          return keyspace.expiredKeyCount - initialExpiredCount > SCAN_BATCH_SIZE / 4;
        }
      }
    }
    return false;
  }

  private void sweepBatch(KeyspaceDatabase db) {
    List<byte[]> expiredKeys = new ArrayList<>();
    db.sweepCursor =
        db.getTable()
            .scanRecords(
                db.sweepCursor,
                SCAN_BATCH_SIZE,
                handle -> {
                  if (db.isExpired(handle)) {
                    expiredKeys.add(db.getTable().getKey(handle));
                  } else if (db.getExpiryMillis(handle) != KeyspaceDatabase.NO_EXPIRY) {
                    db.sweepMinExpiryMillis =
                        Math.min(db.sweepMinExpiryMillis, db.getExpiryMillis(handle));
                  }
                });
    expiredKeys.forEach(db::peekKey);
    if (db.sweepCursor == 0) {
      db.minExpiryMillis = db.sweepMinExpiryMillis;
      db.sweepMinExpiryMillis = Long.MAX_VALUE;
    }
  }
}
