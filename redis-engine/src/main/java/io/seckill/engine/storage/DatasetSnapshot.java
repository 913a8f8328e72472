package io.seckill.engine.storage;

import static java.util.Objects.requireNonNull;

import io.seckill.engine.datatype.SegmentedHashTable;
import io.seckill.engine.keyspace.Keyspace;
import io.seckill.engine.rdb.RdbFile;
import io.seckill.engine.script.FunctionCommands;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** A point-in-time copy of all data. Any thread may write it while the engine keeps running. */
record DatasetSnapshot(List<SegmentedHashTable> databases, List<String> libraries) {
  /** Incremental syncs prevent one large fsync from delaying the log's fsyncs. */
  private static final int SYNC_INTERVAL_BYTES = 2 << 20;

  static DatasetSnapshot of(Keyspace keyspace, FunctionCommands functions) {
    return new DatasetSnapshot(keyspace.snapshotTables(), functions.getLibrarySources());
  }

  /**
   * Writes a temporary file and renames it atomically to {@code target}. An interrupt aborts the
   * write.
   */
  void writeFile(EngineDataDirectory directory, Path target) throws IOException {
    Path temporaryFile = directory.getTemporaryFile();
    try {
      try (FileChannel file = EngineDataDirectory.openForWriting(temporaryFile)) {
        file.truncate(0);
        RdbFile.writeSnapshot(
            databases,
            libraries,
            (bytes, offset, length) -> writeChunk(file, ByteBuffer.wrap(bytes, offset, length)));
        file.force(true);
      }
      Files.move(temporaryFile, target, StandardCopyOption.ATOMIC_MOVE);
      directory.syncDirectory();
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    } finally {
      Files.deleteIfExists(temporaryFile);
    }
  }

  private static void writeChunk(FileChannel file, ByteBuffer bytes) {
    try {
      long startPosition = file.position();
      while (bytes.hasRemaining()) {
        file.write(bytes);
      }
      if (startPosition / SYNC_INTERVAL_BYTES != file.position() / SYNC_INTERVAL_BYTES) {
        file.force(false);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
