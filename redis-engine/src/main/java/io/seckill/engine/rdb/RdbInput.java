package io.seckill.engine.rdb;

import io.seckill.engine.protocol.ByteStrings;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.BufferOverflowException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.NoSuchElementException;
import java.util.function.Supplier;

/** Reads RDB numbers and strings. Every length is validated against the remaining bytes. */
final class RdbInput {
  private static final int LZF_MAX_RATIO = 90;

  private final InputStream source;
  private final long totalBytes;
  private final byte[] buffer;
  private long offset;
  private int bufferIndex;
  private int bufferEnd;
  private long crc;

  RdbInput(InputStream source, long totalBytes) {
    this.source = source;
    this.totalBytes = totalBytes;
    this.buffer = new byte[(int) Math.min(totalBytes, 1 << 16)];
  }

  long getOffset() {
    return offset + bufferIndex;
  }

  boolean isAtEnd() {
    return getOffset() == totalBytes;
  }

  /** Returns the CRC of all bytes read so far. */
  long getChecksum() {
    return RdbFormat.updateCrc(crc, buffer, 0, bufferIndex);
  }

  private void refillBuffer() {
    crc = getChecksum();
    offset += bufferIndex;
    bufferIndex = 0;
    try {
      bufferEnd = source.readNBytes(buffer, 0, (int) Math.min(buffer.length, totalBytes - offset));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    RdbFormatException.requireCondition(bufferEnd > 0, "unexpected end of data");
  }

  int readByte() {
    if (bufferIndex == bufferEnd) {
      refillBuffer();
    }
    return buffer[bufferIndex++] & 0xff;
  }

  long readLittleEndian(int byteCount) {
    long value = 0;
    for (int i = 0; i < byteCount; i++) {
      value |= (long) readByte() << (8 * i);
    }
    return value;
  }

  long readBigEndian(int byteCount) {
    return Long.reverseBytes(readLittleEndian(byteCount)) >>> (64 - 8 * byteCount);
  }

  byte[] readBytes(long length) {
    RdbFormatException.requireCondition(
        length >= 0 && length <= totalBytes - getOffset(), "unexpected end of data");
    byte[] bytes = new byte[ByteStrings.checkAllocationSize(length)];
    for (int copiedBytes = 0; copiedBytes < length; ) {
      if (bufferIndex == bufferEnd) {
        refillBuffer();
      }
      int chunkBytes = Math.min(bytes.length - copiedBytes, bufferEnd - bufferIndex);
      System.arraycopy(buffer, bufferIndex, bytes, copiedBytes, chunkBytes);
      bufferIndex += chunkBytes;
      copiedBytes += chunkBytes;
    }
    return bytes;
  }

  long readLength() {
    return readLength(readByte());
  }

  private long readLength(int firstByte) {
    if (firstByte < 0x80) {
      return firstByte < 0x40 ? firstByte : ((firstByte & 0x3fL) << 8) | readByte();
    }
    RdbFormatException.requireCondition(firstByte <= 0x81, "a length has an unknown encoding");
    return readBigEndian(firstByte == 0x80 ? 4 : 8);
  }

  /** Reads an item count, then runs {@code itemReader} once per item. */
  void readSequence(Runnable itemReader) {
    for (long remainingCount = readLength(); remainingCount != 0; remainingCount--) {
      itemReader.run();
    }
  }

  byte[] readString() {
    int firstByte = readByte();
    return switch (firstByte) {
      case 0xc0 -> ByteStrings.of((byte) readByte());
      case 0xc1 -> ByteStrings.of((short) readLittleEndian(2));
      case 0xc2 -> ByteStrings.of((readLittleEndian(4) << 32) >> 32);
      case 0xc3 -> readCompressedString();
      default -> readBytes(readLength(firstByte));
    };
  }

  /** LZF: literal runs and back references into the output. */
  private byte[] readCompressedString() {
    long packedLength = readLength();
    long length = readLength();
    ByteBuffer packed = ByteBuffer.wrap(readBytes(packedLength));
    RdbFormatException.requireCondition(
        length >= 0 && length <= LZF_MAX_RATIO * packedLength, "a compressed string is too long");
    ByteBuffer decompressed = ByteBuffer.allocate(ByteStrings.checkAllocationSize(length));
    while (packed.hasRemaining()) {
      int control = packed.get() & 0xff;
      if (control < 32) {
        for (int i = 0; i <= control; i++) {
          decompressed.put(packed.get());
        }
        continue;
      }
      int runLength = (control >> 5) + 2 + (control >= 0xe0 ? packed.get() & 0xff : 0);
      int distance = ((control & 31) << 8) + (packed.get() & 0xff) + 1;
      for (int i = 0; i < runLength; i++) {
        decompressed.put(decompressed.get(decompressed.position() - distance));
      }
    }
    RdbFormatException.requireCondition(
        !decompressed.hasRemaining(), "a compressed string is too short");
    return decompressed.array();
  }

  /** Runs {@code reader} and reports an overrun of a packed value as a format error. */
  static <T> T readWithBoundsCheck(Supplier<T> reader) {
    try {
      return reader.get();
    } catch (BufferUnderflowException
        | BufferOverflowException
        | IndexOutOfBoundsException
        | NoSuchElementException e) {
      throw new RdbFormatException("a packed value is corrupt");
    }
  }
}
