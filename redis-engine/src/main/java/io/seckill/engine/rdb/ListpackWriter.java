package io.seckill.engine.rdb;

import io.seckill.engine.protocol.ByteSink;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Builds a listpack, the only form in which RDB holds a stream's entries. */
final class ListpackWriter implements ByteSink {
  private static final int HEADER_BYTES = 6;

  private final ByteArrayOutputStream body = new ByteArrayOutputStream();
  private int itemCount;

  /** Each item ends with its length, seven bits per byte, using Redis's thresholds. */
  static int getBackLengthBytes(int length) {
    return length <= 127
        ? 1
        : length < 16_383 ? 2 : length < 2_097_151 ? 3 : length < 268_435_455 ? 4 : 5;
  }

  void writeInteger(long value) {
    int startOffset = body.size();
    if (value >= 0 && value < 128) {
      body.write((int) value);
    } else {
      boolean fitsShort = value == (short) value;
      body.write(fitsShort ? 0xf1 : 0xf4);
      writeLittleEndian(value, fitsShort ? 2 : 8);
    }
    writeBackLength(startOffset);
  }

  @Override
  public void accept(byte[] bytes, int offset, int length) {
    int startOffset = body.size();
    if (length < 64) {
      body.write(0x80 | length);
    } else if (length < 4096) {
      body.write(0xe0 | (length >> 8));
      body.write(length);
    } else {
      body.write(0xf0);
      writeLittleEndian(length, 4);
    }
    body.write(bytes, offset, length);
    writeBackLength(startOffset);
  }

  private void writeLittleEndian(long value, int byteCount) {
    for (int i = 0; i < byteCount; i++) {
      body.write((int) (value >>> (8 * i)));
    }
  }

  private void writeBackLength(int startOffset) {
    int length = body.size() - startOffset;
    int byteCount = getBackLengthBytes(length);
    for (int i = byteCount - 1; i >= 0; i--) {
      body.write(((length >> (7 * i)) & 127) | (i == byteCount - 1 ? 0 : 128));
    }
    itemCount++;
  }

  byte[] toByteArray() {
    int totalBytes = HEADER_BYTES + body.size() + 1;
    ByteBuffer listpack = ByteBuffer.allocate(totalBytes).order(ByteOrder.LITTLE_ENDIAN);
    return listpack
        .putInt(totalBytes)
        .putShort((short) Math.min(itemCount, 0xffff))
        .put(body.toByteArray())
        .put((byte) 0xff)
        .array();
  }
}
