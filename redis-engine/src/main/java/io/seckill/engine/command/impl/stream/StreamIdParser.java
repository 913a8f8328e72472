package io.seckill.engine.command.impl.stream;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.datatype.StreamId;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.RedisCommandException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses the ids in stream commands. */
final class StreamIdParser {
  private StreamIdParser() {}

  static RedisCommandException createInvalidIdError() {
    return RedisCommandException.of("Invalid stream ID specified as stream command argument");
  }

  /**
   * Returns null if {@code text} is not an id. The sequence number defaults to {@code
   * missingSequence}.
   */
  static @Nullable StreamId tryParseId(String text, long defaultSequence) {
    int dashIndex = text.indexOf('-');
    try {
      return dashIndex < 0
          ? new StreamId(Long.parseUnsignedLong(text), defaultSequence)
          : new StreamId(
              Long.parseUnsignedLong(text, 0, dashIndex, 10),
              Long.parseUnsignedLong(text, dashIndex + 1, text.length(), 10));
    } catch (NumberFormatException e) {
      return null;
    }
  }

  static StreamId parseId(String text) {
    return requireId(tryParseId(text, 0));
  }

  static List<StreamId> parseIds(List<byte[]> args) {
    return args.stream().map(arg -> parseId(ByteStrings.toLatin1(arg))).toList();
  }

  /** Also accepts {@code -} and {@code +}. */
  static StreamId parseIdOrSentinel(String text, long defaultSequence) {
    return switch (text) {
      case "-" -> StreamId.MIN;
      case "+" -> StreamId.MAX;
      default -> requireId(tryParseId(text, defaultSequence));
    };
  }

  /** Parses the first id of a range; a {@code (} prefix makes it exclusive. */
  static StreamId parseRangeStart(CommandCall call, int argIndex) {
    if (!call.getString(argIndex).startsWith("(")) {
      return parseIdOrSentinel(call.getString(argIndex), 0);
    }
    StreamId id = parseId(call.getString(argIndex).substring(1));
    call.requireCondition(!id.equals(StreamId.MAX), "invalid start ID for the interval");
    return id.getSuccessor();
  }

  static StreamId parseRangeEnd(CommandCall call, int argIndex) {
    if (!call.getString(argIndex).startsWith("(")) {
      return parseIdOrSentinel(call.getString(argIndex), -1);
    }
    StreamId id = requireId(tryParseId(call.getString(argIndex).substring(1), -1));
    call.requireCondition(!id.equals(StreamId.MIN), "invalid end ID for the interval");
    return id.getPredecessor();
  }

  private static StreamId requireId(@Nullable StreamId id) {
    if (id == null) {
      throw createInvalidIdError();
    }
    return id;
  }
}
