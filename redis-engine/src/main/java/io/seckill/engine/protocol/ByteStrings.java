package io.seckill.engine.protocol;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.Locale;

/** Binary strings. As text they are Latin-1, which maps each byte to one character and back. */
public final class ByteStrings {
  public static final byte[] EMPTY = {};

  static final long MAX_ARRAY_BYTES =
      Math.min(Integer.MAX_VALUE - 16, Runtime.getRuntime().maxMemory() / 6);

  private ByteStrings() {}

  public static byte[] of(String text) {
    return text.getBytes(ISO_8859_1);
  }

  public static byte[] of(long number) {
    byte[] digits = new byte[RedisNumbers.getDecimalLength(number)];
    RedisNumbers.writeDigits(number, digits, digits.length);
    return digits;
  }

  public static String toLatin1(byte[] bytes) {
    return new String(bytes, ISO_8859_1);
  }

  public static String toLowerCase(byte[] bytes) {
    return toLatin1(bytes).toLowerCase(Locale.ROOT);
  }

  /**
   * Compares {@code bytes} case-insensitively with {@code keyword}, which must be lower-case ASCII.
   */
  public static boolean equalsKeyword(byte[] bytes, String keyword) {
    if (bytes.length != keyword.length()) {
      return false;
    }
    for (int i = 0; i < bytes.length; i++) {
      if (toLowerCase(bytes[i]) != keyword.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  public static int toLowerCase(byte character) {
    return character >= 'A' && character <= 'Z' ? character + ('a' - 'A') : character;
  }

  /**
   * Returns {@code length}, or throws an OOM reply if an array of that size could exhaust the heap.
   */
  public static int checkAllocationSize(long length) {
    if (length > MAX_ARRAY_BYTES) {
      throw new RedisCommandException(
          "OOM " + length + " bytes in one piece are too many for this heap");
    }
    return (int) length;
  }

  /** Returns a copy with a capacity of at least {@code minCapacity} bytes, doubled if possible. */
  public static byte[] growArray(byte[] bytes, long minCapacity) {
    long doubledCapacity = Math.min(MAX_ARRAY_BYTES, 2L * bytes.length);
    return Arrays.copyOf(bytes, checkAllocationSize(Math.max(minCapacity, doubledCapacity)));
  }
}
