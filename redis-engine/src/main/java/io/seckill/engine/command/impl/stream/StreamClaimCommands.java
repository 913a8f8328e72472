package io.seckill.engine.command.impl.stream;

import static java.util.Objects.requireNonNull;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.datatype.StreamConsumerGroup;
import io.seckill.engine.datatype.StreamConsumerGroup.Delivery;
import io.seckill.engine.datatype.StreamConsumerGroup.StreamConsumer;
import io.seckill.engine.datatype.StreamId;
import io.seckill.engine.datatype.StreamValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** {@code XCLAIM} and {@code XAUTOCLAIM}: transfer idle pending entries to another consumer. */
final class StreamClaimCommands {
  private static final int ATTEMPTS_PER_ENTRY = 10;

  private final CommandCall call;
  private final StreamValue stream;
  private final StreamConsumerGroup group;
  private final List<StreamValue.Entry> claimedEntries = new ArrayList<>();
  private final List<String> deletedIds = new ArrayList<>();
  private long minIdleMillis;
  private long deliveredAtMillis;
  private long retryCount = -1;
  private boolean force;
  private boolean justIds;

  private StreamClaimCommands(CommandCall call) {
    StreamValue storedStream = call.db.getValueForWrite(call.getKey(), StreamValue.class);
    this.call = call;
    this.group = StreamGroupCommands.requireGroup(call, storedStream, 1, 2, "");
    this.stream = requireNonNull(storedStream);
    this.deliveredAtMillis = call.getNowMillis();
  }

  static boolean isIdle(CommandCall call, Delivery delivery, long minIdleMillis) {
    return minIdleMillis <= 0
        || call.getNowMillis() - delivery.deliveredAtMillis() >= minIdleMillis;
  }

  static void handleXclaim(CommandCall call) {
    StreamClaimCommands command = new StreamClaimCommands(call);
    command.minIdleMillis = call.parseLong(4, "Invalid min-idle-time argument for XCLAIM");
    int optionsIndex = 5;
    while (optionsIndex < call.getArgCount()
        && StreamIdParser.tryParseId(call.getString(optionsIndex), 0) != null) {
      optionsIndex++;
    }
    command.parseOptions(optionsIndex);
    StreamConsumer consumer = command.getOrCreateConsumer();
    StreamIdParser.parseIds(call.getArgs(5, optionsIndex))
        .forEach(id -> command.claimEntry(id, consumer));
    command.writeClaimedEntries();
  }

  private void parseOptions(int fromIndex) {
    StreamId lastId = StreamId.MIN;
    for (int i = fromIndex; i < call.getArgCount(); i++) {
      String option = call.getLowerCase(i);
      call.requireCondition(
          option.matches(
              i + 1 < call.getArgCount()
                  ? "force|justid|idle|time|retrycount|lastid"
                  : "force|justid"),
          "Unrecognized XCLAIM option '" + call.getString(i) + "'");
      String errorMessage =
          "Invalid " + option.toUpperCase(Locale.ROOT) + " option argument for XCLAIM";
      switch (option) {
        case "force" -> force = true;
        case "justid" -> justIds = true;
        case "idle" -> deliveredAtMillis = call.getNowMillis() - call.parseLong(++i, errorMessage);
        case "time" -> deliveredAtMillis = call.parseLong(++i, errorMessage);
        case "retrycount" -> retryCount = call.parseLong(++i, errorMessage);
        default -> lastId = StreamIdParser.parseId(call.getString(++i));
      }
    }
    deliveredAtMillis =
        deliveredAtMillis < 0
            ? call.getNowMillis()
            : Math.min(deliveredAtMillis, call.getNowMillis());
    if (lastId.isAfter(group.lastDeliveredId)) {
      group.lastDeliveredId = lastId;
      call.db.markDirty(stream);
    }
  }

  static void handleXautoClaim(CommandCall call) {
    long minIdleMillis = call.parseLong(4, "Invalid min-idle-time argument for XAUTOCLAIM");
    StreamId startId = StreamIdParser.parseRangeStart(call, 5);
    long count = 100;
    boolean justIds = false;
    for (int i = 6; i < call.getArgCount(); i++) {
      if (call.parseChoice(i, "justid", "count")) {
        justIds = true;
      } else {
        count = call.parseLongAtLeast(++i, 1, "COUNT must be > 0");
        call.requireCondition(count <= Long.MAX_VALUE / 16, "COUNT must be > 0");
      }
    }
    StreamClaimCommands command = new StreamClaimCommands(call);
    command.minIdleMillis = minIdleMillis;
    command.justIds = justIds;
    StreamId nextId = command.claimEntriesFrom(startId, count);
    call.out.writeArrayHeader(3);
    call.out.writeBulk(nextId.toString());
    command.writeClaimedEntries();
    call.out.writeStringArray(command.deletedIds);
  }

  /** Returns the cursor id for the next call. */
  private StreamId claimEntriesFrom(StreamId startId, long count) {
    StreamConsumer consumer = getOrCreateConsumer();
    StreamId id = group.pendingEntries.ceilingKey(startId);
    for (long remainingAttempts = count * ATTEMPTS_PER_ENTRY;
        id != null && remainingAttempts > 0 && claimedEntries.size() + deletedIds.size() < count;
        remainingAttempts--) {
      claimEntry(id, consumer);
      id = group.pendingEntries.higherKey(id);
    }
    return id == null ? StreamId.MIN : id;
  }

  private StreamConsumer getOrCreateConsumer() {
    return StreamGroupCommands.getOrCreateConsumer(
        call, call.getKey(), stream, group, call.getString(3));
  }

  private void claimEntry(StreamId id, StreamConsumer consumer) {
    Delivery delivery = group.pendingEntries.get(id);
    StreamValue.Entry entry = stream.findEntry(id);
    if (entry == null) {
      if (group.acknowledgeEntry(id)) {
        deletedIds.add(id.toString());
        call.db.markDirty(stream);
      }
    } else if (delivery == null ? force : isIdle(call, delivery, minIdleMillis)) {
      long deliveryCount = (delivery == null ? 1 : delivery.deliveryCount()) + (justIds ? 0 : 1);
      group.assignEntry(
          id, consumer, deliveredAtMillis, retryCount >= 0 ? retryCount : deliveryCount);
      consumer.activeAtMillis = call.getNowMillis();
      claimedEntries.add(entry);
      call.db.markDirty(stream);
    }
  }

  private void writeClaimedEntries() {
    if (justIds) {
      call.out.writeStringArray(
          claimedEntries.stream().map(entry -> entry.getId().toString()).toList());
    } else {
      StreamCommands.writeEntries(call.out, claimedEntries);
    }
  }
}
