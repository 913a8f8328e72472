package io.seckill.engine.command.impl.stream;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.datatype.StreamConsumerGroup;
import io.seckill.engine.datatype.StreamConsumerGroup.StreamConsumer;
import io.seckill.engine.datatype.StreamId;
import io.seckill.engine.datatype.StreamValue;
import io.seckill.engine.protocol.RedisCommandException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Handles the {@code XGROUP} subcommands. */
final class StreamGroupCommands {
  private static final String MISSING_KEY_MESSAGE =
      "The XGROUP subcommand requires the key to exist. Note that for CREATE you may want to use the MKSTREAM option to create an empty stream automatically.";

  private final CommandCall call;
  private boolean makeStream;
  private long entriesRead = StreamConsumerGroup.UNKNOWN;

  private StreamGroupCommands(CommandCall call) {
    this.call = call;
  }

  static void registerCommands(CommandTable table) {
    table
        .addAllocatingWriteCommand(
            "xgroup|create", -5, call -> new StreamGroupCommands(call).handleCreate())
        .withKeys(2, 2, 1);
    table
        .addWriteCommand("xgroup|setid", -5, call -> new StreamGroupCommands(call).handleSetId())
        .withKeys(2, 2, 1);
    table
        .addWriteCommand("xgroup|destroy", 4, call -> new StreamGroupCommands(call).handleDestroy())
        .withKeys(2, 2, 1);
    table
        .addAllocatingWriteCommand(
            "xgroup|createconsumer",
            5,
            call -> new StreamGroupCommands(call).handleCreateConsumer())
        .withKeys(2, 2, 1);
    table
        .addWriteCommand(
            "xgroup|delconsumer", 5, call -> new StreamGroupCommands(call).handleDelConsumer())
        .withKeys(2, 2, 1);
  }

  static StreamConsumerGroup requireGroup(
      CommandCall call,
      @Nullable StreamValue stream,
      int keyIndex,
      int groupIndex,
      String messageSuffix) {
    StreamConsumerGroup group =
        stream == null ? null : stream.groups.get(call.getString(groupIndex));
    if (group == null) {
      throw new RedisCommandException(
          "NOGROUP No such key '"
              + call.getString(keyIndex)
              + "' or consumer group '"
              + call.getString(groupIndex)
              + "'"
              + messageSuffix);
    }
    return group;
  }

  /** Returns the group named in argument 3 of a subcommand. */
  static StreamConsumerGroup requireSubcommandGroup(CommandCall call, StreamValue stream) {
    StreamConsumerGroup group = stream.groups.get(call.getString(3));
    if (group == null) {
      throw new RedisCommandException(
          "NOGROUP No such consumer group '"
              + call.getString(3)
              + "' for key name '"
              + call.getString(2)
              + "'");
    }
    return group;
  }

  static StreamConsumer getOrCreateConsumer(
      CommandCall call, byte[] key, StreamValue stream, StreamConsumerGroup group, String name) {
    boolean existed = group.consumers.containsKey(name);
    StreamConsumer consumer = group.getOrCreateConsumer(name, call.getNowMillis());
    if (!existed) {
      call.db.markDirty(stream);
      call.db.publishEvent(key, 't', "xgroup-createconsumer");
    }
    return consumer;
  }

  private void parseOptions(boolean creating) {
    for (int i = 5; i < call.getArgCount(); i++) {
      if (creating && call.isArg(i, "mkstream")) {
        makeStream = true;
      } else if (call.isArg(i, "entriesread") && i + 1 < call.getArgCount()) {
        entriesRead = call.parseLong(++i);
        call.requireCondition(
            entriesRead >= StreamConsumerGroup.UNKNOWN,
            "value for ENTRIESREAD must be positive or -1");
      } else {
        throw call.createSubcommandError();
      }
    }
  }

  private StreamValue requireStream() {
    StreamValue stream = call.db.getValueForWrite(call.args[2], StreamValue.class);
    if (stream == null) {
      throw RedisCommandException.of(MISSING_KEY_MESSAGE);
    }
    return stream;
  }

  private void signalGroupModified(StreamValue stream) {
    call.db.markDirty(stream);
    call.db.publishEvent(call.args[2], 't', "xgroup-" + call.getLowerCase(1));
  }

  private void handleCreate() {
    parseOptions(true);
    boolean created = makeStream && !call.db.containsKey(call.args[2]);
    StreamValue stream = created ? new StreamValue() : requireStream();
    StreamId id = call.isArg(4, "$") ? stream.lastId : StreamIdParser.parseId(call.getString(4));
    if (stream.groups.putIfAbsent(call.getString(3), new StreamConsumerGroup(id, entriesRead))
        != null) {
      throw new RedisCommandException("BUSYGROUP Consumer Group name already exists");
    }
    if (created) {
      call.db.putResult(call.args[2], stream, 't', "xgroup-create");
    } else {
      signalGroupModified(stream);
    }
    call.out.writeOk();
  }

  private void handleSetId() {
    parseOptions(false);
    StreamValue stream = requireStream();
    StreamConsumerGroup group = requireSubcommandGroup(call, stream);
    group.lastDeliveredId =
        call.isArg(4, "$") ? stream.lastId : StreamIdParser.parseIdOrSentinel(call.getString(4), 0);
    group.entriesRead = entriesRead;
    signalGroupModified(stream);
    call.out.writeOk();
  }

  private void handleDestroy() {
    StreamValue stream = requireStream();
    boolean removed = stream.groups.remove(call.getString(3)) != null;
    if (removed) {
      call.db.signalModified(call.args[2], stream, 't', "xgroup-destroy");
    }
    call.out.writeFlag(removed);
  }

  private void handleCreateConsumer() {
    StreamValue stream = requireStream();
    StreamConsumerGroup group = requireSubcommandGroup(call, stream);
    boolean created = !group.consumers.containsKey(call.getString(4));
    if (created) {
      getOrCreateConsumer(call, call.args[2], stream, group, call.getString(4));
    }
    call.out.writeFlag(created);
  }

  private void handleDelConsumer() {
    StreamValue stream = requireStream();
    StreamConsumerGroup group = requireSubcommandGroup(call, stream);
    StreamConsumer consumer = group.consumers.get(call.getString(4));
    call.out.writeInteger(consumer == null ? 0 : consumer.pendingIds.size());
    if (consumer != null) {
      List.copyOf(consumer.pendingIds).forEach(group::acknowledgeEntry);
      group.consumers.remove(consumer.name);
      signalGroupModified(stream);
    }
  }
}
