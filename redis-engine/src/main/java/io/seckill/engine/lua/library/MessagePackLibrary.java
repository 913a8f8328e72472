package io.seckill.engine.lua.library;

import static io.seckill.engine.lua.LuaValues.NIL;
import static io.seckill.engine.lua.LuaValues.boxNumber;
import static io.seckill.engine.lua.library.BuiltinFunction.defineFunction;

import io.seckill.engine.lua.LuaException;
import io.seckill.engine.lua.LuaTable;
import io.seckill.engine.protocol.ByteStrings;
import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The {@code cmsgpack} table. */
final class MessagePackLibrary {
  /** Deeper tables are packed as nil, which also terminates cyclic references. */
  private static final int MAX_PACKED_DEPTH = 16;

  private static final int MAX_UNPACKED_DEPTH = 4000;

  private MessagePackLibrary() {}

  static LuaTable createTable() {
    LuaTable table = new LuaTable();
    defineFunction(table, "pack", MessagePackLibrary::handlePack);
    defineFunction(table, "unpack", args -> handleUnpack(args, 0, Integer.MAX_VALUE, false));
    defineFunction(table, "unpack_one", args -> handleUnpack(args, args.getInt(2, 0), 1, true));
    defineFunction(
        table, "unpack_limit", args -> handleUnpack(args, args.getInt(3, 0), args.getInt(2), true));
    return table.makeReadOnly();
  }

  private static Object handlePack(LuaArguments args) {
    args.requireCondition(args.getArgCount() > 0, 0, "MessagePack pack needs input.");
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (int position = 1; position <= args.getArgCount(); position++) {
      writeValue(out, args.get(position), 0);
    }
    return ByteStrings.toLatin1(out.toByteArray());
  }

  private static void writeValue(ByteArrayOutputStream out, Object value, int depth) {
    ByteStrings.checkAllocationSize(out.size());
    if (value instanceof String text) {
      if (text.length() >= 32 && text.length() < 256) {
        writeCodeAndValue(out, 0xd9, text.length(), 1);
      } else {
        writeHeader(out, text.length(), 32, 0xa0, 0xda);
      }
      out.writeBytes(ByteStrings.of(text));
    } else if (value instanceof Double number) {
      writeNumber(out, number);
    } else if (value instanceof LuaTable table && depth < MAX_PACKED_DEPTH) {
      Object[] keys = table.getKeys().toArray();
      boolean isArray =
          Stream.of(keys)
              .mapToInt(LuaTable::toArrayIndex)
              .allMatch(index -> index >= 1 && index <= keys.length);
      writeHeader(out, keys.length, 16, isArray ? 0x90 : 0x80, isArray ? 0xdc : 0xde);
      for (int i = 0; i < keys.length; i++) {
        if (!isArray) {
          writeValue(out, keys[i], depth + 1);
        }
        writeValue(out, isArray ? table.get(i + 1) : table.get(keys[i]), depth + 1);
      }
    } else {
      out.write(value instanceof Boolean booleanValue ? (booleanValue ? 0xc3 : 0xc2) : 0xc0);
    }
  }

  private static void writeHeader(
      ByteArrayOutputStream out, int length, int fixLimit, int fixCode, int code16) {
    if (length < fixLimit) {
      out.write(fixCode | length);
    } else {
      writeCodeAndValue(
          out, length <= 0xffff ? code16 : code16 + 1, length, length <= 0xffff ? 2 : 4);
    }
  }

  private static void writeNumber(ByteArrayOutputStream out, double number) {
    long integerPart = (long) number;
    if (integerPart != number || number >= 0x1p63) {
      boolean fitsFloat = (float) number == number;
      writeCodeAndValue(
          out,
          fitsFloat ? 0xca : 0xcb,
          fitsFloat ? Float.floatToRawIntBits((float) number) : Double.doubleToRawLongBits(number),
          fitsFloat ? 4 : 8);
    } else if (integerPart >= -32 && integerPart < 128) {
      out.write((int) integerPart);
    } else {
      int bitCount =
          integerPart < 0
              ? 65 - Long.numberOfLeadingZeros(~integerPart)
              : 64 - Long.numberOfLeadingZeros(integerPart);
      int sizeExponent = bitCount <= 8 ? 0 : bitCount <= 16 ? 1 : bitCount <= 32 ? 2 : 3;
      writeCodeAndValue(
          out, (integerPart < 0 ? 0xd0 : 0xcc) + sizeExponent, integerPart, 1 << sizeExponent);
    }
  }

