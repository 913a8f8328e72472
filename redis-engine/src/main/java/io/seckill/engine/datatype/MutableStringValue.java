package io.seckill.engine.datatype;

import io.seckill.engine.protocol.ByteStrings;
import java.util.Arrays;

/** A string that is changed in place, by {@code APPEND}, {@code SETRANGE} or the bit commands. */
public final class MutableStringValue extends RedisValue {
  private byte[] array;
  private int length;

  public MutableStringValue(byte[] array) {
    this.array = array;
    this.length = array.length;
  }

  @Override
  public String getTypeName() {
    return "string";
  }

  @Override
  public int size() {
    return length;
  }

  @Override
  public long estimateBytes() {
    return 48L + array.length;
  }

  @Override
  public MutableStringValue copy() {
    return new MutableStringValue(toBytes());
  }

  @Override
  public boolean isRemovable() {
    return false;
  }

  /** The array may be longer than {@link #size}; the remainder is zero-filled. */
  public byte[] getArray() {
    return array;
  }

  public byte[] toBytes() {
    return Arrays.copyOf(array, length);
  }

  public void padToLength(int minLength) {
    if (minLength > array.length) {
      array = ByteStrings.growArray(array, minLength);
    }
    length = Math.max(length, minLength);
  }

  public void writeBytes(int offset, byte[] bytes) {
    padToLength(offset + bytes.length);
    System.arraycopy(bytes, 0, array, offset, bytes.length);
  }
}
