package io.seckill.engine.command.impl.stream;

import static java.util.Objects.requireNonNull;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandContext;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.command.RedisCommand;
import io.seckill.engine.datatype.StreamConsumerGroup;
import io.seckill.engine.datatype.StreamConsumerGroup.StreamConsumer;
import io.seckill.engine.datatype.StreamId;
import io.seckill.engine.datatype.StreamValue;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.RedisCommandException;
import io.seckill.engine.protocol.ReplyBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code XREAD} and {@code XREADGROUP}. */
final class StreamReadCommands {
  /**
   * An existing stream and the id to read after; null selects the entries not yet delivered to the
   * group.
   */
  private record Source(String key, StreamValue stream, @Nullable StreamId afterId) {}

  private final CommandCall call;
  private final boolean grouped;
  private long timeoutMillis = -1;
  private long count = Long.MAX_VALUE;
  private boolean noAck;
  private int groupIndex;
  private int firstKeyIndex;
  private int streamCount;

  private StreamReadCommands(CommandCall call, boolean grouped) {
    this.call = call;
    this.grouped = grouped;
    for (int i = 1; firstKeyIndex == 0; i++) {
      switch (call.getLowerCase(call.requireArg(i))) {
        case "block" -> {
          call.requireCondition(
              !call.context.isScriptRunning(),
              call.getString(0) + " command is not allowed with BLOCK option from scripts");
          timeoutMillis = call.parseTimeoutFromMillis(++i);
        }
        case "count" -> count = call.parseLong(++i) <= 0 ? Long.MAX_VALUE : call.parseLong(i);
        case "streams" -> firstKeyIndex = call.requireArg(i + 1);
        case "group" -> {
          groupIndex = call.requireArg(i + 2) - 1;
          i += 2;
          requireGrouped("GROUP");
        }
        case "noack" -> {
          requireGrouped("NOACK");
          noAck = true;
        }
        default -> throw RedisCommandException.createSyntaxError();
      }
    }
    streamCount = (call.getArgCount() - firstKeyIndex) / 2;
    call.requireCondition(
        firstKeyIndex + 2 * streamCount == call.getArgCount(),
        "Unbalanced '"
            + call.command.name
            + "' list of streams: for each stream key an ID or '"
            + (grouped ? '>' : '$')
            + "' must be specified.");
    call.requireCondition(!grouped || groupIndex > 0, "Missing GROUP option for XREADGROUP");
  }

  static void registerCommands(CommandTable table) {
    table
        .addReadCommand("xread", -4, call -> new StreamReadCommands(call, false).handleRead())
        .withoutKeys()
        .withMovableKeys(args -> findKeyIndexes(args, 1))
        .markBlocking();
    table
        .addWriteCommand("xreadgroup", -7, call -> new StreamReadCommands(call, true).handleRead())
        .withoutKeys()
        .withMovableKeys(args -> findKeyIndexes(args, 4))
        .markBlocking();
  }

  private static IntStream findKeyIndexes(byte[][] args, int fromIndex) {
    int firstIndex =
        RedisCommand.findIndexesAfter(args, fromIndex, "streams").findFirst().orElse(args.length);
    return IntStream.range(firstIndex, firstIndex + (args.length - firstIndex) / 2);
  }

  private void requireGrouped(String option) {
    call.requireCondition(
        grouped,
        "The " + option + " option is only supported by XREADGROUP. You called XREAD instead.");
  }

  private void handleRead() {
    List<Source> sources = new ArrayList<>();
    for (int argIndex = firstKeyIndex; argIndex < firstKeyIndex + streamCount; argIndex++) {
      StreamValue stream = findStream(argIndex);
      StreamId afterId = parseStartId(argIndex + streamCount, stream);
      if (stream != null) {
        sources.add(new Source(call.getString(argIndex), stream, afterId));
      }
    }
    ReplyBuffer body = new ReplyBuffer();
    body.setResp3(call.out.isResp3());
    int servedCount = 0;
    for (Source source : sources) {
      int mark = body.getMark();
      if (!body.isResp3()) {
        body.writeArrayHeader(2);
      }
      body.writeBulk(source.key);
      if (grouped ? readGroupEntries(source, body) : readEntries(source, body)) {
        servedCount++;
      } else {
        body.resetToMark(mark);
      }
    }
    if (servedCount == 0) {
      if (timeoutMillis < 0
          || !call.blockOnKeys(
              call.getArgs(firstKeyIndex, firstKeyIndex + streamCount),
              grouped ? CommandContext.ANY_CHANGE : "stream",
              timeoutMillis)) {
        call.out.writeNullArray();
      }
      return;
    }
    if (body.isResp3()) {
      call.out.writeMapHeader(servedCount);
    } else {
      call.out.writeArrayHeader(servedCount);
    }
    call.out.appendBuffer(body);
  }