  private static void writeCodeAndValue(
      ByteArrayOutputStream out, int code, long value, int byteCount) {
    out.write(code);
    out.write(ByteBuffer.allocate(8).putLong(value).array(), 8 - byteCount, byteCount);
  }

  private static Object handleUnpack(LuaArguments args, int offset, int limit, boolean withOffset) {
    ByteBuffer in = ByteBuffer.wrap(args.getBytes(1));
    if (offset < 0 || limit < 0) {
      throw LuaException.withLocation(
          "Invalid request to unpack with offset of "
              + offset
              + " and limit of "
              + in.limit()
              + ".");
    }
    if (offset > in.limit()) {
      throw LuaException.withLocation(
          "Start offset " + offset + " greater than input length " + in.limit() + ".");
    }
    in.position(offset);
    List<Object> values = new ArrayList<>();
    try {
      while (in.hasRemaining() && values.size() < limit) {
        values.add(readValue(in, 0));
      }
    } catch (BufferUnderflowException e) {
      throw LuaException.withLocation("Missing bytes in input.");
    }
    if (withOffset) {
      values.addFirst(boxNumber(in.hasRemaining() ? in.position() : -1));
    }
    return values.toArray();
  }

  private static Object readValue(ByteBuffer in, int depth) {
    int code = in.get() & 0xff;
    if (code < 0x80 || code >= 0xe0) {
      return boxNumber((byte) code);
    }
    if (code < 0xc0) {
      return code >= 0xa0
          ? readString(in, code & 31)
          : readTable(in, code & 15, code < 0x90, depth);
    }
    return switch (code) {
      case 0xc0 -> NIL;
      case 0xc2, 0xc3 -> code == 0xc3;
      case 0xca -> boxNumber((double) in.getFloat());
      case 0xcb -> boxNumber(in.getDouble());
      case 0xcc, 0xcd, 0xce -> boxNumber((double) readUnsigned(in, 1 << (code - 0xcc)));
      case 0xcf -> boxNumber(readUnsigned(in, 4) * 0x1p32 + readUnsigned(in, 4));
      case 0xd0 -> boxNumber(in.get());
      case 0xd1 -> boxNumber(in.getShort());
      case 0xd2 -> boxNumber(in.getInt());
      case 0xd3 -> boxNumber((double) in.getLong());
      case 0xd9, 0xda, 0xdb -> readString(in, readUnsigned(in, 1 << (code - 0xd9)));
      case 0xdc, 0xdd, 0xde, 0xdf ->
          readTable(in, readUnsigned(in, 2 << (code & 1)), code >= 0xde, depth);
      default -> throw LuaException.withLocation("Bad data format in input.");
    };
  }

  private static long readUnsigned(ByteBuffer in, int byteCount) {
    return byteCount == 1
        ? in.get() & 0xff
        : byteCount == 2 ? in.getChar() : Integer.toUnsignedLong(in.getInt());
  }

  private static Object readString(ByteBuffer in, long length) {
    if (length > in.remaining()) {
      throw new BufferUnderflowException();
    }
    byte[] bytes = new byte[(int) length];
    in.get(bytes);
    return ByteStrings.toLatin1(bytes);
  }

  private static Object readTable(ByteBuffer in, long count, boolean isMap, int depth) {
    if (depth == MAX_UNPACKED_DEPTH) {
      throw LuaException.withLocation("stack overflow");
    }
    LuaTable table = new LuaTable();
    for (int i = 1; i <= count; i++) {
      table.put(isMap ? readValue(in, depth + 1) : boxNumber(i), readValue(in, depth + 1));
    }
    return table;
  }
}
