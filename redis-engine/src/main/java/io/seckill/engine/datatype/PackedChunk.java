package io.seckill.engine.datatype;

import io.seckill.engine.protocol.ByteSink;
import io.seckill.engine.protocol.ByteStrings;
import java.util.Arrays;

/**
 * One page of a {@link ListValue}. Each element has its length before and after it, for traversal
 * in both directions: one byte, or four bytes with the marker 255 on their outer side.
 */
final class PackedChunk {
  private static final int LONG_LENGTH_MARKER = 255;

  byte[] data = ByteStrings.EMPTY;
  int start;
  int end;
  int count;
  boolean shared;

  PackedChunk copyRange(int from, int to, int elementCount) {
    PackedChunk slice = new PackedChunk();
    slice.data = Arrays.copyOfRange(data, from, to);
    slice.end = to - from;
    slice.count = elementCount;
    return slice;
  }

  int getUsedBytes() {
    return end - start;
  }

  static int getEncodedSize(int length) {
    return length + 2 * getLengthFieldSize(length);
  }

  private static int getLengthFieldSize(int length) {
    return length < LONG_LENGTH_MARKER ? 1 : 5;
  }

  private int readLength(int offset) {
    int length = data[offset] & 0xff;
    return length < LONG_LENGTH_MARKER ? length : (int) KeyHasher.INT_VIEW.get(data, offset + 1);
  }

  int getNextOffset(int offset) {
    return offset + getEncodedSize(readLength(offset));
  }

  int getPreviousOffset(int offset) {
    int length = data[offset - 1] & 0xff;
    return offset
        - getEncodedSize(
            length < LONG_LENGTH_MARKER ? length : (int) KeyHasher.INT_VIEW.get(data, offset - 5));
  }

  /**
   * Returns the offset of the element at {@code elementIndex}, or the end offset for {@code count}.
   */
  int findElementOffset(int elementIndex) {
    boolean forward = elementIndex <= count / 2;
    int offset = forward ? start : end;
    for (int remainingSteps = forward ? elementIndex : count - elementIndex;
        remainingSteps > 0;
        remainingSteps--) {
      offset = forward ? getNextOffset(offset) : getPreviousOffset(offset);
    }
    return offset;
  }

  byte[] getElement(int offset) {
    int length = readLength(offset);
    return Arrays.copyOfRange(
        data, offset + getLengthFieldSize(length), offset + getLengthFieldSize(length) + length);
  }

  void getElement(int offset, ByteSink sink) {
    int length = readLength(offset);
    sink.accept(data, offset + getLengthFieldSize(length), length);
  }

  boolean elementEquals(int offset, byte[] element) {
    int length = readLength(offset);
    int from = offset + getLengthFieldSize(length);
    return Arrays.equals(data, from, from + length, element, 0, element.length);
  }

  void insertElement(int position, byte[] element) {
    int encodedSize = getEncodedSize(element.length);
    boolean atFront = position == start && count > 0;
    int relativeOffset = position - start;
    if (atFront ? start < encodedSize : data.length - end < encodedSize) {
      int usedBytes = getUsedBytes();
      byte[] grownData =
          new byte[usedBytes + encodedSize + Math.min(usedBytes, ListValue.CHUNK_BYTES / 2)];
      int newStart = atFront ? grownData.length - usedBytes : 0;
      System.arraycopy(data, start, grownData, newStart, usedBytes);
      data = grownData;
      start = newStart;
      end = newStart + usedBytes;
    }
    if (atFront) {
      start -= encodedSize;
    } else {
      System.arraycopy(
          data,
          start + relativeOffset,
          data,
          start + relativeOffset + encodedSize,
          getUsedBytes() - relativeOffset);
      end += encodedSize;
    }
    writeElement(start + relativeOffset, encodedSize, element);
    count++;
  }

  private void writeElement(int offset, int encodedSize, byte[] element) {
    data[offset] = (byte) Math.min(element.length, LONG_LENGTH_MARKER);
    data[offset + encodedSize - 1] = data[offset];
    if (element.length >= LONG_LENGTH_MARKER) {
      KeyHasher.INT_VIEW.set(data, offset + 1, element.length);
      KeyHasher.INT_VIEW.set(data, offset + encodedSize - 5, element.length);
    }
    System.arraycopy(element, 0, data, offset + getLengthFieldSize(element.length), element.length);
  }

  void removeRange(int from, int to, int elementCount) {
    if (from == start) {
      start = to;
    } else {
      System.arraycopy(data, to, data, from, end - to);
      end -= to - from;
    }
    count -= elementCount;
  }
}
