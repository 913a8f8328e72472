package io.seckill.engine.server;

import io.seckill.engine.protocol.ByteStrings;

/** A key qualified by its database, used to index watching and blocked clients. */
record DatabaseKey(int db, String key) {
  static DatabaseKey of(int db, byte[] key) {
    return new DatabaseKey(db, ByteStrings.toLatin1(key));
  }

  byte[] getKeyBytes() {
    return ByteStrings.of(key);
  }
}
