package io.seckill.engine.command.impl;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.command.RedisCommand;
import io.seckill.engine.datatype.HashValue;
import io.seckill.engine.datatype.ListValue;
import io.seckill.engine.datatype.SetValue;
import io.seckill.engine.datatype.SortedSetValue;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.RedisCommandException;
import io.seckill.engine.protocol.RedisNumbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code SORT}. Ties are broken by element, so that log replay stores the same list. */
public final class SortCommand {
  private static final class SortItem {
    final byte[] element;
    byte @Nullable [] sortKey;
    double score;

    SortItem(byte[] element) {
      this.element = element;
    }
  }

  private final CommandCall call;
  private final List<String> getPatterns = new ArrayList<>();
  private @Nullable String byPattern;
  private byte @Nullable [] destination;
  private boolean unsorted;
  private boolean descending;
  private boolean alphabetic;
  private long offset;
  private long limit = -1;

  private SortCommand(CommandCall call) {
    this.call = call;
    for (int i = 2; i < call.getArgCount(); i++) {
      switch (call.getLowerCase(i)) {
        case "asc", "desc" -> descending = call.isArg(i, "desc");
        case "alpha" -> alphabetic = true;
        case "get" -> getPatterns.add(call.getString(call.requireArg(++i)));
        case "by" -> {
          byPattern = call.getString(call.requireArg(++i));
          unsorted |= !byPattern.contains("*");
        }
        case "limit" -> {
          call.requireArg(i + 2);
          offset = Math.max(0, call.parseLong(++i));
          limit = call.parseLong(++i);
        }
        default -> {
          call.requireSyntax(
              call.isArg(i, "store") && call.command.hasFlag(RedisCommand.Flag.WRITE));
          destination = call.args[call.requireArg(++i)];
        }
      }
    }
  }

  public static void registerCommands(CommandTable table) {
    table.beginGroup("generic");
    table
        .addAllocatingWriteCommand("sort", -2, call -> new SortCommand(call).handleSort())
        .withMovableKeys(args -> RedisCommand.findIndexesAfter(args, 2, "store").max().stream());
    table.addReadCommand("sort_ro", -2, call -> new SortCommand(call).handleSort());
  }

  private void handleSort() {
    List<byte[]> elements = readElements();
    List<byte[]> orderedElements =
        unsorted ? (descending ? elements.reversed() : elements) : sortElements(elements);
    List<byte @Nullable []> results = new ArrayList<>();
    for (byte[] element :
        orderedElements.stream().skip(offset).limit(limit < 0 ? Long.MAX_VALUE : limit).toList()) {
      for (String pattern : getPatterns.isEmpty() ? List.of("#") : getPatterns) {
        results.add(lookUpByPattern(pattern, element));
      }
    }
    if (destination == null) {
      call.out.writeArrayHeader(results.size());
      results.forEach(call.out::writeBulk);
      return;
    }
    ListValue list = new ListValue();
    results.forEach(result -> list.pushElement(false, result == null ? ByteStrings.EMPTY : result));
    call.db.putResult(destination, list, 'l', "sortstore");
    call.out.writeInteger(list.size());
  }

  private List<byte[]> readElements() {
    long handle = call.db.findKey(call.getKey());
    List<byte[]> elements = new ArrayList<>();
    switch (handle < 0 ? new ListValue() : call.db.getContent(handle)) {
      case ListValue list ->
          list.visitRange(
              0,
              list.size(),
              (bytes, elementOffset, length) ->
                  elements.add(Arrays.copyOfRange(bytes, elementOffset, elementOffset + length)));
      case SortedSetValue zset ->
          zset.getRankIndex().forEach((member, score) -> elements.add(member));
      case SetValue set -> {
        elements.addAll(set.getMembers());
        if (unsorted && (destination != null || call.context.isScriptRunning())) {
          unsorted = false;
          alphabetic = true;
          byPattern = null;
        }
        descending &= !unsorted;
      }
      default -> throw RedisCommandException.createWrongTypeError();
    }
    return elements;
  }

  private List<byte[]> sortElements(List<byte[]> elements) {
    List<SortItem> items = elements.stream().map(SortItem::new).toList();
    for (SortItem item : items) {
      item.sortKey = byPattern == null ? item.element : lookUpByPattern(byPattern, item.element);
      if (!alphabetic && item.sortKey != null && item.sortKey.length > 0) {
        item.score =
            RedisNumbers.parseDouble(
                    ByteStrings.of(ByteStrings.toLatin1(item.sortKey).stripLeading()),
                    "One or more scores can't be converted into double")
                + 0.0;
      }
    }
    Comparator<SortItem> comparator =
        alphabetic
            ? (left, right) -> Arrays.compareUnsigned(left.sortKey, right.sortKey)
            : Comparator.comparingDouble(item -> item.score);
    comparator = comparator.thenComparing(item -> item.element, Arrays::compareUnsigned);
    return items.stream()
        .sorted(descending ? comparator.reversed() : comparator)
        .map(item -> item.element)
        .toList();
  }

  private byte @Nullable [] lookUpByPattern(String pattern, byte[] element) {
    int starIndex = pattern.indexOf('*');
    if (starIndex < 0) {
      return pattern.equals("#") ? element : null;
    }
    int arrowIndex = pattern.indexOf("->", starIndex);
    boolean inHash = arrowIndex >= 0 && arrowIndex + 2 < pattern.length();
    long handle =
        call.db.findKey(
            ByteStrings.of(
                pattern.substring(0, starIndex)
                    + ByteStrings.toLatin1(element)
                    + pattern.substring(starIndex + 1, inHash ? arrowIndex : pattern.length())));
    if (!inHash) {
      return call.db.getType(handle).equals("string") ? call.db.getStringBytes(handle) : null;
    }
    return handle >= 0 && call.db.getContent(handle) instanceof HashValue hash
        ? hash.get(ByteStrings.of(pattern.substring(arrowIndex + 2)))
        : null;
  }
}
