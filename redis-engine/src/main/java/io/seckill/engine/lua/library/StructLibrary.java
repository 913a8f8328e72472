package io.seckill.engine.lua.library;

import static io.seckill.engine.lua.LuaValues.boxNumber;
import static io.seckill.engine.lua.library.BuiltinFunction.defineFunction;

import io.seckill.engine.lua.LuaException;
import io.seckill.engine.lua.LuaTable;
import io.seckill.engine.lua.LuaValues;
import io.seckill.engine.protocol.ByteStrings;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;

/** The {@code struct} table: packs values into bytes by a format, and back. */
final class StructLibrary {
  private final LuaArguments args;
  private final String format;
  private int formatIndex;
  private boolean bigEndian;
  private int alignment = 1;

  /** The current format option and its size in bytes. */
  private char option;

  private int optionSize;

  private StructLibrary(LuaArguments args) {
    this.args = args;
    this.format = args.getString(1);
  }

  static LuaTable createTable() {
    LuaTable struct = new LuaTable();
    defineFunction(struct, "pack", args -> new StructLibrary(args).handlePack());
    defineFunction(struct, "unpack", args -> new StructLibrary(args).handleUnpack());
    defineFunction(struct, "size", args -> new StructLibrary(args).handleSize());
    return struct.makeReadOnly();
  }

  /** Advances to the next option that represents data. Returns false at the end of the format. */
  private boolean parseNextOption() {
    while (formatIndex < format.length()) {
      option = format.charAt(formatIndex++);
      optionSize =
          switch (option) {
            case 'b', 'B', 'x' -> 1;
            case 'h', 'H' -> 2;
            case 'f' -> 4;
            case 'l', 'L', 'T', 'd' -> 8;
            case 'c' -> parseSize(1);
            case 'i', 'I' -> parseSize(4);
            case 's' -> 0;
            default -> -1;
          };
      if (optionSize > 32 && option != 'c') {
        throw LuaException.withLocation(
            "integral size " + optionSize + " is larger than limit of 32");
      }
      if (optionSize >= 0) {
        return true;
      }
      switch (option) {
        case '>', '<', '=' -> bigEndian = option == '>';
        case '!' -> alignment = parseSize(8);
        default ->
            args.requireCondition(option == ' ', 1, "invalid format option '" + option + "'");
      }
      if (Integer.bitCount(alignment) != 1) {
        throw LuaException.withLocation("alignment " + alignment + " is not a power of 2");
      }
    }
    return false;
  }

  private int parseSize(int defaultValue) {
    int start = formatIndex;
    long value = 0;
    for (;
        formatIndex < format.length() && Character.isDigit(format.charAt(formatIndex));
        formatIndex++) {
      value = value * 10 + Character.digit(format.charAt(formatIndex), 10);
      if (value > Integer.MAX_VALUE) {
        throw LuaException.withLocation("integral size overflow");
      }
    }
    return formatIndex == start ? defaultValue : (int) value;
  }

  private int getPadding(long position) {
    return optionSize == 0 || option == 'c'
        ? 0
        : (int) (-position & (Math.min(optionSize, alignment) - 1));
  }

  private Object handlePack() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (int argPosition = 2; parseNextOption(); ) {
      out.writeBytes(new byte[getPadding(out.size())]);
      if (option == 'x') {
        out.write(0);
      } else if (option == 'c' || option == 's') {
        byte[] text = args.getBytes(argPosition);
        args.requireCondition(text.length >= optionSize, ++argPosition, "string too short");
        out.write(text, 0, optionSize == 0 ? text.length : optionSize);
        out.writeBytes(new byte[option == 's' ? 1 : 0]);
      } else {
        double value = args.getNumber(argPosition++);
        long bits =
            option == 'f'
                ? Float.floatToRawIntBits((float) value)
                : option == 'd'
                    ? Double.doubleToRawLongBits(value)
                    : LuaStringFormatter.toUnsigned(value);
        for (int i = 0; i < optionSize; i++) {
          int byteIndex = bigEndian ? optionSize - 1 - i : i;
          out.write(byteIndex < 8 ? (int) (bits >>> (8 * byteIndex)) : 0);
        }
      }
    }
    return ByteStrings.toLatin1(out.toByteArray());
  }

  private Object handleUnpack() {
    String data = args.getString(2);
    int position = args.getInt(3, 1) - 1;
    args.requireCondition(position >= 0, 3, "offset must be 1 or greater");
    List<Object> values = new ArrayList<>();
    while (parseNextOption()) {
      position += getPadding(position);
      if (option == 'c' && optionSize == 0) {
        if (values.isEmpty()
            || !(LuaValues.toNumber(values.getLast()) instanceof Double previousValue)) {
          throw LuaException.withLocation("format 'c0' needs a previous size");
        }
        optionSize = previousValue.intValue();
        values.removeLast();
      }
      args.requireCondition(
          optionSize >= 0 && position >= 0 && optionSize <= data.length() - position,
          2,
          "data string too short");
      if (option == 's') {
        optionSize = data.indexOf(0, position) + 1 - position;
        if (optionSize <= 0) {
          throw LuaException.withLocation("unfinished string in data");
        }
        values.add(data.substring(position, position + optionSize - 1));
      } else if (option != 'x') {
        values.add(
            option == 'c'
                ? data.substring(position, position + optionSize)
                : boxNumber(decodeNumber(data, position)));
      }
      position += optionSize;
    }
    values.add(boxNumber(position + 1));
    return values.toArray();
  }

  private double decodeNumber(String data, int position) {
    long bits = 0;
    for (int i = 0; i < optionSize; i++) {
      bits = (bits << 8) | data.charAt(position + (bigEndian ? i : optionSize - 1 - i));
    }
    int unusedBitCount = Math.max(0, 64 - 8 * optionSize);
    return switch (option) {
      case 'f' -> Float.intBitsToFloat((int) bits);
      case 'd' -> Double.longBitsToDouble(bits);
      case 'b', 'h', 'i', 'l' -> (double) ((bits << unusedBitCount) >> unusedBitCount);
      default -> (double) bits + (bits < 0 ? 0x1p64 : 0);
    };
  }

  private Object handleSize() {
    long totalBytes = 0;
    while (parseNextOption()) {
      args.requireCondition(option != 's', 1, "option 's' has no fixed size");
      args.requireCondition(option != 'c' || optionSize > 0, 1, "option 'c0' has no fixed size");
      totalBytes += getPadding(totalBytes) + (long) optionSize;
    }
    return boxNumber((double) totalBytes);
  }
}
