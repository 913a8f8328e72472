package io.seckill.engine.command.impl;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.datatype.MutableStringValue;
import io.seckill.engine.keyspace.KeyspaceDatabase;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.RedisNumbers;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** The commands that treat a string as a bit array. */
public final class BitmapCommands {
  private BitmapCommands() {}

  public static void registerCommands(CommandTable table) {
    table.beginGroup("bitmap");
    table.addAllocatingWriteCommand("setbit", 4, BitmapCommands::handleSetBit);
    table.addReadCommand("getbit", 3, BitmapCommands::handleGetBit).markFast();
    table.addReadCommand("bitcount", -2, BitmapCommands::handleBitCount);
    table.addReadCommand("bitpos", -3, BitmapCommands::handleBitPos);
    table.addAllocatingWriteCommand("bitop", -4, BitmapCommands::handleBitOp).withKeys(2, -1, 1);
    table.addAllocatingWriteCommand("bitfield", -2, BitFieldCommand::handleBitField);
    table.addReadCommand("bitfield_ro", -2, BitFieldCommand::handleBitField).markFast();
  }

  /** If {@code width} is positive, {@code #n} denotes the n-th field of that width. */
  static long parseBitOffset(CommandCall call, int argIndex, int width) {
    byte[] arg = call.args[argIndex];
    boolean fieldIndexed = width > 0 && arg.length > 0 && arg[0] == '#';
    long parsedOffset = RedisNumbers.parseLongOrDefault(arg, fieldIndexed ? 1 : 0, arg.length, -1);
    long offset = fieldIndexed ? Math.min(parsedOffset, 1L << 40) * width : parsedOffset;
    call.requireCondition(
        offset >= 0 && offset / 8 < call.context.getMaxStringBytes(),
        "bit offset is not an integer or out of range");
    return offset;
  }

  static int getBit(MutableStringValue string, long offset) {
    return offset / 8 < string.size()
        ? (string.getArray()[(int) (offset / 8)] >> (7 - (int) (offset & 7))) & 1
        : 0;
  }

  static void setBit(MutableStringValue string, long offset, long bit) {
    int byteIndex = (int) (offset / 8);
    int mask = 0x80 >> (int) (offset & 7);
    string.getArray()[byteIndex] =
        (byte)
            (bit == 0 ? string.getArray()[byteIndex] & ~mask : string.getArray()[byteIndex] | mask);
  }

  private static void handleGetBit(CommandCall call) {
    long offset = parseBitOffset(call, 2, 0);
    call.out.writeInteger(getBit(call.db.getString(call.db.findKey(call.getKey())), offset));
  }

  private static void handleSetBit(CommandCall call) {
    long offset = parseBitOffset(call, 2, 0);
    call.requireCondition(
        call.isArg(3, "0") || call.isArg(3, "1"), "bit is not an integer or out of range");
    int length = ByteStrings.checkAllocationSize(offset / 8 + 1);
    MutableStringValue string =
        call.db.getOrCreateString(call.db.findKey(call.getKey()), call.getKey());
    int previousBit = getBit(string, offset);
    if (length > string.size() || previousBit != call.parseLong(3)) {
      string.padToLength(length);
      setBit(string, offset, call.parseLong(3));
      call.db.signalModified(call.getKey(), string, '$', "setbit");
    }
    call.out.writeInteger(previousBit);
  }

  /** The bit offsets from {@code first} to {@code last}, inclusive. */
  private record BitRange(long first, long last) {
    static BitRange of(long start, long end, boolean isBitUnit, int byteCount) {
      long size = isBitUnit ? 8L * byteCount : byteCount;
      long first = Math.min(size, Math.max(0, start < 0 ? start + size : start));
      long last = Math.min(size - 1, Math.max(0, end < 0 ? end + size : end));
      return isBitUnit ? new BitRange(first, last) : new BitRange(8 * first, 8 * last + 7);
    }

    boolean hasWord(long bitOffset) {
      return bitOffset % 8 == 0 && bitOffset + 63 <= last;
    }
  }

