package io.seckill.engine.server;

import io.seckill.engine.config.EngineConfig;
import io.seckill.engine.keyspace.KeyEvictor;
import io.seckill.engine.keyspace.Keyspace;

/** Limits the data to {@code maxmemory} and to a safe fraction of the heap. */
final class MemoryLimiter {
  private static final long MAX_HEAP_BYTES = Runtime.getRuntime().maxMemory();

  /** The remainder is for the garbage collector, buffers and pages copied during a snapshot. */
  static final long MAX_DATA_BYTES = MAX_HEAP_BYTES * 2 / 5;

  static final long MAX_REQUEST_BYTES = MAX_HEAP_BYTES / 6;
  static final long MAX_REPLY_BYTES = MAX_HEAP_BYTES / 4;
  static final long MAX_TOTAL_OUTPUT_BYTES = MAX_HEAP_BYTES / 2;

  private final Keyspace keyspace;
  private final EngineConfig config;
  private final KeyEvictor evictor;

  MemoryLimiter(Keyspace keyspace, EngineConfig config) {
    this.keyspace = keyspace;
    this.config = config;
    this.evictor = new KeyEvictor(keyspace);
  }

  private long getLimitBytes() {
    return config.maxMemoryBytes == 0
        ? MAX_DATA_BYTES
        : Math.min(config.maxMemoryBytes, MAX_DATA_BYTES);
  }

  boolean isFull() {
    return keyspace.getUsedBytes() > getLimitBytes();
  }

  /** Evicts keys if {@code maxmemory-policy} allows it. */
  void evictKeysIfFull() {
    if (isFull()) {
      evictor.evictKeysToLimit(getLimitBytes(), config.getString("maxmemory-policy"));
    }
  }
}
