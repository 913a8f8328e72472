package io.seckill.engine.storage;

import io.seckill.engine.logging.EngineLog;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The active log and its handling of disk failures. A reserve file preallocates disk space, so that
 * the commit that fills the disk can still be written. Writes are rejected until the reserve is
 * restored.
 */
final class AppendOnlyLog {
  static final String DIVERGED_MESSAGE = "a write failed half-way, and the log is being rewritten";

  private static final int RESERVE_BYTES = 4 << 20;

  private final EngineDataDirectory directory;
  private final Path reserveFile;
  private final AtomicBoolean syncing = new AtomicBoolean();

  AppendOnlyLogWriter writer;
  volatile long generation;

  /** The cause for which writes are rejected, or null. */
  volatile @Nullable IOException failure;

  /** Whether memory holds writes that could not be logged; reads are then rejected too. */
  boolean hasUnwrittenData;

  /** Whether memory holds a partially applied write that is not in the log. */
  boolean diverged;

  /** The latest generation whose log may not reproduce the data in memory. */
  private volatile long untrustedGeneration = -1;

  /** The latest generation whose snapshot was written. */
  private long snapshotGeneration;

  AppendOnlyLog(EngineDataDirectory directory, long generation, long validBytes)
      throws IOException {
    this.directory = directory;
    this.reserveFile = directory.path.resolve("engine.spare");
    this.generation = generation;
    this.writer =
        new AppendOnlyLogWriter(directory.getGenerationFile(generation, "log"), validBytes);
    directory.syncDirectory();
    allocateReserveFile();
  }

  /**
   * Returns false if this cycle's writes could not be stored; its replies must then not be sent.
   */
  boolean commitPendingWrites(boolean sync) {
    if (hasUnwrittenData || tryCommit(sync)) {
      return true;
    }
    EngineLog.logWarning("Cannot write the log, so writes are rejected: " + failure);
    hasUnwrittenData = !(reserveFile.toFile().delete() && tryCommit(sync));
    return !hasUnwrittenData;
  }

  private boolean tryCommit(boolean sync) {
    try {
      writer.commitPendingWrites(sync);
      return true;
    } catch (IOException e) {
      failure = e;
      return false;
    }
  }

  /** After a failure, tests whether the disk is writable again. */
  void tryRecover() {
    if (failure != null) {
      hasUnwrittenData = hasUnwrittenData && !tryCommit(true);
      if (!hasUnwrittenData && !needsSnapshot() && allocateReserveFile()) {
        EngineLog.logWarning("The log can be written again");
      }
    }
  }

  /** Whether the log is untrusted, so that writes are rejected until a new snapshot exists. */
  boolean needsSnapshot() {
    return untrustedGeneration >= snapshotGeneration;
  }

  private void markUntrusted(IOException cause) {
    untrustedGeneration = generation;
    failure = cause;
  }

  void markDiverged() {
    EngineLog.logWarning("Writes are rejected: " + DIVERGED_MESSAGE);
    diverged = true;
    markUntrusted(new IOException(DIVERGED_MESSAGE));
  }

  /**
   * Records this generation's snapshot. A failure after the snapshot was taken remains in effect.
   */
  void onSnapshotWritten() {
    snapshotGeneration = generation;
    diverged &= needsSnapshot();
    tryRecover();
  }

  private boolean allocateReserveFile() {
    try (FileChannel file = EngineDataDirectory.openForWriting(reserveFile)) {
      ByteBuffer zeros = ByteBuffer.allocate(1 << 16);
      while (file.size() < RESERVE_BYTES) {
        file.write(zeros.clear(), file.size());
      }
      failure = null;
    } catch (IOException e) {
      failure = e;
    }
    return failure == null;
  }

  void syncInBackground(Executor executor) {
    AppendOnlyLogWriter targetWriter = writer;
    if (syncing.compareAndSet(false, true)) {
      executor.execute(
          () -> {
            syncWriter(targetWriter);
            syncing.set(false);
          });
    }
  }

  void syncWriter(AppendOnlyLogWriter targetWriter) {
    try {
      targetWriter.syncFile();
    } catch (ClosedChannelException e) {
      // The log was rotated, and closing it synced it.
    } catch (IOException e) {
      EngineLog.logWarning("Cannot sync the log, so writes are rejected: " + e);
      markUntrusted(e);
    }
  }

  /** Starts the next generation's log. The current log must be fully committed. */
  void rotateLog() throws IOException {
    writer.syncFile();
    long nextGeneration = generation + 1;
    Path path = directory.getGenerationFile(nextGeneration, "log");
    AppendOnlyLogWriter nextWriter;
    try {
      nextWriter = new AppendOnlyLogWriter(path, 0);
    } catch (IOException e) {
      Files.deleteIfExists(path);
      throw e;
    }
    AppendOnlyLogWriter previousWriter = writer;
    writer = nextWriter;
    generation = nextGeneration;
    try (previousWriter) {
      directory.syncDirectory();
    }
  }

  /** Closes the log. Returns false if data could not be written. */
  boolean close() {
    hasUnwrittenData = !tryCommit(true);
    try {
      writer.close();
      Files.deleteIfExists(reserveFile);
    } catch (IOException e) {
      EngineLog.logWarning("Cannot close the log of generation " + generation + ": " + e);
      return false;
    }
    return !hasUnwrittenData;
  }
}
