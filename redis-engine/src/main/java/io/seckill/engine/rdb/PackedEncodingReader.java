package io.seckill.engine.rdb;

import io.seckill.engine.protocol.ByteStrings;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Reads Redis's packed encodings, each into a list of strings. */
final class PackedEncodingReader {
  private static final int END = 0xff;

  private final ByteBuffer in;
  private final List<byte[]> items = new ArrayList<>();

  private PackedEncodingReader(byte[] packedBytes) {
    in = ByteBuffer.wrap(packedBytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  static List<byte[]> readIntset(byte[] packedBytes) {
    PackedEncodingReader reader = new PackedEncodingReader(packedBytes);
    int width = reader.in.getInt();
    long itemCount = reader.in.getInt();
    if (width != 2 && width != 4 && width != 8) {
      throw new RdbFormatException("the intset width is " + width + ", expected 2, 4 or 8");
    }
    RdbFormatException.requireEqual(
        "the intset body length", itemCount * width, reader.in.remaining());
    while (reader.in.hasRemaining()) {
      reader.items.add(reader.readSignedInteger(width));
    }
    return reader.items;
  }

  static List<byte[]> readListpack(byte[] packedBytes) {
    PackedEncodingReader reader = new PackedEncodingReader(packedBytes);
    RdbFormatException.requireEqual("the listpack length", packedBytes.length, reader.in.getInt());
    int itemCount = reader.in.getShort() & 0xffff;
    for (int code; (code = reader.readUnsignedByte()) != END; ) {
      int start = reader.in.position() - 1;
      reader.items.add(reader.readListpackItem(code));
      reader.readBytes(ListpackWriter.getBackLengthBytes(reader.in.position() - start));
    }
    return reader.validateItemCount(itemCount);
  }

  private byte[] readListpackItem(int code) {
    if (code < 0xc0) {
      return code < 0x80 ? ByteStrings.of(code) : readBytes(code & 0x3f);
    }
    if (code < 0xf0) {
      return code < 0xe0
          ? ByteStrings.of((((code << 8) | readUnsignedByte()) << 19) >> 19)
          : readBytes(((code & 0xf) << 8) | readUnsignedByte());
    }
    if (code > 0xf4) {
      throw new RdbFormatException("unknown listpack encoding byte " + code);
    }
    return code == 0xf0
        ? readBytes(in.getInt())
        : readSignedInteger(code == 0xf4 ? 8 : code - 0xef);
  }

  static List<byte[]> readZiplist(byte[] packedBytes) {
    PackedEncodingReader reader = new PackedEncodingReader(packedBytes);
    RdbFormatException.requireEqual("the ziplist length", packedBytes.length, reader.in.getInt());
    reader.readBytes(4);
    int itemCount = reader.in.getShort() & 0xffff;
    for (int previousEntryLength; (previousEntryLength = reader.readUnsignedByte()) != END; ) {
      reader.readBytes(previousEntryLength == 0xfe ? 4 : 0);
      reader.items.add(reader.readZiplistItem(reader.readUnsignedByte()));
    }
    return reader.validateItemCount(itemCount);
  }

  private byte[] readZiplistItem(int code) {
    if (code < 0x80) {
      return readBytes(code < 0x40 ? code : ((code & 0x3f) << 8) | readUnsignedByte());
    }
    return switch (code) {
      case 0x80 -> readBytes(Integer.reverseBytes(in.getInt()));
      case 0xc0 -> readSignedInteger(2);
      case 0xd0 -> readSignedInteger(4);
      case 0xe0 -> readSignedInteger(8);
      case 0xf0 -> readSignedInteger(3);
      case 0xfe -> readSignedInteger(1);
      default -> {
        if (code <= 0xf0 || code >= 0xfe) {
          throw new RdbFormatException("unknown ziplist encoding byte " + code);
        }
        yield ByteStrings.of(code - 0xf1);
      }
    };
  }

  private List<byte[]> validateItemCount(int itemCount) {
    RdbFormatException.requireEqual("the byte count after the end marker", 0, in.remaining());
    if (itemCount != 0xffff) {
      RdbFormatException.requireEqual("the packed item count", itemCount, items.size());
    }
    return items;
  }

  private int readUnsignedByte() {
    return in.get() & 0xff;
  }

  private byte[] readBytes(int length) {
    if (length < 0 || length > in.remaining()) {
      throw new RdbFormatException(
          "a packed item has length " + length + ", but " + in.remaining() + " bytes remain");
    }
    byte[] bytes = new byte[length];
    in.get(bytes);
    return bytes;
  }

  private byte[] readSignedInteger(int byteCount) {
    long value = 0;
    for (int i = 0; i < byteCount; i++) {
      value = (value >>> 8) | ((long) in.get() << 56);
    }
    return ByteStrings.of(value >> (64 - 8 * byteCount));
  }
}