  private static void handleBitCount(CommandCall call) {
    long handle = call.db.findKey(call.getKey());
    MutableStringValue string = call.db.getString(handle);
    if (handle < 0) {
      call.out.writeInteger(0);
      return;
    }
    call.requireSyntax(call.getArgCount() != 3 && call.getArgCount() <= 5);
    long start = call.getArgCount() > 2 ? call.parseLong(2) : 0;
    long end = call.getArgCount() > 2 ? call.parseLong(3) : -1;
    if (start < 0 && end < start) {
      call.out.writeInteger(0);
      return;
    }
    BitRange range =
        BitRange.of(
            start,
            end,
            call.getArgCount() == 5 && call.parseChoice(4, "bit", "byte"),
            string.size());
    ByteBuffer words = ByteBuffer.wrap(string.getArray());
    long bitCount = 0;
    for (long bitOffset = range.first;
        bitOffset <= range.last;
        bitOffset += range.hasWord(bitOffset) ? 64 : 1) {
      bitCount +=
          range.hasWord(bitOffset)
              ? Long.bitCount(words.getLong((int) (bitOffset / 8)))
              : getBit(string, bitOffset);
    }
    call.out.writeInteger(bitCount);
  }

  private static void handleBitPos(CommandCall call) {
    long targetBit = call.parseLong(2);
    call.requireCondition(targetBit == 0 || targetBit == 1, "The bit argument must be 1 or 0.");
    long handle = call.db.findKey(call.getKey());
    MutableStringValue string = call.db.getString(handle);
    if (handle < 0) {
      call.out.writeInteger(-targetBit);
      return;
    }
    call.requireSyntax(call.getArgCount() <= 6);
    long start = call.getArgCount() > 3 ? call.parseLong(3) : 0;
    boolean isBitUnit = call.getArgCount() == 6 && call.parseChoice(5, "bit", "byte");
    BitRange range =
        BitRange.of(
            start, call.getArgCount() > 4 ? call.parseLong(4) : -1, isBitUnit, string.size());
    ByteBuffer words = ByteBuffer.wrap(string.getArray());
    long bitOffset = range.first;
    while (bitOffset <= range.last && getBit(string, bitOffset) != targetBit) {
      bitOffset +=
          range.hasWord(bitOffset) && words.getLong((int) (bitOffset / 8)) == targetBit - 1
              ? 64
              : 1;
    }
    // Without an end argument, the string is treated as padded with zeros.
    boolean padded = targetBit == 0 && call.getArgCount() <= 4 && range.first <= range.last;
    call.out.writeInteger(bitOffset <= range.last || padded ? bitOffset : -1);
  }

  private static void handleBitOp(CommandCall call) {
    String operation = call.getLowerCase(1);
    call.requireSyntax(List.of("and", "or", "xor", "not").contains(operation));
    call.requireCondition(
        !operation.equals("not") || call.getArgCount() == 4,
        "BITOP NOT must be called with a single source key.");
    List<MutableStringValue> sources =
        call.getArgsFrom(3).stream().map(key -> call.db.getString(call.db.findKey(key))).toList();
    byte[] result =
        Arrays.copyOf(
            sources.getFirst().getArray(),
            sources.stream().mapToInt(MutableStringValue::size).max().orElse(0));
    for (MutableStringValue source :
        operation.equals("not") ? sources : sources.subList(1, sources.size())) {
      applyBitOperation(operation.charAt(0), result, source.getArray(), source.size());
    }
    if (result.length == 0) {
      call.db.deleteKey(call.args[2]);
    } else {
      call.db.putContent(call.args[2], result, KeyspaceDatabase.NO_EXPIRY);
      call.db.signalModified(call.args[2], '$', "set");
    }
    call.out.writeInteger(result.length);
  }

  private static void applyBitOperation(char operation, byte[] result, byte[] source, int length) {
    for (int i = 0; i < length; i++) {
      result[i] =
          (byte)
              switch (operation) {
                case 'a' -> result[i] & source[i];
                case 'o' -> result[i] | source[i];
                case 'x' -> result[i] ^ source[i];
                default -> ~source[i];
              };
    }
    if (operation == 'a') {
      Arrays.fill(result, length, result.length, (byte) 0);
    }
  }
}
