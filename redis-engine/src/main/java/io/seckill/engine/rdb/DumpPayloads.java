package io.seckill.engine.rdb;

import io.seckill.engine.datatype.RedisValue;
import io.seckill.engine.datatype.SegmentedHashTable;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.RedisCommandException;
import io.seckill.engine.protocol.ReplyBuffer;
import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** The payload of {@code DUMP} and {@code FUNCTION DUMP}: RDB data, a version and a checksum. */
public final class DumpPayloads {
  private static final int FOOTER_BYTES = 10;

  private DumpPayloads() {}

  private static byte[] encodePayload(Consumer<RdbOutput> body) {
    ReplyBuffer bytes = new ReplyBuffer();
    RdbOutput out = new RdbOutput(bytes::writeRawBytes, 1024);
    body.accept(out);
    out.writeLittleEndian(RdbFormat.WRITTEN_VERSION, 2);
    out.writeChecksum();
    if (bytes.hasOverflowed()) {
      throw ReplyBuffer.createOverflowError();
    }
    return Arrays.copyOf(bytes.getBytes(), bytes.getSize());
  }

  private static RdbInput openPayload(byte[] payload) {
    int end = payload.length - FOOTER_BYTES;
    ByteBuffer footer = ByteBuffer.wrap(payload).order(ByteOrder.LITTLE_ENDIAN);
    if (end < 0
        || footer.getChar(end) > RdbFormat.MAX_READABLE_VERSION
        || footer.getLong(end + 2) != RdbFormat.updateCrc(0, payload, 0, end + 2)) {
      throw RedisCommandException.of("DUMP payload version or checksum are wrong");
    }
    return new RdbInput(new ByteArrayInputStream(payload), end);
  }

  public static byte[] encodeLibraries(List<String> sources) {
    return encodePayload(out -> RdbFile.writeLibraries(out, sources));
  }

  public static List<String> decodeLibraries(byte[] payload) {
    RdbInput in = openPayload(payload);
    List<String> sources = new ArrayList<>();
    try {
      while (!in.isAtEnd()) {
        RdbFormatException.requireCondition(
            in.readByte() == RdbFormat.FUNCTION, "given type is not a function");
        sources.add(ByteStrings.toLatin1(RdbInput.readWithBoundsCheck(in::readString)));
      }
    } catch (RdbFormatException e) {
      throw RedisCommandException.of(String.valueOf(e.getMessage()));
    }
    return sources;
  }

  public static byte[] encodeValue(SegmentedHashTable keys, long handle) {
    return encodePayload(
        out -> {
          out.writeByte(RdbValueCodec.getTypeCode(keys.getObject(handle)));
          RdbValueCodec.writeValue(out, keys, handle);
        });
  }

  /** Returns a {@link RedisValue}, or the bytes of a string. */
  public static Object decodeValue(byte[] payload) {
    RdbInput in = openPayload(payload);
    try {
      Object content =
          RdbInput.readWithBoundsCheck(() -> RdbValueCodec.readValue(in, in.readByte()));
      RdbFormatException.requireCondition(
          !(content instanceof RedisValue value && value.isRemovable()), "the value is empty");
      return content;
    } catch (RdbFormatException e) {
      throw RedisCommandException.of("Bad data format");
    }
  }
}
