package io.seckill.engine.command.impl.stream;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.datatype.StreamId;
import io.seckill.engine.datatype.StreamValue;
import io.seckill.engine.protocol.ByteStrings;
import java.util.ArrayList;
import java.util.List;

/** The options that {@code XADD} and {@code XTRIM} share. */
final class StreamTrimOptions {
  /** The index of the first argument after the options. */
  final int endIndex;

  boolean hasStrategy;
  boolean approximate;
  boolean makeStream = true;

  private long maxLength = Long.MAX_VALUE;
  private StreamId minId = StreamId.MIN;
  private long limit = -1;

  StreamTrimOptions(CommandCall call, boolean isXadd) {
    int argIndex = 2;
    for (; argIndex < call.getArgCount(); argIndex++) {
      boolean hasNextArg = argIndex + 1 < call.getArgCount();
      if (hasNextArg && (call.isArg(argIndex, "maxlen") || call.isArg(argIndex, "minid"))) {
        argIndex = parseThreshold(call, argIndex);
      } else if (hasNextArg && call.isArg(argIndex, "limit")) {
        limit = call.parseLong(++argIndex);
        call.requireCondition(limit >= 0, "The LIMIT argument must be >= 0.");
      } else if (isXadd && call.isArg(argIndex, "nomkstream")) {
        makeStream = false;
      } else {
        call.requireSyntax(isXadd);
        if (!call.isArg(argIndex, "*")) {
          StreamCommands.checkNewId(call.getString(argIndex));
        }
        break;
      }
    }
    endIndex = argIndex;
    call.requireCondition(
        limit <= 0 || hasStrategy,
        "syntax error, LIMIT cannot be used without specifying a trimming strategy");
    call.requireCondition(
        isXadd || hasStrategy, "syntax error, XTRIM must be called with a trimming strategy");
    call.requireCondition(
        limit < 0 || approximate,
        "syntax error, LIMIT cannot be used without the special ~ option");
  }

  private int parseThreshold(CommandCall call, int strategyIndex) {
    call.requireCondition(
        !hasStrategy, "syntax error, MAXLEN and MINID options at the same time are not compatible");
    hasStrategy = true;
    boolean hasOperator =
        strategyIndex + 2 < call.getArgCount()
            && (call.isArg(strategyIndex + 1, "~") || call.isArg(strategyIndex + 1, "="));
    approximate = hasOperator && call.isArg(strategyIndex + 1, "~");
    int argIndex = strategyIndex + (hasOperator ? 2 : 1);
    if (call.isArg(strategyIndex, "maxlen")) {
      maxLength = call.parseLong(argIndex);
      call.requireCondition(maxLength >= 0, "The MAXLEN argument must be >= 0.");
    } else {
      minId = StreamIdParser.parseId(call.getString(argIndex));
    }
    return argIndex;
  }

  int trimStream(CommandCall call, StreamValue stream) {
    if (!hasStrategy) {
      return 0;
    }
    long maxNodeEntries = call.context.getConfig().maxStreamNodeEntries;
    long maxRemoved =
        limit < 0 && approximate
            ? 100 * Math.min(10_000, maxNodeEntries == 0 ? 100 : maxNodeEntries)
            : limit;
    int removedCount =
        stream.trimEntries(
            maxLength, minId, approximate, maxRemoved <= 0 ? Long.MAX_VALUE : maxRemoved);
    if (removedCount > 0) {
      call.db.signalModified(call.getKey(), stream, 't', "xtrim");
    }
    if (approximate) {
      // Node boundaries may differ on replay, so the resulting length is logged.
      List<byte[]> exactArgs =
          new ArrayList<>(
              List.of(
                  call.args[0],
                  call.getKey(),
                  ByteStrings.of("MAXLEN"),
                  ByteStrings.of(stream.size())));
      exactArgs.addAll(call.getArgsFrom(endIndex));
      call.setLoggedArgs(exactArgs);
    }
    return removedCount;
  }
}
