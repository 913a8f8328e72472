package io.seckill.engine.command.impl;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.command.RedisCommand;
import io.seckill.engine.datatype.ListValue;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.RedisCommandException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The list commands. */
public final class ListCommands {
  private static final ListValue EMPTY_LIST = new ListValue();
  private static final long NON_BLOCKING = -1;

  private ListCommands() {}

  public static void registerCommands(CommandTable table) {
    table.beginGroup("list");
    for (boolean left : new boolean[] {true, false}) {
      String sidePrefix = left ? "l" : "r";
      table
          .addAllocatingWriteCommand(sidePrefix + "push", -3, call -> handlePush(call, left))
          .markFast();
      table
          .addAllocatingWriteCommand(sidePrefix + "pushx", -3, call -> handlePushX(call, left))
          .markFast();
      table.addWriteCommand(sidePrefix + "pop", -2, call -> handlePop(call, left)).markFast();
      table
          .addWriteCommand("b" + sidePrefix + "pop", -3, call -> handleBlockingPop(call, left))
          .withKeys(1, -2, 1)
          .markBlocking();
    }
    table
        .addWriteCommand("lmpop", -4, call -> handleMultiPop(call, 1))
        .withoutKeys()
        .withCountedKeys(1);
    table
        .addWriteCommand("blmpop", -5, call -> handleMultiPop(call, 2))
        .withoutKeys()
        .withCountedKeys(2)
        .markBlocking();
    table
        .addAllocatingWriteCommand(
            "rpoplpush", 3, call -> handleMove(call, false, true, NON_BLOCKING))
        .withKeys(1, 2, 1);
    table
        .addAllocatingWriteCommand(
            "brpoplpush", 4, call -> handleMove(call, false, true, call.parseTimeoutFromSeconds(3)))
        .withKeys(1, 2, 1)
        .markBlocking();
    table
        .addAllocatingWriteCommand(
            "lmove", 5, call -> handleMove(call, isLeft(call, 3), isLeft(call, 4), NON_BLOCKING))
        .withKeys(1, 2, 1);
    table
        .addAllocatingWriteCommand(
            "blmove",
            6,
            call ->
                handleMove(call, isLeft(call, 3), isLeft(call, 4), call.parseTimeoutFromSeconds(5)))
        .withKeys(1, 2, 1)
        .markBlocking();
    table.addAllocatingWriteCommand("linsert", 5, ListCommands::handleLinsert);
    table.addAllocatingWriteCommand("lset", 4, ListCommands::handleLset);
    table.addWriteCommand("lrem", 4, ListCommands::handleLrem);
    table.addWriteCommand("ltrim", 4, ListCommands::handleLtrim);
    table
        .addReadCommand(
            "llen", 2, call -> call.out.writeInteger(getListOrEmpty(call, call.getKey()).size()))
        .markFast();
    table.addReadCommand("lindex", 3, ListCommands::handleLindex);
    table.addReadCommand("lrange", 4, ListCommands::handleLrange);
    table.addReadCommand("lpos", -3, ListCommands::handleLpos);
  }

  private static ListValue getListOrEmpty(CommandCall call, byte[] key) {
    return Objects.requireNonNullElse(call.db.getValueForRead(key, ListValue.class), EMPTY_LIST);
  }

  private static boolean isLeft(CommandCall call, int argIndex) {
    return call.parseChoice(argIndex, "left", "right");
  }

  private static void handlePush(CommandCall call, boolean left) {
    ListValue list = call.db.getOrCreateValue(call.getKey(), ListValue.class, ListValue::new);
    for (int i = 2; i < call.getArgCount(); i++) {
      list.pushElement(left, call.args[i]);
    }
    call.db.signalModified(call.getKey(), list, 'l', left ? "lpush" : "rpush");
    call.out.writeInteger(list.size());
  }

  private static void handlePushX(CommandCall call, boolean left) {
    if (call.db.containsKey(call.getKey())) {
      handlePush(call, left);
    } else {
      call.out.writeInteger(0);
    }
  }

  private static void handlePop(CommandCall call, boolean left) {
    call.requireArity(call.getArgCount() <= 3);
    long count = call.getArgCount() == 2 ? 1 : call.parseNonNegativeLong(2);
    ListValue list = call.db.getValueForWrite(call.getKey(), ListValue.class);
    if (list != null) {
      popAndReply(call, call.getKey(), list, left, count, call.getArgCount() == 3);
    } else if (call.getArgCount() == 2) {
      call.out.writeNull();
    } else {
      call.out.writeNullArray();
    }
  }

