package io.seckill.engine.datatype;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.security.SecureRandom;

/** A multiply-and-fold hash with secret seeds, so that clients cannot craft colliding keys. */
final class KeyHasher {
  static final VarHandle LONG_VIEW =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  static final VarHandle INT_VIEW =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  private static final SecureRandom SEED_GENERATOR = new SecureRandom();
  private static final long SEED_1 = SEED_GENERATOR.nextLong();
  private static final long SEED_2 = SEED_GENERATOR.nextLong();
  private static final long SEED_3 = SEED_GENERATOR.nextLong() | 1;

  private KeyHasher() {}

  static int computeHash(byte[] bytes, int offset, int length) {
    int end = offset + length;
    long state = SEED_2;
    int position = offset;
    for (; end - position > 16; position += 16) {
      state =
          multiplyAndFold(
              (long) LONG_VIEW.get(bytes, position) ^ SEED_1,
              (long) LONG_VIEW.get(bytes, position + 8) ^ state);
    }
    long low = 0;
    long high = 0;
    if (length >= 8) {
      low = (long) LONG_VIEW.get(bytes, Math.min(position, end - 8));
      high = (long) LONG_VIEW.get(bytes, end - 8);
    } else {
      for (; position < end; position++) {
        low = (low << 8) | (bytes[position] & 0xff);
      }
    }
    long mixed = multiplyAndFold(multiplyAndFold(low ^ SEED_1, high ^ state) ^ length, SEED_3);
    return (int) ((mixed * 0x9e3779b97f4a7c15L) >>> 32);
  }

  private static long multiplyAndFold(long left, long right) {
    return (left * right) ^ Math.multiplyHigh(left, right);
  }
}
