package io.seckill.engine.rdb;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.LongStream;

/**
 * The constants of Redis's snapshot format. The engine writes version 10 (Redis 7.0) and reads up
 * to 11.
 */
final class RdbFormat {
  static final int WRITTEN_VERSION = 10;
  static final int MAX_READABLE_VERSION = 11;

  static final int STRING = 0;
  static final int LIST = 1;
  static final int SET = 2;
  static final int ZSET_TEXT = 3;
  static final int HASH = 4;
  static final int ZSET = 5;
  static final int LIST_ZIPLIST = 10;
  static final int SET_INTSET = 11;
  static final int ZSET_ZIPLIST = 12;
  static final int HASH_ZIPLIST = 13;
  static final int LIST_OF_ZIPLISTS = 14;
  static final int STREAM_1 = 15;
  static final int HASH_LISTPACK = 16;
  static final int ZSET_LISTPACK = 17;
  static final int LIST_OF_LISTPACKS = 18;
  static final int STREAM_2 = 19;
  static final int SET_LISTPACK = 20;
  static final int STREAM_3 = 21;

  static final int FUNCTION = 245;
  static final int IDLE = 248;
  static final int FREQUENCY = 249;
  static final int AUX = 250;
  static final int RESIZE = 251;
  static final int EXPIRES_MILLIS = 252;
  static final int EXPIRES_SECONDS = 253;
  static final int SELECT = 254;
  static final int END = 255;

  /** Slicing-by-8: row N holds the CRC of each byte followed by N zero bytes. */
  private static final long[] CRC_TABLE =
      LongStream.range(0, 8 * 256).map(index -> computeByteCrc(index % 256, index / 256)).toArray();

  private RdbFormat() {}

  /** CRC-64 with the Jones polynomial, reflected. */
  static long updateCrc(long initialCrc, byte[] bytes, int from, int to) {
    ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    long crc = initialCrc;
    int offset = from;
    for (; to - offset >= 8; offset += 8) {
      long mixed = crc ^ words.getLong(offset);
      crc = 0;
      for (int i = 0; i < 8; i++) {
        crc ^= CRC_TABLE[256 * (7 - i) + ((int) (mixed >>> (8 * i)) & 0xff)];
      }
    }
    for (; offset < to; offset++) {
      crc = CRC_TABLE[(int) (crc ^ bytes[offset]) & 0xff] ^ (crc >>> 8);
    }
    return crc;
  }

  private static long computeByteCrc(long value, long trailingZeroBytes) {
    long crc = value;
    for (int bit = 0; bit < 8 * (trailingZeroBytes + 1); bit++) {
      crc = (crc >>> 1) ^ (-(crc & 1) & 0x95ac9329ac4bc9b5L);
    }
    return crc;
  }
}
