package io.seckill.engine.command.impl;

import io.seckill.engine.datatype.MutableStringValue;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.RedisCommandException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Redis's HyperLogLog string format, so that values are interchangeable with Redis: a header, then
 * 16,384 registers, either dense (six bits each) or run-length encoded.
 */
final class HyperLogLogCodec {
  static final int REGISTER_COUNT = 1 << 14;

  private static final int HEADER_BYTES = 16;
  private static final int DENSE_BYTES = HEADER_BYTES + REGISTER_COUNT * 6 / 8;
  private static final int RANK_BITS = 50;
  private static final int MAX_SPARSE_RANK = 32;
  private static final byte[] MAGIC = ByteStrings.of("HYLL");

  private HyperLogLogCodec() {}

  static MutableStringValue requireValid(MutableStringValue string) {
    byte[] bytes = string.getArray();
    if (string.size() < HEADER_BYTES
        || !Arrays.equals(bytes, 0, 4, MAGIC, 0, 4)
        || (isDense(string) ? string.size() != DENSE_BYTES : bytes[4] != 1)) {
      throw new RedisCommandException("WRONGTYPE Key is not a valid HyperLogLog string value.");
    }
    return string;
  }

  static boolean isDense(MutableStringValue string) {
    return string.getArray()[4] == 0;
  }

  /** Returns a negative value if the cached count is stale. */
  static long getCachedCount(MutableStringValue string) {
    return ByteBuffer.wrap(string.getArray()).order(ByteOrder.LITTLE_ENDIAN).getLong(8);
  }

  static void setCachedCount(byte[] sketch, long count) {
    ByteBuffer.wrap(sketch).order(ByteOrder.LITTLE_ENDIAN).putLong(8, count);
  }

  /** MurmurHash64A, with Redis's seed. */
  static long computeHash(byte[] element) {
    long multiplier = 0xc6a4a7935bd1e995L;
    long hash = 0xadc83b19L ^ (element.length * multiplier);
    ByteBuffer input = ByteBuffer.wrap(element).order(ByteOrder.LITTLE_ENDIAN);
    while (input.remaining() >= 8) {
      long word = input.getLong() * multiplier;
      hash = (hash ^ ((word ^ (word >>> 47)) * multiplier)) * multiplier;
    }
    if (input.hasRemaining()) {
      for (int shift = 0; input.hasRemaining(); shift += 8) {
        hash ^= (input.get() & 0xffL) << shift;
      }
      hash *= multiplier;
    }
    hash = (hash ^ (hash >>> 47)) * multiplier;
    return hash ^ (hash >>> 47);
  }

  static int getRegisterIndex(long hash) {
    return (int) hash & (REGISTER_COUNT - 1);
  }

  static byte getRank(long hash) {
    return (byte) (Long.numberOfTrailingZeros((hash >>> 14) | (1L << RANK_BITS)) + 1);
  }

  static int getDenseRank(byte[] sketch, int register) {
    int offset = HEADER_BYTES + register * 6 / 8;
    int highByte = offset + 1 < DENSE_BYTES ? sketch[offset + 1] : 0;
    return (((highByte << 8) | (sketch[offset] & 0xff)) >> (register * 6 % 8)) & 63;
  }

  static void setDenseRank(byte[] sketch, int register, int rank) {
    int offset = HEADER_BYTES + register * 6 / 8;
    int changedBits = (getDenseRank(sketch, register) ^ rank) << (register * 6 % 8);
    sketch[offset] ^= (byte) changedBits;
    if (changedBits > 0xff) {
      sketch[offset + 1] ^= (byte) (changedBits >> 8);
    }
  }

