package io.seckill.engine.command;

import io.seckill.engine.keyspace.KeyspaceDatabase;
import io.seckill.engine.protocol.ReplyBuffer;

/** The client state that a data command may access. */
public abstract class CommandSession {
  public final ReplyBuffer out = new ReplyBuffer();

  /** The database chosen with {@code SELECT}. */
  public KeyspaceDatabase db;

  protected CommandSession(KeyspaceDatabase db) {
    this.db = db;
  }

  /** Returns false in a transaction, a script or a log replay. */
  public abstract boolean mayBlock();

  /** Whether a retried blocking command must skip {@code key}, which now has another type. */
  public abstract boolean shouldSkipKey(KeyspaceDatabase database, byte[] key);
}
