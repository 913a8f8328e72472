package io.seckill.engine.rdb;

import io.seckill.engine.config.EngineStartupException;
import io.seckill.engine.datatype.RedisValue;
import io.seckill.engine.datatype.SegmentedHashTable;
import io.seckill.engine.keyspace.Keyspace;
import io.seckill.engine.keyspace.KeyspaceDatabase;
import io.seckill.engine.protocol.ByteSink;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.RedisCommandException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** Reads and writes a complete RDB file. */
public final class RdbFile {
  private RdbFile() {}

  /** Writes snapshot tables and function library sources. Any thread may call it. */
  public static void writeSnapshot(
      List<SegmentedHashTable> databases, List<String> libraries, ByteSink target) {
    RdbOutput out = new RdbOutput(target, 1 << 18);
    String.format(Locale.ROOT, "REDIS%04d", RdbFormat.WRITTEN_VERSION)
        .chars()
        .forEach(out::writeByte);
    writeLibraries(out, libraries);
    for (int id = 0; id < databases.size(); id++) {
      if (databases.get(id).size() > 0) {
        out.writeByte(RdbFormat.SELECT);
        out.writeLength(id);
        writeKeys(out, databases.get(id));
      }
    }
    out.writeByte(RdbFormat.END);
    out.writeChecksum();
  }

  static void writeLibraries(RdbOutput out, List<String> libraries) {
    for (String library : libraries) {
      out.writeByte(RdbFormat.FUNCTION);
      out.writeString(ByteStrings.of(library));
    }
  }

  private static void writeKeys(RdbOutput out, SegmentedHashTable keys) {
    for (long handle = keys.getFirstHandle(); handle >= 0; handle = keys.getNextHandle(handle)) {
      if (keys.getLong(handle) != KeyspaceDatabase.NO_EXPIRY) {
        out.writeByte(RdbFormat.EXPIRES_MILLIS);
        out.writeLittleEndian(keys.getLong(handle), 8);
      }
      out.writeByte(RdbValueCodec.getTypeCode(keys.getObject(handle)));
      keys.getKey(handle, out);
      RdbValueCodec.writeValue(out, keys, handle);
    }
  }

  /**
   * Loads every key, including expired ones, because a subsequent log may refer to them.
   *
   * @throws EngineStartupException with the file and the offset of the error
   */
  public static void readSnapshot(Path path, Keyspace keyspace, Consumer<String> libraries)
      throws IOException {
    try (InputStream source = Files.newInputStream(path)) {
      RdbInput in = new RdbInput(source, Files.size(path));
      try {
        RdbInput.readWithBoundsCheck(() -> readSnapshot(in, keyspace, libraries));
      } catch (RdbFormatException | RedisCommandException e) {
        throw new EngineStartupException(
            "Cannot load " + path + " at offset " + in.getOffset() + ": " + e.getMessage(), e);
      }
    }
  }

  private static Keyspace readSnapshot(RdbInput in, Keyspace keyspace, Consumer<String> libraries) {
    String magic = ByteStrings.toLatin1(in.readBytes(9));
    RdbFormatException.requireCondition(magic.matches("REDIS\\d{4}"), "not an RDB file");
    int version = Integer.parseInt(magic.substring(5));
    RdbFormatException.requireCondition(
        version <= RdbFormat.MAX_READABLE_VERSION,
        "RDB version " + version + " is newer than Redis 7.2's");
    KeyspaceDatabase db = keyspace.getDatabase(0);
    long expiryMillis = KeyspaceDatabase.NO_EXPIRY;
    for (int opcode; (opcode = in.readByte()) != RdbFormat.END; ) {
      switch (opcode) {
        case RdbFormat.SELECT -> db = keyspace.getDatabase(in.readLength());
        case RdbFormat.EXPIRES_MILLIS -> expiryMillis = Math.max(1, in.readLittleEndian(8));
        case RdbFormat.EXPIRES_SECONDS -> expiryMillis = Math.max(1, 1000 * in.readLittleEndian(4));
        case RdbFormat.FUNCTION -> libraries.accept(ByteStrings.toLatin1(in.readString()));
        case RdbFormat.FREQUENCY -> in.readByte();
        case RdbFormat.IDLE -> in.readLength();
        case RdbFormat.RESIZE -> {
          in.readLength();
          in.readLength();
        }
        case RdbFormat.AUX -> {
          in.readString();
          in.readString();
        }
        default -> {
          byte[] key = in.readString();
          Object content = RdbValueCodec.readValue(in, opcode);
          if (!(content instanceof RedisValue value && value.isRemovable())) {
            db.putContent(key, content, expiryMillis);
          }
          expiryMillis = KeyspaceDatabase.NO_EXPIRY;
        }
      }
    }
    long computedChecksum = in.getChecksum();
    long storedChecksum = version < 5 ? 0 : in.readLittleEndian(8);
    RdbFormatException.requireCondition(
        storedChecksum == 0 || storedChecksum == computedChecksum,
        "checksum mismatch: stored %016x, computed %016x"
            .formatted(storedChecksum, computedChecksum));
    return keyspace;
  }
}