  /** Sets each of {@code registers} to the maximum of itself and the register in {@code string}. */
  static void mergeInto(byte[] registers, MutableStringValue string) {
    byte[] sketch = string.getArray();
    if (isDense(string)) {
      for (int i = 0; i < REGISTER_COUNT; i++) {
        registers[i] = (byte) Math.max(registers[i], getDenseRank(sketch, i));
      }
      return;
    }
    int registerIndex = 0;
    for (int offset = HEADER_BYTES;
        offset < string.size() && registerIndex <= REGISTER_COUNT;
        offset++) {
      int opcode = sketch[offset] & 0xff;
      if (opcode < 0x40) {
        registerIndex += opcode + 1;
      } else if (opcode < 0x80) {
        registerIndex +=
            ++offset < string.size()
                ? ((opcode & 0x3f) << 8) + (sketch[offset] & 0xff) + 1
                : 2 * REGISTER_COUNT;
      } else {
        for (int runLength = opcode & 3; runLength >= 0; runLength--, registerIndex++) {
          if (registerIndex < REGISTER_COUNT) {
            registers[registerIndex] =
                (byte) Math.max(registers[registerIndex], ((opcode >> 2) & 31) + 1);
          }
        }
      }
    }
    if (registerIndex != REGISTER_COUNT) {
      throw new RedisCommandException("INVALIDOBJ Corrupted HLL object detected");
    }
  }

  static byte[] encodeRegisters(byte[] registers, long maxSparseBytes) {
    ByteBuffer sparse = ByteBuffer.allocate(HEADER_BYTES + REGISTER_COUNT).position(HEADER_BYTES);
    byte[] zeros = new byte[REGISTER_COUNT];
    int offset = 0;
    while (offset < REGISTER_COUNT
        && registers[offset] <= MAX_SPARSE_RANK
        && sparse.position() <= maxSparseBytes) {
      int runLength =
          Arrays.mismatch(registers, offset, REGISTER_COUNT, zeros, offset, REGISTER_COUNT);
      runLength = runLength < 0 ? REGISTER_COUNT - offset : runLength;
      if (runLength > 64) {
        sparse.putShort((short) (0x4000 | (runLength - 1)));
      } else if (runLength > 0) {
        sparse.put((byte) (runLength - 1));
      } else {
        while (runLength < 4
            && offset + runLength < REGISTER_COUNT
            && registers[offset + runLength] == registers[offset]) {
          runLength++;
        }
        sparse.put((byte) (0x80 | ((registers[offset] - 1) << 2) | (runLength - 1)));
      }
      offset += runLength;
    }
    boolean dense = offset < REGISTER_COUNT || sparse.position() > maxSparseBytes;
    byte[] sketch =
        dense ? new byte[DENSE_BYTES] : Arrays.copyOf(sparse.array(), sparse.position());
    for (int i = 0; dense && i < REGISTER_COUNT; i++) {
      setDenseRank(sketch, i, registers[i]);
    }
    System.arraycopy(MAGIC, 0, sketch, 0, MAGIC.length);
    sketch[4] = (byte) (dense ? 0 : 1);
    setCachedCount(sketch, Long.MIN_VALUE);
    return sketch;
  }

  /** Otmar Ertl's improved raw estimator, which Redis uses too. */
  static long estimateCardinality(byte[] registers) {
    int[] histogram = new int[64];
    for (byte rank : registers) {
      histogram[rank]++;
    }
    double m = REGISTER_COUNT;
    double z = m * computeTau((m - histogram[RANK_BITS + 1]) / m);
    for (int rank = RANK_BITS; rank >= 1; rank--) {
      z = (z + histogram[rank]) / 2;
    }
    return Math.round(0.5 / Math.log(2) * m * m / (z + m * computeSigma(histogram[0] / m)));
  }

  private static double computeSigma(double fraction) {
    if (fraction == 1) {
      return Double.POSITIVE_INFINITY;
    }
    double sum = fraction;
    double power = fraction;
    for (int k = 0; k < 64; k++) {
      power *= power;
      sum += Math.scalb(power, k);
    }
    return sum;
  }

  private static double computeTau(double fraction) {
    if (fraction == 0) {
      return 0;
    }
    double sum = 1 - fraction;
    double root = fraction;
    for (int k = 1; k < 64; k++) {
      root = Math.sqrt(root);
      sum -= Math.scalb((1 - root) * (1 - root), -k);
    }
    return sum / 3;
  }
}
