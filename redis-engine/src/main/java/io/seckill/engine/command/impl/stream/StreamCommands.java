package io.seckill.engine.command.impl.stream;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.datatype.StreamId;
import io.seckill.engine.datatype.StreamValue;
import io.seckill.engine.protocol.RedisCommandException;
import io.seckill.engine.protocol.ReplyBuffer;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The stream commands that do not involve consumer groups. */
public final class StreamCommands {
  private static final String ID_TOO_SMALL_MESSAGE =
      "The ID specified in XADD is equal or smaller than the target stream top item";

  private StreamCommands() {}

  public static void registerCommands(CommandTable table) {
    table.beginGroup("stream");
    table.addAllocatingWriteCommand("xadd", -5, StreamCommands::handleXadd).markFast();
    table.addWriteCommand("xtrim", -4, StreamCommands::handleXtrim);
    table.addWriteCommand("xdel", -3, StreamCommands::handleXdel).markFast();
    table.addAllocatingWriteCommand("xsetid", -3, StreamCommands::handleXsetId).markFast();
    table
        .addReadCommand(
            "xlen",
            2,
            call ->
                call.out.writeInteger(
                    Objects.requireNonNullElseGet(findStream(call), StreamValue::new).size()))
        .markFast();
    table.addReadCommand("xrange", -4, call -> handleRange(call, false));
    table.addReadCommand("xrevrange", -4, call -> handleRange(call, true));
    StreamReadCommands.registerCommands(table);
    StreamGroupCommands.registerCommands(table);
    StreamPendingCommands.registerCommands(table);
    StreamInfoCommands.registerCommands(table);
  }

  private static @Nullable StreamValue findStream(CommandCall call) {
    return call.db.getValueForRead(call.getKey(), StreamValue.class);
  }

  static void writeEntry(ReplyBuffer out, StreamValue.Entry entry) {
    out.writeArrayHeader(2);
    out.writeBulk(entry.getId().toString());
    out.writeArrayHeader(entry.node().getElementCount(entry.index()));
    entry.node().visitElements(entry.index(), out);
  }

  static void writeEntries(ReplyBuffer out, List<StreamValue.Entry> entries) {
    out.writeArrayHeader(entries.size());
    entries.forEach(entry -> writeEntry(out, entry));
  }

  static void checkNewId(String text) {
    StreamIdParser.parseId(text.endsWith("-*") ? text.replace('*', '0') : text);
  }

  private static void handleXadd(CommandCall call) {
    StreamTrimOptions trimOptions = new StreamTrimOptions(call, true);
    int argCount = call.getArgCount() - trimOptions.endIndex - 1;
    call.requireArity(argCount >= 2 && argCount % 2 == 0);
    String requestedId =
        call.isArg(trimOptions.endIndex, "*") ? "*" : call.getString(trimOptions.endIndex);
    call.requireCondition(
        requestedId.endsWith("*") || StreamIdParser.parseId(requestedId).isAfter(StreamId.MIN),
        "The ID specified in XADD must be greater than 0-0");
    StreamValue stream = call.db.getValueForWrite(call.getKey(), StreamValue.class);
    if (stream == null && !trimOptions.makeStream) {
      call.out.writeNull();
      return;
    }
    StreamId id = generateId(call, requestedId, stream == null ? StreamId.MIN : stream.lastId);
    stream =
        stream != null
            ? stream
            : call.db.getOrCreateValue(call.getKey(), StreamValue.class, StreamValue::new);
    stream.addEntry(
        id,
        call.getArgsFrom(trimOptions.endIndex + 1),
        call.context.getConfig().maxStreamNodeEntries,
        call.context.getConfig().maxStreamNodeBytes);
    call.db.signalModified(call.getKey(), stream, 't', "xadd");
    trimOptions.trimStream(call, stream);
    call.out.writeBulk(id.toString());
  }

