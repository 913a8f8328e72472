package io.seckill.engine.storage;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Buffers a commit cycle's commands and appends them to one log file, as one frame unless they
 * exceed {@code SPILL_THRESHOLD_BYTES}.
 */
final class AppendOnlyLogWriter implements AutoCloseable {
  private static final int MAX_RETAINED_BYTES = 4 << 20;
  private static final int MAX_WRITE_BYTES = 1 << 20;
  private static final int MAX_VARINT_BYTES = 10;
  private static final long SPILL_THRESHOLD_BYTES =
      Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 16);

  private final FileChannel file;
  private long fileSize;

  /** The bytes at the end of the file that belong to an incomplete transaction or script. */
  private long unfinishedBytes;

  private byte[] buffer = new byte[64 * 1024];
  private int bufferEnd = LogFormat.HEADER_BYTES;

  /** The buffer offset up to which all transactions and scripts are complete. */
  private int commitBoundary = LogFormat.HEADER_BYTES;

  private long loggedClockMillis = -1;
  private int loggedDatabase = -1;

  /** Opens or creates {@code path} and appends after its first {@code validBytes} bytes. */
  AppendOnlyLogWriter(Path path, long validBytes) throws IOException {
    file = EngineDataDirectory.openForWriting(path);
    try {
      file.truncate(validBytes);
      fileSize = Math.max(validBytes, LogFormat.SIGNATURE.length);
      if (validBytes == 0) {
        writeFully(LogFormat.SIGNATURE, LogFormat.SIGNATURE.length, 0);
      }
      file.force(true);
    } catch (IOException e) {
      file.close();
      throw e;
    }
  }

  long getFileSize() {
    return fileSize;
  }

  /**
   * Reserves buffer space for {@code args}, so that logging cannot fail after the command has run.
   */
  void reserveCapacity(byte[][] args) {
    long requiredBytes = 4 * MAX_VARINT_BYTES;
    for (byte[] arg : args) {
      requiredBytes += arg.length + 5;
    }
    if (requiredBytes > buffer.length - bufferEnd) {
      spillOrGrowBuffer(requiredBytes);
    }
  }

  private void spillOrGrowBuffer(long requiredBytes) {
    if (bufferEnd + requiredBytes > SPILL_THRESHOLD_BYTES) {
      try {
        spillBuffer();
      } catch (IOException e) {
        // The data is still buffered, and this cycle's commit handles the disk failure.
      }
    }
    if (requiredBytes > buffer.length - bufferEnd) {
      long preferredCapacity = Math.min(2L * buffer.length, bufferEnd + SPILL_THRESHOLD_BYTES);
      buffer =
          Arrays.copyOf(
              buffer, Math.toIntExact(Math.max(bufferEnd + requiredBytes, preferredCapacity)));
    }
  }

  /**
   * Writes the buffer before the commit. It syncs, so that a power failure can tear only the last
   * frame.
   */
  private void spillBuffer() throws IOException {
    commitPendingWrites(true);
    int length = bufferEnd - LogFormat.HEADER_BYTES;
    if (length > 0) {
      writeFrame(-length, true);
      unfinishedBytes += bufferEnd;
      bufferEnd = LogFormat.HEADER_BYTES;
      // A final frame is required even if no command follows.
      writeRecord(LogFormat.CLOCK, loggedClockMillis);
    }
  }

  void appendCommand(int db, long nowMillis, byte[][] args) {
    reserveCapacity(args);
    if (nowMillis != loggedClockMillis) {
      loggedClockMillis = nowMillis;
      writeRecord(LogFormat.CLOCK, nowMillis);
    }
    if (db != loggedDatabase) {
      loggedDatabase = db;
      writeRecord(LogFormat.DATABASE, db);
    }
    writeRecord(LogFormat.COMMAND, args.length);
    for (byte[] arg : args) {
      writeVarint(arg.length);
      System.arraycopy(arg, 0, buffer, bufferEnd, arg.length);
      bufferEnd += arg.length;
    }
  }

  private void writeRecord(byte tag, long number) {
    buffer[bufferEnd++] = tag;
    writeVarint(number);
  }

  private void writeVarint(long number) {
    long remaining = number;
    for (; (remaining & ~0x7fL) != 0; remaining >>>= 7) {
      buffer[bufferEnd++] = (byte) (remaining | 0x80);
    }
    buffer[bufferEnd++] = (byte) remaining;
  }

  void markCommitBoundary() {
    commitBoundary = bufferEnd;
  }

  int getPendingBytes() {
    return commitBoundary - LogFormat.HEADER_BYTES;
  }

  /** Writes the commands up to the commit boundary. On failure they stay buffered for a retry. */
  void commitPendingWrites(boolean sync) throws IOException {
    int length = getPendingBytes();
    if (length == 0) {
      return;
    }
    writeFrame(length, sync);
    unfinishedBytes = 0;
    System.arraycopy(
        buffer, commitBoundary, buffer, LogFormat.HEADER_BYTES, bufferEnd - commitBoundary);
    bufferEnd -= length;
    commitBoundary = LogFormat.HEADER_BYTES;
    if (buffer.length > MAX_RETAINED_BYTES && bufferEnd < MAX_RETAINED_BYTES) {
      buffer = Arrays.copyOf(buffer, MAX_RETAINED_BYTES);
    }
  }

  private void writeFrame(int signedLength, boolean sync) throws IOException {
    int length = Math.abs(signedLength);
    ByteBuffer header = ByteBuffer.wrap(buffer);
    header
        .putInt(signedLength)
        .putInt(LogFormat.computeChecksum(buffer, LogFormat.HEADER_BYTES, length));
    header.putInt(LogFormat.computeChecksum(buffer, 0, 8));
    try {
      writeFully(buffer, LogFormat.HEADER_BYTES + length, fileSize);
      if (sync) {
        syncFile();
      }
    } catch (IOException e) {
      file.truncate(fileSize);
      throw e;
    }
    fileSize += LogFormat.HEADER_BYTES + length;
  }

  private void writeFully(byte[] bytes, int length, long position) throws IOException {
    for (int offset = 0; offset < length; ) {
      offset +=
          file.write(
              ByteBuffer.wrap(bytes, offset, Math.min(MAX_WRITE_BYTES, length - offset)),
              position + offset);
    }
  }

  /** Any thread may call this. */
  void syncFile() throws IOException {
    file.force(false);
  }

  @Override
  public void close() throws IOException {
    try (file) {
      file.truncate(fileSize - unfinishedBytes);
      syncFile();
    }
  }
}
