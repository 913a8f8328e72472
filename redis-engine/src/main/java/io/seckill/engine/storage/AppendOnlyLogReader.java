package io.seckill.engine.storage;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandHost;
import io.seckill.engine.command.CommandSession;
import io.seckill.engine.command.RedisCommand;
import io.seckill.engine.config.EngineStartupException;
import io.seckill.engine.protocol.RedisCommandException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;

/** Replays one log file. */
final class AppendOnlyLogReader {
  private static final int SECTOR_BYTES = 512;

  private final CommandHost host;
  private final Path path;
  private final CommandSession session;
  private long offset;

  AppendOnlyLogReader(CommandHost host, Path path) {
    this.host = host;
    this.path = path;
    this.session = host.createInternalSession();
  }

  /**
   * Returns the length of the valid prefix, which is less than the file size if the tail is
   * truncated.
   */
  long replayLog() throws IOException {
    // A validation pass comes first, because a frame may apply only if later frames exist.
    long validBytes = scanFrames(Files.size(path), body -> {});
    return validBytes == 0 ? 0 : scanFrames(validBytes, this::applyFrame);
  }

  /**
   * Passes the valid frames before {@code limitBytes} to {@code frameConsumer}. Returns the end
   * offset of the last frame that completes a commit.
   */
  private long scanFrames(long limitBytes, Consumer<ByteBuffer> frameConsumer) throws IOException {
    try (InputStream in = new BufferedInputStream(Files.newInputStream(path), 1 << 18)) {
      byte[] signature = in.readNBytes(LogFormat.SIGNATURE.length);
      if (limitBytes < LogFormat.SIGNATURE.length) {
        return 0;
      }
      if (!Arrays.equals(signature, LogFormat.SIGNATURE)) {
        requireTruncatedTail(signature.length, "the log signature is not recognized");
        return 0;
      }
      offset = signature.length;
      long committedEnd = offset;
      while (limitBytes - offset >= LogFormat.HEADER_BYTES) {
        ByteBuffer header = ByteBuffer.wrap(in.readNBytes(LogFormat.HEADER_BYTES));
        int length = Math.abs(header.getInt(0));
        if (length <= 0 || header.getInt(8) != LogFormat.computeChecksum(header.array(), 0, 8)) {
          requireTruncatedTail(
              offset + LogFormat.HEADER_BYTES, "invalid frame header, with body length " + length);
          break;
        }
        long frameEnd = offset + LogFormat.HEADER_BYTES + length;
        if (frameEnd > limitBytes) {
          break;
        }
        byte[] body = new byte[length];
        if (in.readNBytes(body, 0, length) < length
            || header.getInt(4) != LogFormat.computeChecksum(body, 0, length)) {
          requireTruncatedTail(frameEnd, "checksum mismatch in a frame of " + length + " bytes");
          break;
        }
        frameConsumer.accept(ByteBuffer.wrap(body));
        offset = frameEnd;
        committedEnd = header.getInt(0) > 0 ? frameEnd : committedEnd;
      }
      return committedEnd;
    }
  }

  /** After a power failure, a file can end in zeroed sectors that were never written. */
  private void requireTruncatedTail(long invalidEnd, String errorMessage) throws IOException {
    long writtenEnd = offset;
    try (InputStream in = new BufferedInputStream(Files.newInputStream(path))) {
      in.skipNBytes(offset);
      long position = offset;
      for (int nextByte; writtenEnd < invalidEnd && (nextByte = in.read()) >= 0; ) {
        position++;
        writtenEnd =
            nextByte == 0 ? writtenEnd : Math.ceilDiv(position, SECTOR_BYTES) * SECTOR_BYTES;
      }
    }
    if (writtenEnd >= invalidEnd) {
      throw createCorruptionError(errorMessage);
    }
  }

  private void applyFrame(ByteBuffer body) {
    try {
      while (body.hasRemaining()) {
        byte tag = body.get();
        long number = readVarint(body);
        switch (tag) {
          case LogFormat.CLOCK -> host.getKeyspace().nowMillis = number;
          case LogFormat.DATABASE -> session.db = host.getKeyspace().getDatabase(number);
          case LogFormat.COMMAND -> executeCommand(body, (int) number);
          default -> throw createCorruptionError("unknown record tag " + tag);
        }
      }
    } catch (RedisCommandException | BufferUnderflowException rejection) {
      throw new EngineStartupException(
          "Cannot replay " + path + " at offset " + offset + ": " + rejection.getMessage(),
          rejection);
    }
  }

  private void executeCommand(ByteBuffer body, int argCount) {
    byte[][] args = new byte[argCount][];
    for (int i = 0; i < argCount; i++) {
      args[i] = new byte[(int) readVarint(body)];
      body.get(args[i]);
    }
    RedisCommand command = host.getCommandTable().findCommand(args);
    if (command == null) {
      throw host.getCommandTable().createUnknownCommandError(args);
    }
    command.handler.execute(new CommandCall(host, session, command, args));
    session.out.clear();
  }

  private static long readVarint(ByteBuffer body) {
    long number = 0;
    for (int shift = 0; ; shift += 7) {
      byte nextByte = body.get();
      number |= (nextByte & 0x7fL) << shift;
      if (nextByte >= 0) {
        return number;
      }
    }
  }

  private EngineStartupException createCorruptionError(String errorMessage) {
    return new EngineStartupException(
        path + " is corrupt at offset " + offset + ": " + errorMessage);
  }
}
