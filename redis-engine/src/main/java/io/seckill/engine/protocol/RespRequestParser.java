package io.seckill.engine.protocol;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Parses a client's byte stream into commands. Allocation is proportional to the bytes received,
 * never to the lengths that headers declare.
 */
public final class RespRequestParser {
  private static final int MAX_LINE_BYTES = 64 * 1024;
  private static final int MAX_RETAINED_BYTES = 256 * 1024;
  private static final int ARGUMENT_OVERHEAD_BYTES = 24;
  private static final byte[][] NO_ARGUMENTS = {};
  private static final long INCOMPLETE = Long.MIN_VALUE;
  private static final long INVALID = Long.MAX_VALUE;

  private byte[] buffer = ByteStrings.EMPTY;
  private int readOffset;
  private int writeOffset;

  private byte[][] arguments = NO_ARGUMENTS;
  private int expectedArgCount;
  private int receivedArgCount;
  private int bulkLength = -1;
  private long argumentBytes;

  public void appendInput(ByteBuffer bytes) {
    int length = bytes.remaining();
    if (length > buffer.length - writeOffset) {
      if (readOffset > 0) {
        System.arraycopy(buffer, readOffset, buffer, 0, writeOffset - readOffset);
        writeOffset -= readOffset;
        readOffset = 0;
      }
      if (length > buffer.length - writeOffset) {
        buffer = ByteStrings.growArray(buffer, (long) writeOffset + length);
      }
    }
    bytes.get(buffer, writeOffset, length);
    writeOffset += length;
  }

  /** Returns the bytes buffered for incomplete or unconsumed commands. */
  public long getPendingBytes() {
    return writeOffset - readOffset + argumentBytes;
  }

  /**
   * Returns the next complete command, or null. The parser is unusable after an error.
   *
   * @param authenticated if false, the argument count and length are limited
   */
  public byte @Nullable [][] parseNextCommand(boolean authenticated, long maxBulkBytes) {
    while (expectedArgCount == 0) {
      if (readOffset == writeOffset) {
        readOffset = 0;
        writeOffset = 0;
        buffer = buffer.length > MAX_RETAINED_BYTES ? ByteStrings.EMPTY : buffer;
        return null;
      }
      if (buffer[readOffset] != '*') {
        byte[][] inlineArgs = parseInlineCommand();
        if (inlineArgs == null || inlineArgs.length > 0) {
          return inlineArgs;
        }
      } else if (!readArgCount(authenticated)) {
        return null;
      }
    }
    while (receivedArgCount < expectedArgCount) {
      if ((bulkLength < 0 && !readBulkLength(authenticated, maxBulkBytes))
          || writeOffset - readOffset - 2 < bulkLength) {
        return null;
      }
      if (receivedArgCount == arguments.length) {
        arguments =
            Arrays.copyOf(arguments, (int) Math.min(expectedArgCount, 2L * receivedArgCount));
      }
      arguments[receivedArgCount++] =
          Arrays.copyOfRange(buffer, readOffset, readOffset + bulkLength);
      argumentBytes += bulkLength + ARGUMENT_OVERHEAD_BYTES;
      readOffset += bulkLength + 2;
      bulkLength = -1;
    }
    byte[][] command = arguments;
    arguments = NO_ARGUMENTS;
    expectedArgCount = 0;
    argumentBytes = 0;
    return command;
  }

  private boolean readArgCount(boolean authenticated) {
    long argCount = readHeaderNumber("too big mbulk count string");
    if (argCount == INCOMPLETE) {
      return false;
    }
    if (argCount > Integer.MAX_VALUE) {
      throw createProtocolError("invalid multibulk length");
    }
    if (argCount > 10 && !authenticated) {
      throw createProtocolError("unauthenticated multibulk length");
    }
    expectedArgCount = (int) Math.max(argCount, 0);
    receivedArgCount = 0;
    arguments = new byte[Math.min(expectedArgCount, 256)][];
    return true;
  }

  private boolean readBulkLength(boolean authenticated, long maxBulkBytes) {
    if (readOffset == writeOffset) {
      return false;
    }
    if (buffer[readOffset] != '$') {
      throw createProtocolError("expected '$', got '" + (char) (buffer[readOffset] & 0xff) + "'");
    }
    long length = readHeaderNumber("too big bulk count string");
    if (length == INCOMPLETE) {
      return false;
    }
    if (length < 0 || length > maxBulkBytes) {
      throw createProtocolError("invalid bulk length");
    }
    if (length > 16384 && !authenticated) {
      throw createProtocolError("unauthenticated bulk length");
    }
    bulkLength = (int) length;
    return true;
  }

  private long readHeaderNumber(String tooLongMessage) {
    // Most counts and lengths have one digit.
    if (writeOffset - readOffset > 3
        && buffer[readOffset + 2] == '\r'
        && buffer[readOffset + 1] >= '0'
        && buffer[readOffset + 1] <= '9') {
      readOffset += 4;
      return (long) buffer[readOffset - 3] - '0';
    }
    int lineEnd = findDelimiter('\r', tooLongMessage);
    if (lineEnd < 0 || lineEnd + 1 == writeOffset) {
      return INCOMPLETE;
    }
    long number = RedisNumbers.parseLongOrDefault(buffer, readOffset + 1, lineEnd, INVALID);
    readOffset = lineEnd + 2;
    return Math.max(number, -1);
  }

  private byte @Nullable [][] parseInlineCommand() {
    int lineEnd = findDelimiter('\n', "too big inline request");
    if (lineEnd < 0) {
      return null;
    }
    List<String> inlineArgs =
        ArgumentQuoting.splitArguments(
            ByteStrings.toLatin1(Arrays.copyOfRange(buffer, readOffset, lineEnd)));
    if (inlineArgs == null) {
      throw createProtocolError("unbalanced quotes in request");
    }
    readOffset = lineEnd + 1;
    return inlineArgs.stream().map(ByteStrings::of).toArray(byte[][]::new);
  }

  private int findDelimiter(char delimiter, String tooLongMessage) {
    for (int offset = readOffset; offset < writeOffset; offset++) {
      if (buffer[offset] == delimiter) {
        return offset;
      }
    }
    if (writeOffset - readOffset > MAX_LINE_BYTES) {
      throw createProtocolError(tooLongMessage);
    }
    return -1;
  }

  private static RedisCommandException createProtocolError(String cause) {
    return RedisCommandException.of("Protocol error: " + cause);
  }
}