  private static void popAndReply(
      CommandCall call, byte[] key, ListValue list, boolean left, long count, boolean asArray) {
    int popCount = (int) Math.min(count, list.size());
    if (asArray) {
      call.out.writeArrayHeader(popCount);
    }
    if (popCount == 0) {
      return;
    }
    // The reply is written first, so the list is unmodified if writing it fails.
    if (left) {
      list.visitRange(0, popCount, call.out);
    } else {
      ListValue.Cursor cursor = list.getCursor(list.size() - 1);
      for (int i = 0; i < popCount; i++, cursor.moveBackward()) {
        call.out.writeBulk(cursor.getElement());
      }
    }
    list.trimElements(left, popCount);
    call.db.signalModified(key, list, 'l', left ? "lpop" : "rpop");
    if (call.command.hasFlag(RedisCommand.Flag.BLOCKING)) {
      call.setLoggedArgs(
          List.of(ByteStrings.of(left ? "LPOP" : "RPOP"), key, ByteStrings.of(popCount)));
    }
  }

  private static void handleBlockingPop(CommandCall call, boolean left) {
    popFromFirstList(
        call,
        new MultiPopRequest(call.getArgs(1, call.getArgCount() - 1), left, 1),
        call.parseTimeoutFromSeconds(call.getArgCount() - 1),
        false);
  }

  private static void handleMultiPop(CommandCall call, int numKeysIndex) {
    popFromFirstList(
        call,
        MultiPopRequest.parseArguments(call, numKeysIndex, "left", "right"),
        numKeysIndex == 1 ? NON_BLOCKING : call.parseTimeoutFromSeconds(1),
        true);
  }

  private static void popFromFirstList(
      CommandCall call, MultiPopRequest request, long timeoutMillis, boolean asArray) {
    request.popOrBlock(
        call,
        ListValue.class,
        timeoutMillis,
        (key, list) -> {
          call.out.writeArrayHeader(2);
          call.out.writeBulk(key);
          popAndReply(call, key, list, request.fromFirstEnd(), request.count(), asArray);
        });
  }

  private static void handleMove(
      CommandCall call, boolean fromLeft, boolean toLeft, long timeoutMillis) {
    ListValue source = call.db.getValueForWrite(call.getKey(), ListValue.class);
    if (source == null) {
      if (timeoutMillis < 0 || !call.blockOnKeys(call.getArgs(1, 2), "list", timeoutMillis)) {
        call.out.writeNull();
      }
      return;
    }
    ListValue target = call.db.getOrCreateValue(call.args[2], ListValue.class, ListValue::new);
    byte[] element = source.popElement(fromLeft);
    target.pushElement(toLeft, element);
    call.db.signalModified(call.args[2], target, 'l', toLeft ? "lpush" : "rpush");
    call.db.signalModified(call.getKey(), source, 'l', fromLeft ? "lpop" : "rpop");
    call.out.writeBulk(element);
  }

  private static void handleLinsert(CommandCall call) {
    boolean insertAfter = call.parseChoice(2, "after", "before");
    ListValue list = call.db.getValueForWrite(call.getKey(), ListValue.class);
    if (list == null) {
      call.out.writeInteger(0);
      return;
    }
    ListValue.Cursor cursor = list.getCursor(0);
    for (int i = 0; i < list.size(); i++, cursor.moveForward()) {
      if (cursor.elementEquals(call.args[3])) {
        list.insertElement(insertAfter ? i + 1 : i, call.args[4]);
        call.db.signalModified(call.getKey(), list, 'l', "linsert");
        call.out.writeInteger(list.size());
        return;
      }
    }
    call.out.writeInteger(-1);
  }

  /** Returns the list index in argument 2, or -1 if it is out of range. */
  private static int parseElementIndex(CommandCall call, ListValue list) {
    long requestedIndex = call.parseLong(2);
    long index = requestedIndex < 0 ? requestedIndex + list.size() : requestedIndex;
    return index < 0 || index >= list.size() ? -1 : (int) index;
  }

