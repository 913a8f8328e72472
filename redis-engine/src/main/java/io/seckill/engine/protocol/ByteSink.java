package io.seckill.engine.protocol;

/** Consumes a byte range. An implementation must not retain or modify the array. */
public interface ByteSink {
  void accept(byte[] bytes, int offset, int length);
}
