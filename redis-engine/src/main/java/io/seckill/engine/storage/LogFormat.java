package io.seckill.engine.storage;

import io.seckill.engine.protocol.ByteStrings;
import java.util.zip.CRC32C;

/**
 * The layout of a log file, which every later release must be able to read.
 *
 * <p>After the signature come frames. A frame's header is three big-endian ints: the length of its
 * body, the CRC-32C of the body, and the CRC-32C of those eight bytes. A frame is replayed
 * completely or not at all. Its body is a sequence of records, each a tag byte and then unsigned
 * LEB128 numbers:
 *
 * <ul>
 *   <li>{@code CLOCK}: the time, in milliseconds since 1970, at which the next commands ran;
 *   <li>{@code DATABASE}: the number of the database that they ran in;
 *   <li>{@code COMMAND}: the argument count, then the length and bytes of each.
 * </ul>
 *
 * <p>A negated length marks a frame that ends inside a script or transaction. It is replayed only
 * if all following frames exist, up to one with a positive length.
 */
final class LogFormat {
  static final byte[] SIGNATURE = ByteStrings.of("SECKILL LOG 001\n");
  static final int HEADER_BYTES = 12;
  static final byte CLOCK = 1;
  static final byte DATABASE = 2;
  static final byte COMMAND = 3;

  private LogFormat() {}

  static int computeChecksum(byte[] bytes, int offset, int length) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, offset, length);
    return (int) crc.getValue();
  }
}