  private static void handleLset(CommandCall call) {
    ListValue list = call.db.getValueForWrite(call.getKey(), ListValue.class);
    if (list == null) {
      throw RedisCommandException.createNoSuchKeyError();
    }
    int index = parseElementIndex(call, list);
    call.requireCondition(index >= 0, "index out of range");
    list.removeElement(index);
    list.insertElement(index, call.args[3]);
    call.db.signalModified(call.getKey(), list, 'l', "lset");
    call.out.writeOk();
  }

  private static void handleLindex(CommandCall call) {
    ListValue list = getListOrEmpty(call, call.getKey());
    int index = list.isRemovable() ? -1 : parseElementIndex(call, list);
    call.out.writeBulk(index < 0 ? null : list.getCursor(index).getElement());
  }

  private static void handleLrem(CommandCall call) {
    long count = call.parseLongBetween(2, -Long.MAX_VALUE, Long.MAX_VALUE);
    ListValue list = call.db.getValueForWrite(call.getKey(), ListValue.class);
    int removedCount =
        list == null
            ? 0
            : list.removeOccurrences(
                call.args[3], count == 0 ? Long.MAX_VALUE : Math.abs(count), count >= 0);
    if (list != null && removedCount > 0) {
      call.db.signalModified(call.getKey(), list, 'l', "lrem");
    }
    call.out.writeInteger(removedCount);
  }

  private static void handleLtrim(CommandCall call) {
    long start = call.parseLong(2);
    long stop = call.parseLong(3);
    ListValue list = call.db.getValueForWrite(call.getKey(), ListValue.class);
    if (list != null) {
      IndexRange retainedRange = IndexRange.of(start, stop, list.size());
      list.trimElements(false, list.size() - retainedRange.to());
      list.trimElements(true, retainedRange.from());
      call.db.signalModified(call.getKey(), list, 'l', "ltrim");
    }
    call.out.writeOk();
  }

  private static void handleLrange(CommandCall call) {
    long start = call.parseLong(2);
    long stop = call.parseLong(3);
    ListValue list = getListOrEmpty(call, call.getKey());
    IndexRange indexRange = IndexRange.of(start, stop, list.size());
    call.out.writeArrayHeader(indexRange.size());
    list.visitRange(indexRange.from(), indexRange.size(), call.out);
  }

  private static void handleLpos(CommandCall call) {
    long rank = 1;
    long count = -1;
    long maxLength = 0;
    for (int i = 3; i < call.getArgCount(); i += 2) {
      switch (call.getLowerCase(i)) {
        case "rank" -> {
          rank = call.parseLongBetween(i + 1, -Long.MAX_VALUE, Long.MAX_VALUE);
          call.requireCondition(
              rank != 0,
              "RANK can't be zero: use 1 to start from the first match, 2 from the second ... or use negative to start from the end of the list");
        }
        case "count" -> count = call.parseLongAtLeast(i + 1, 0, "COUNT can't be negative");
        case "maxlen" -> maxLength = call.parseLongAtLeast(i + 1, 0, "MAXLEN can't be negative");
        default -> throw RedisCommandException.createSyntaxError();
      }
    }
    List<Integer> positions =
        findPositions(
            getListOrEmpty(call, call.getKey()),
            call.args[2],
            rank,
            count == 0 ? Long.MAX_VALUE : Math.abs(count),
            maxLength);
    if (count >= 0) {
      call.out.writeArrayHeader(positions.size());
    } else if (positions.isEmpty()) {
      call.out.writeNull();
    }
    positions.forEach(call.out::writeInteger);
  }

  private static List<Integer> findPositions(
      ListValue list, byte[] element, long rank, long count, long maxLength) {
    List<Integer> positions = new ArrayList<>();
    if (list.isRemovable()) {
      return positions;
    }
    long maxComparisons = maxLength == 0 ? list.size() : Math.min(maxLength, list.size());
    long matchesToSkip = Math.abs(rank) - 1;
    ListValue.Cursor cursor = list.getCursor(rank > 0 ? 0 : list.size() - 1);
    for (int i = 0; i < maxComparisons && positions.size() < count; i++) {
      if (cursor.elementEquals(element) && matchesToSkip-- <= 0) {
        positions.add(rank > 0 ? i : list.size() - 1 - i);
      }
      if (rank > 0) {
        cursor.moveForward();
      } else {
        cursor.moveBackward();
      }
    }
    return positions;
  }
}
