package io.seckill.engine.command.impl.stream;

import static java.util.Objects.requireNonNull;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.datatype.StreamConsumerGroup;
import io.seckill.engine.datatype.StreamConsumerGroup.Delivery;
import io.seckill.engine.datatype.StreamConsumerGroup.StreamConsumer;
import io.seckill.engine.datatype.StreamId;
import io.seckill.engine.datatype.StreamValue;
import io.seckill.engine.protocol.RedisCommandException;
import io.seckill.engine.protocol.ReplyBuffer;
import java.util.List;
import java.util.Set;

/** Handles the {@code XINFO} subcommands. */
final class StreamInfoCommands {
  private final CommandCall call;
  private final ReplyBuffer out;
  private final StreamValue stream;
  private long count = 10;

  private StreamInfoCommands(CommandCall call) {
    StreamValue storedStream = call.db.getValueForRead(call.args[2], StreamValue.class);
    if (storedStream == null) {
      throw RedisCommandException.createNoSuchKeyError();
    }
    this.call = call;
    this.out = call.out;
    this.stream = storedStream;
  }

  static void registerCommands(CommandTable table) {
    table
        .addReadCommand("xinfo|stream", -3, call -> new StreamInfoCommands(call).handleStream())
        .withKeys(2, 2, 1);
    table
        .addReadCommand("xinfo|groups", 3, call -> new StreamInfoCommands(call).handleGroups())
        .withKeys(2, 2, 1);
    table
        .addReadCommand(
            "xinfo|consumers", 4, call -> new StreamInfoCommands(call).handleConsumers())
        .withKeys(2, 2, 1);
  }

  private void handleStream() {
    boolean full = call.getArgCount() > 3;
    if (full
        && !(call.isArg(3, "full")
            && (call.getArgCount() == 4 || (call.getArgCount() == 6 && call.isArg(4, "count"))))) {
      throw call.createSubcommandError();
    }
    if (call.getArgCount() == 6 && call.parseLong(5) >= 0) {
      count = call.parseLong(5) == 0 ? Long.MAX_VALUE : call.parseLong(5);
    }
    out.writeMapHeader(full ? 9 : 10);
    out.writeMapKey("length").writeInteger(stream.size());
    out.writeMapKey("radix-tree-keys").writeInteger(stream.getNodes().size());
    out.writeMapKey("radix-tree-nodes").writeInteger(stream.getNodes().size() + 1L);
    out.writeMapKey("last-generated-id").writeBulk(stream.lastId.toString());
    out.writeMapKey("max-deleted-entry-id").writeBulk(stream.maxDeletedId.toString());
    out.writeMapKey("entries-added").writeInteger(stream.entriesAdded);
    out.writeMapKey("recorded-first-entry-id").writeBulk(stream.getFirstId().toString());
    if (full) {
      StreamCommands.writeEntries(
          out.writeMapKey("entries"), stream.getRange(StreamId.MIN, StreamId.MAX, count, false));
      out.writeMapKey("groups").writeArrayHeader(stream.groups.size());
      stream.groups.forEach(this::writeFullGroup);
    } else {
      out.writeMapKey("groups").writeInteger(stream.groups.size());
      writeBoundaryEntry("first-entry", false);
      writeBoundaryEntry("last-entry", true);
    }
  }

  private void writeBoundaryEntry(String name, boolean last) {
    out.writeBulk(name);
    if (stream.size() == 0) {
      out.writeNull();
    } else {
      StreamCommands.writeEntry(
          out, stream.getRange(StreamId.MIN, StreamId.MAX, 1, last).getFirst());
    }
  }

  private void writeFullGroup(String name, StreamConsumerGroup group) {
    out.writeMapHeader(7);
    out.writeMapKey("name").writeBulk(name);
    writeGroupProgress(group);
    writePendingEntries(group, group.pendingEntries.keySet(), true);
    out.writeMapKey("consumers").writeArrayHeader(group.consumers.size());
    for (StreamConsumer consumer : group.consumers.values()) {
      out.writeMapHeader(5);
      out.writeMapKey("name").writeBulk(consumer.name);
      out.writeMapKey("seen-time").writeInteger(consumer.seenAtMillis);
      out.writeMapKey("active-time").writeInteger(consumer.activeAtMillis);
      writePendingEntries(group, consumer.pendingIds, false);
    }
  }

  private void writePendingEntries(
      StreamConsumerGroup group, Set<StreamId> pendingIds, boolean withConsumer) {
    List<StreamId> ids = StreamPendingCommands.takeFirstIds(pendingIds, count);
    out.writeMapKey("pel-count").writeInteger(pendingIds.size());
    out.writeMapKey("pending").writeArrayHeader(ids.size());
    for (StreamId id : ids) {
      Delivery delivery = requireNonNull(group.pendingEntries.get(id));
      StreamPendingCommands.writePendingEntry(
          out, id, delivery, delivery.deliveredAtMillis(), withConsumer);
    }
  }

  private void writeGroupProgress(StreamConsumerGroup group) {
    out.writeMapKey("last-delivered-id").writeBulk(group.lastDeliveredId.toString());
    out.writeBulk("entries-read");
    if (group.entriesRead == StreamConsumerGroup.UNKNOWN) {
      out.writeNull();
    } else {
      out.writeInteger(group.entriesRead);
    }
    out.writeBulk("lag");
    stream.getLag(group).ifPresentOrElse(out::writeInteger, out::writeNull);
  }

  private void handleGroups() {
    out.writeArrayHeader(stream.groups.size());
    stream.groups.forEach(
        (name, group) -> {
          out.writeMapHeader(6);
          out.writeMapKey("name").writeBulk(name);
          out.writeMapKey("consumers").writeInteger(group.consumers.size());
          out.writeMapKey("pending").writeInteger(group.pendingEntries.size());
          writeGroupProgress(group);
        });
  }

  private void handleConsumers() {
    StreamConsumerGroup group = StreamGroupCommands.requireSubcommandGroup(call, stream);
    out.writeArrayHeader(group.consumers.size());
    for (StreamConsumer consumer : group.consumers.values()) {
      out.writeMapHeader(4);
      out.writeMapKey("name").writeBulk(consumer.name);
      out.writeMapKey("pending").writeInteger(consumer.pendingIds.size());
      out.writeMapKey("idle")
          .writeInteger(Math.max(0, call.getNowMillis() - consumer.seenAtMillis));
      out.writeMapKey("inactive")
          .writeInteger(
              consumer.activeAtMillis == StreamConsumerGroup.UNKNOWN
                  ? -1
                  : Math.max(0, call.getNowMillis() - consumer.activeAtMillis));
    }
  }
}