  private static StreamId generateId(CommandCall call, String requestedId, StreamId lastId) {
    call.requireCondition(
        !lastId.equals(StreamId.MAX),
        "The stream has exhausted the last possible ID, unable to add more items");
    if (requestedId.equals("*")) {
      return Long.compareUnsigned(call.getNowMillis(), lastId.millis()) > 0
          ? new StreamId(call.getNowMillis(), 0)
          : lastId.getSuccessor();
    }
    StreamId id = StreamIdParser.parseId(requestedId.replace('*', '0'));
    if (requestedId.endsWith("*") && id.millis() == lastId.millis()) {
      id = new StreamId(id.millis(), lastId.sequence() + 1);
    }
    call.requireCondition(id.isAfter(lastId), ID_TOO_SMALL_MESSAGE);
    return id;
  }

  private static void handleXtrim(CommandCall call) {
    StreamTrimOptions trimOptions = new StreamTrimOptions(call, false);
    StreamValue stream = call.db.getValueForWrite(call.getKey(), StreamValue.class);
    call.out.writeInteger(stream == null ? 0 : trimOptions.trimStream(call, stream));
  }

  private static void handleXdel(CommandCall call) {
    StreamValue stream = call.db.getValueForWrite(call.getKey(), StreamValue.class);
    long deletedCount =
        stream == null
            ? 0
            : StreamIdParser.parseIds(call.getArgsFrom(2)).stream()
                .filter(stream::deleteEntry)
                .count();
    if (stream != null && deletedCount > 0) {
      call.db.signalModified(call.getKey(), stream, 't', "xdel");
    }
    call.out.writeInteger(deletedCount);
  }

  private static void handleXsetId(CommandCall call) {
    StreamId id = StreamIdParser.parseId(call.getString(2));
    long entriesAdded = -1;
    StreamId maxDeletedId = StreamId.MIN;
    for (int i = 3; i < call.getArgCount(); i += 2) {
      call.requireArg(i + 1);
      if (call.parseChoice(i, "entriesadded", "maxdeletedid")) {
        entriesAdded = call.parseLong(i + 1);
        call.requireCondition(entriesAdded >= 0, "entries_added must be positive");
      } else {
        maxDeletedId = StreamIdParser.parseId(call.getString(i + 1));
        call.requireCondition(
            !maxDeletedId.isAfter(id),
            "The ID specified in XSETID is smaller than the provided max_deleted_entry_id");
      }
    }
    StreamValue stream = call.db.getValueForWrite(call.getKey(), StreamValue.class);
    if (stream == null) {
      throw RedisCommandException.createNoSuchKeyError();
    }
    call.requireCondition(
        !stream.maxDeletedId.isAfter(id),
        "The ID specified in XSETID is smaller than current max_deleted_entry_id");
    call.requireCondition(
        stream.getRange(id, StreamId.MAX, 1, true).stream()
            .noneMatch(lastEntry -> lastEntry.getId().isAfter(id)),
        "The ID specified in XSETID is smaller than the target stream top item");
    call.requireCondition(
        entriesAdded < 0 || entriesAdded >= stream.size(),
        "The entries_added specified in XSETID is smaller than the target stream length");
    stream.lastId = id;
    stream.entriesAdded = entriesAdded < 0 ? stream.entriesAdded : entriesAdded;
    stream.maxDeletedId = maxDeletedId.equals(StreamId.MIN) ? stream.maxDeletedId : maxDeletedId;
    call.db.markDirty(stream);
    call.db.publishEvent(call.getKey(), 't', "xsetid");
    call.out.writeOk();
  }

  private static void handleRange(CommandCall call, boolean reversed) {
    StreamId firstId = StreamIdParser.parseRangeStart(call, reversed ? 3 : 2);
    StreamId lastId = StreamIdParser.parseRangeEnd(call, reversed ? 2 : 3);
    long count = Long.MAX_VALUE;
    for (int i = 4; i < call.getArgCount(); i += 2) {
      call.requireSyntax(call.isArg(i, "count"));
      count = call.parseLong(i + 1);
    }
    StreamValue stream = findStream(call);
    if (stream == null) {
      call.out.writeArrayHeader(0);
    } else if (count <= 0) {
      call.out.writeNullArray();
    } else {
      writeEntries(call.out, stream.getRange(firstId, lastId, count, reversed));
    }
  }
}