  private @Nullable StreamValue findStream(int argIndex) {
    if (!grouped) {
      return call.session.shouldSkipKey(call.db, call.args[argIndex])
          ? null
          : call.db.getValueForRead(call.args[argIndex], StreamValue.class);
    }
    StreamValue stream = call.db.getValueForWrite(call.args[argIndex], StreamValue.class);
    StreamGroupCommands.requireGroup(
        call, stream, argIndex, groupIndex, " in XREADGROUP with GROUP option");
    return stream;
  }

  private @Nullable StreamId parseStartId(int argIndex, @Nullable StreamValue stream) {
    if (call.isArg(argIndex, ">")) {
      call.requireCondition(
          grouped,
          "The > ID can be specified only when calling XREADGROUP using the GROUP <group> <consumer> option.");
      return null;
    }
    if (call.isArg(argIndex, "$")) {
      call.requireCondition(
          !grouped,
          "The $ ID is meaningless in the context of XREADGROUP: you want to read the history of this consumer by specifying a proper ID, or use the > ID to get new messages. The $ ID would just return an empty result set.");
      // Resolves "$" now, so that a retry after blocking uses the same id.
      call.args[argIndex] =
          ByteStrings.of((stream == null ? StreamId.MIN : stream.lastId).toString());
    }
    StreamId id = StreamIdParser.parseId(call.getString(argIndex));
    return grouped && id.equals(StreamId.MAX) ? null : id;
  }

  private List<StreamValue.Entry> getEntriesAfter(StreamValue stream, StreamId id) {
    return id.equals(StreamId.MAX)
        ? List.of()
        : stream.getRange(id.getSuccessor(), StreamId.MAX, count, false);
  }

  private boolean readEntries(Source source, ReplyBuffer body) {
    List<StreamValue.Entry> entries =
        getEntriesAfter(source.stream, requireNonNull(source.afterId));
    StreamCommands.writeEntries(body, entries);
    return !entries.isEmpty();
  }

  private boolean readGroupEntries(Source source, ReplyBuffer body) {
    StreamValue stream = source.stream;
    StreamConsumerGroup group = requireNonNull(stream.groups.get(call.getString(groupIndex)));
    StreamConsumer consumer =
        StreamGroupCommands.getOrCreateConsumer(
            call, ByteStrings.of(source.key), stream, group, call.getString(groupIndex + 1));
    if (source.afterId != null) {
      readHistory(stream, group, consumer, source.afterId, body);
      return true;
    }
    List<StreamValue.Entry> entries = getEntriesAfter(stream, group.lastDeliveredId);
    StreamCommands.writeEntries(body, entries);
    for (StreamValue.Entry entry : entries) {
      stream.advanceGroup(group, entry.getId());
      if (!noAck) {
        group.assignEntry(entry.getId(), consumer, call.getNowMillis(), 1);
        consumer.activeAtMillis = call.getNowMillis();
      }
      call.db.markDirty(stream);
    }
    return !entries.isEmpty();
  }

  private void readHistory(
      StreamValue stream,
      StreamConsumerGroup group,
      StreamConsumer consumer,
      StreamId afterId,
      ReplyBuffer body) {
    List<StreamId> ids =
        StreamPendingCommands.takeFirstIds(consumer.pendingIds.tailSet(afterId, false), count);
    body.writeArrayHeader(ids.size());
    for (StreamId id : ids) {
      StreamValue.Entry entry = stream.findEntry(id);
      if (entry == null) {
        body.writeArrayHeader(2);
        body.writeMapKey(id.toString()).writeNullArray();
      } else {
        StreamCommands.writeEntry(body, entry);
        group.assignEntry(
            id,
            consumer,
            call.getNowMillis(),
            requireNonNull(group.pendingEntries.get(id)).deliveryCount() + 1);
        call.db.markDirty(stream);
      }
    }
  }
}
