package io.seckill.engine.command.impl.stream;

import static java.util.Objects.requireNonNull;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.datatype.StreamConsumerGroup;
import io.seckill.engine.datatype.StreamConsumerGroup.Delivery;
import io.seckill.engine.datatype.StreamConsumerGroup.StreamConsumer;
import io.seckill.engine.datatype.StreamId;
import io.seckill.engine.datatype.StreamValue;
import io.seckill.engine.protocol.ReplyBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/** The commands that list and acknowledge a group's pending entries. */
final class StreamPendingCommands {
  private StreamPendingCommands() {}

  static void registerCommands(CommandTable table) {
    table.addWriteCommand("xack", -4, StreamPendingCommands::handleXack).markFast();
    table.addReadCommand("xpending", -3, StreamPendingCommands::handleXpending);
    table.addWriteCommand("xclaim", -6, StreamClaimCommands::handleXclaim).markFast();
    table.addWriteCommand("xautoclaim", -6, StreamClaimCommands::handleXautoClaim).markFast();
  }

  /** Uses an iterator, because a Java stream would first compute the size of a subset view. */
  static List<StreamId> takeFirstIds(Iterable<StreamId> ids, long count) {
    List<StreamId> firstIds = new ArrayList<>();
    for (Iterator<StreamId> iterator = ids.iterator();
        firstIds.size() < count && iterator.hasNext(); ) {
      firstIds.add(iterator.next());
    }
    return firstIds;
  }

  private static void handleXack(CommandCall call) {
    StreamValue stream = call.db.getValueForWrite(call.getKey(), StreamValue.class);
    StreamConsumerGroup group = stream == null ? null : stream.groups.get(call.getString(2));
    long acknowledgedCount =
        group == null
            ? 0
            : StreamIdParser.parseIds(call.getArgsFrom(3)).stream()
                .filter(group::acknowledgeEntry)
                .count();
    if (stream != null && acknowledgedCount > 0) {
      call.db.markDirty(stream);
    }
    call.out.writeInteger(acknowledgedCount);
  }

  private static StreamConsumerGroup requireGroup(CommandCall call) {
    return StreamGroupCommands.requireGroup(
        call, call.db.getValueForRead(call.getKey(), StreamValue.class), 1, 2, "");
  }

  private static void handleXpending(CommandCall call) {
    if (call.getArgCount() == 3) {
      writeSummary(call.out, requireGroup(call));
      return;
    }
    call.requireSyntax(call.getArgCount() >= 6 && call.getArgCount() <= 9);
    long minIdleMillis = call.isArg(3, "idle") ? call.parseLong(4) : 0;
    int argIndex = call.isArg(3, "idle") ? 5 : 3;
    long count = call.parseLong(argIndex + 2);
    StreamId firstId = StreamIdParser.parseRangeStart(call, argIndex);
    StreamId lastId = StreamIdParser.parseRangeEnd(call, argIndex + 1);
    StreamConsumerGroup group = requireGroup(call);
    NavigableSet<StreamId> ids = group.pendingEntries.navigableKeySet();
    if (argIndex + 3 < call.getArgCount()) {
      StreamConsumer consumer = group.consumers.get(call.getString(argIndex + 3));
      ids = consumer == null ? new TreeSet<>() : consumer.pendingIds;
    }
    Map<StreamId, Delivery> matches = new LinkedHashMap<>();
    for (StreamId id : ids.tailSet(firstId, true)) {
      if (id.isAfter(lastId) || matches.size() >= count) {
        break;
      }
      Delivery delivery = requireNonNull(group.pendingEntries.get(id));
      if (StreamClaimCommands.isIdle(call, delivery, minIdleMillis)) {
        matches.put(id, delivery);
      }
    }
    call.out.writeArrayHeader(matches.size());
    matches.forEach(
        (id, delivery) ->
            writePendingEntry(
                call.out,
                id,
                delivery,
                Math.max(0, call.getNowMillis() - delivery.deliveredAtMillis()),
                true));
  }

  static void writePendingEntry(
      ReplyBuffer out, StreamId id, Delivery delivery, long timeMillis, boolean withConsumer) {
    out.writeArrayHeader(withConsumer ? 4 : 3);
    out.writeBulk(id.toString());
    if (withConsumer) {
      out.writeBulk(delivery.consumer());
    }
    out.writeInteger(timeMillis);
    out.writeInteger(delivery.deliveryCount());
  }

  private static void writeSummary(ReplyBuffer out, StreamConsumerGroup group) {
    out.writeArrayHeader(4);
    out.writeInteger(group.pendingEntries.size());
    if (group.pendingEntries.isEmpty()) {
      out.writeNull();
      out.writeNull();
      out.writeNullArray();
      return;
    }
    out.writeBulk(group.pendingEntries.firstKey().toString());
    out.writeBulk(group.pendingEntries.lastKey().toString());
    List<StreamConsumer> activeConsumers =
        group.consumers.values().stream()
            .filter(consumer -> !consumer.pendingIds.isEmpty())
            .toList();
    out.writeArrayHeader(activeConsumers.size());
    activeConsumers.forEach(
        consumer ->
            out.writeStringArray(
                List.of(consumer.name, Integer.toString(consumer.pendingIds.size()))));
  }
}
