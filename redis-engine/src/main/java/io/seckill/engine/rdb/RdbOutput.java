package io.seckill.engine.rdb;

import io.seckill.engine.protocol.ByteSink;

/** Writes RDB numbers and strings, and computes their checksum. */
final class RdbOutput implements ByteSink {
  private final ByteSink target;
  private final byte[] buffer;
  private int size;
  private long crc;

  RdbOutput(ByteSink target, int bufferBytes) {
    this.target = target;
    this.buffer = new byte[bufferBytes];
  }

  void writeByte(int value) {
    if (size == buffer.length) {
      flushBuffer();
    }
    buffer[size++] = (byte) value;
  }

  void writeLittleEndian(long value, int byteCount) {
    for (int i = 0; i < byteCount; i++) {
      writeByte((int) (value >>> (8 * i)));
    }
  }

  void writeBigEndian(long value, int byteCount) {
    writeLittleEndian(Long.reverseBytes(value) >>> (64 - 8 * byteCount), byteCount);
  }

  void writeLength(long length) {
    if (length >>> 6 == 0) {
      writeByte((int) length);
    } else if (length >>> 14 == 0) {
      writeBigEndian(0x4000 | length, 2);
    } else {
      writeByte(length >>> 32 == 0 ? 0x80 : 0x81);
      writeBigEndian(length, length >>> 32 == 0 ? 4 : 8);
    }
  }

  void writeString(byte[] bytes) {
    accept(bytes, 0, bytes.length);
  }

  /** Writes the range as a length-prefixed RDB string. */
  @Override
  public void accept(byte[] bytes, int offset, int length) {
    writeLength(length);
    for (int copiedBytes = 0; copiedBytes < length; ) {
      if (size == buffer.length) {
        flushBuffer();
      }
      int chunkBytes = Math.min(length - copiedBytes, buffer.length - size);
      System.arraycopy(bytes, offset + copiedBytes, buffer, size, chunkBytes);
      size += chunkBytes;
      copiedBytes += chunkBytes;
    }
  }

  /** Appends the checksum and flushes. */
  void writeChecksum() {
    flushBuffer();
    writeLittleEndian(crc, 8);
    flushBuffer();
  }

  private void flushBuffer() {
    crc = RdbFormat.updateCrc(crc, buffer, 0, size);
    target.accept(buffer, 0, size);
    size = 0;
  }
}
