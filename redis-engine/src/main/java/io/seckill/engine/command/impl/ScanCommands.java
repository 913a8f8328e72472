package io.seckill.engine.command.impl;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.datatype.HashValue;
import io.seckill.engine.datatype.RedisValue;
import io.seckill.engine.datatype.SegmentedHashTable;
import io.seckill.engine.datatype.SetValue;
import io.seckill.engine.datatype.SortedSetValue;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.GlobMatcher;
import io.seckill.engine.protocol.RedisCommandException;
import io.seckill.engine.protocol.RedisNumbers;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The {@code SCAN} family. As in Redis, a small collection is returned in one call. */
public final class ScanCommands {
  private final CommandCall call;
  private final List<byte[]> results = new ArrayList<>();
  private long cursor;
  private long count = 10;
  private byte @Nullable [] pattern;
  private @Nullable String type;

  private ScanCommands(CommandCall call, int cursorIndex) {
    this.call = call;
    String digits = call.getString(cursorIndex);
    try {
      cursor =
          digits.isEmpty() || digits.startsWith("-")
              ? Long.parseLong(digits + "0") / 10
              : Long.parseUnsignedLong(digits);
    } catch (NumberFormatException e) {
      throw RedisCommandException.of("invalid cursor");
    }
  }

  public static void registerCommands(CommandTable table) {
    table.beginGroup("generic");
    table.addReadCommand("scan", -2, call -> new ScanCommands(call, 1).scanKeys()).withoutKeys();
    table.beginGroup("hash");
    table.addReadCommand(
        "hscan", -3, call -> new ScanCommands(call, 2).scanCollection(HashValue.class));
    table.beginGroup("set");
    table.addReadCommand(
        "sscan", -3, call -> new ScanCommands(call, 2).scanCollection(SetValue.class));
    table.beginGroup("sorted-set");
    table.addReadCommand(
        "zscan", -3, call -> new ScanCommands(call, 2).scanCollection(SortedSetValue.class));
  }

  private void parseOptions(int fromIndex) {
    for (int i = fromIndex; i < call.getArgCount(); i += 2) {
      int valueIndex = call.requireArg(i + 1);
      if (call.isArg(i, "count")) {
        count = call.parseLong(valueIndex);
        call.requireSyntax(count > 0);
      } else if (call.isArg(i, "match")) {
        pattern = call.args[valueIndex];
      } else {
        call.requireSyntax(fromIndex == 2 && call.isArg(i, "type"));
        type = call.getLowerCase(valueIndex);
      }
    }
  }

  private void scanKeys() {
    parseOptions(2);
    SegmentedHashTable table = call.db.getTable();
    cursor =
        table.scanRecords(
            cursor,
            count,
            handle -> {
              if (type == null || type.equals(call.db.getType(handle))) {
                addIfMatching(table.getKey(handle));
              }
            });
    results.removeIf(key -> call.db.getExpiringKeyCount() > 0 && !call.db.containsKey(key));
    writeReply();
  }

  private void scanCollection(Class<? extends RedisValue> valueType) {
    RedisValue value = call.db.getValueForRead(call.getKey(), valueType);
    if (value != null) {
      parseOptions(3);
    }
    switch (value) {
      case HashValue hash ->
          scanTable(
              hash, handle -> addIfMatching(hash.getKey(handle), () -> hash.getValue(handle)));
      case SetValue set
          when set.size() <= SegmentedHashTable.MAX_ORDERED_SIZE || set.isIntset() -> {
        set.getMembers().forEach(this::addIfMatching);
        cursor = 0;
      }
      case SetValue set -> scanTable(set, handle -> addIfMatching(set.getKey(handle)));
      case SortedSetValue zset when zset.size() <= SegmentedHashTable.MAX_ORDERED_SIZE -> {
        zset.getRankIndex().forEach(this::addScoredIfMatching);
        cursor = 0;
      }
      case SortedSetValue zset ->
          scanTable(
              zset.getMembers(),
              handle ->
                  addScoredIfMatching(zset.getMembers().getKey(handle), zset.getScoreAt(handle)));
      case null, default -> cursor = 0;
    }
    writeReply();
  }

  private void scanTable(SegmentedHashTable table, LongConsumer visitor) {
    cursor =
        table.size() <= SegmentedHashTable.MAX_ORDERED_SIZE
            ? table.scanRecords(0, Long.MAX_VALUE, visitor)
            : table.scanRecords(cursor, count, visitor);
  }

  private void addScoredIfMatching(byte[] member, double score) {
    addIfMatching(member, () -> ByteStrings.of(RedisNumbers.formatDouble(score)));
  }

  private void addIfMatching(byte[] name, Supplier<byte[]> value) {
    if (addIfMatching(name)) {
      results.add(value.get());
    }
  }

  private boolean addIfMatching(byte[] name) {
    return (pattern == null || GlobMatcher.matches(pattern, name)) && results.add(name);
  }

  private void writeReply() {
    call.out.writeArrayHeader(2);
    call.out.writeBulk(ByteStrings.of(cursor));
    call.out.writeBulkArray(results);
  }
}
