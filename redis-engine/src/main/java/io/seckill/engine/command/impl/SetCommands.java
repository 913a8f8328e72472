package io.seckill.engine.command.impl;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.datatype.SetValue;
import io.seckill.engine.protocol.ByteStrings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;

/** The set commands. */
public final class SetCommands {
  private static final SetValue EMPTY_SET = new SetValue();

  private SetCommands() {}

  public static void registerCommands(CommandTable table) {
    table.beginGroup("set");
    table
        .addAllocatingWriteCommand(
            "sadd", -3, call -> call.out.writeInteger(addMembers(call, call.getKey(), 2)))
        .markFast();
    table
        .addWriteCommand(
            "srem", -3, call -> HashCommands.handleRemoveMembers(call, SetValue.class, 's'))
        .markFast();
    table.addWriteCommand("smove", 4, SetCommands::handleSmove).withKeys(1, 2, 1).markFast();
    table.addWriteCommand("spop", -2, SetCommands::handleSpop).markFast();
    table
        .addReadCommand(
            "scard", 2, call -> call.out.writeInteger(getSetOrEmpty(call, call.getKey()).size()))
        .markFast();
    table
        .addReadCommand(
            "sismember",
            3,
            call -> call.out.writeFlag(getSetOrEmpty(call, call.getKey()).contains(call.args[2])))
        .markFast();
    table.addReadCommand("smismember", -3, SetCommands::handleSmisMember).markFast();
    table.addReadCommand(
        "smembers", 2, call -> writeMembers(call, getSetOrEmpty(call, call.getKey()).getMembers()));
    table.addReadCommand("srandmember", -2, SetCommands::handleSrandMember);
    table
        .addReadCommand("sintercard", -3, SetCommands::handleSinterCard)
        .withoutKeys()
        .withCountedKeys(1);
    registerSetOperation(table, "sinter", sets -> computeIntersection(sets, Long.MAX_VALUE));
    registerSetOperation(table, "sunion", SetCommands::computeUnion);
    registerSetOperation(table, "sdiff", SetCommands::computeDifference);
  }

  private static void registerSetOperation(
      CommandTable table, String name, Function<List<SetValue>, SetValue> operation) {
    table
        .addReadCommand(
            name,
            -2,
            call ->
                writeMembers(
                    call, operation.apply(getSets(call, call.getArgsFrom(1))).getMembers()))
        .withKeys(1, -1, 1);
    table
        .addAllocatingWriteCommand(
            name + "store",
            -3,
            call -> storeResult(call, operation.apply(getSets(call, call.getArgsFrom(2)))))
        .withKeys(1, -1, 1);
  }

  private static SetValue getSetOrEmpty(CommandCall call, byte[] key) {
    return Objects.requireNonNullElse(call.db.getValueForRead(key, SetValue.class), EMPTY_SET);
  }

  private static List<SetValue> getSets(CommandCall call, List<byte[]> keys) {
    return keys.stream().map(key -> getSetOrEmpty(call, key)).toList();
  }

  private static void writeMembers(CommandCall call, List<byte[]> members) {
    call.out.writeSetHeader(members.size());
    members.forEach(call.out::writeBulk);
  }

  private static void storeResult(CommandCall call, SetValue result) {
    call.db.putResult(call.getKey(), result, 's', call.command.name);
    call.out.writeInteger(result.size());
  }

  private static int addMembers(CommandCall call, byte[] key, int fromIndex) {
    SetValue set = call.db.getOrCreateValue(key, SetValue.class, SetValue::new);
    int addedCount = 0;
    for (int i = fromIndex; i < call.getArgCount(); i++) {
      addedCount += set.addMember(call.args[i]) ? 1 : 0;
    }
    if (addedCount > 0) {
      call.db.signalModified(key, set, 's', "sadd");
    }
    return addedCount;
  }

  private static void handleSmove(CommandCall call) {
    SetValue source = call.db.getValueForWrite(call.getKey(), SetValue.class);
    if (source == null) {
      call.out.writeFlag(false);
      return;
    }
    getSetOrEmpty(call, call.args[2]);
    call.out.writeFlag(source.contains(call.args[3]));
    if (!Arrays.equals(call.getKey(), call.args[2]) && source.remove(call.args[3])) {
      call.db.signalModified(call.getKey(), source, 's', "srem");
      addMembers(call, call.args[2], 3);
    }
  }

  private static void handleSpop(CommandCall call) {
    call.requireSyntax(call.getArgCount() <= 3);
    long count = call.getArgCount() == 2 ? 1 : call.parseNonNegativeLong(2);
    SetValue set = call.db.getValueForWrite(call.getKey(), SetValue.class);
    List<byte[]> poppedMembers = new ArrayList<>();
    while (set != null && set.size() > 0 && poppedMembers.size() < count) {
      long handle = set.pickRandomHandle();
      poppedMembers.add(set.getKey(handle));
      set.remove(handle);
    }
    if (call.getArgCount() == 3) {
      writeMembers(call, poppedMembers);
    } else {
      call.out.writeBulk(poppedMembers.isEmpty() ? null : poppedMembers.getFirst());
    }
    if (set != null && !poppedMembers.isEmpty()) {
      call.db.signalModified(call.getKey(), set, 's', "spop");
      poppedMembers.addAll(0, List.of(ByteStrings.of("SREM"), call.getKey()));
      call.setLoggedArgs(poppedMembers);
    }
  }

  private static void handleSmisMember(CommandCall call) {
    SetValue set = getSetOrEmpty(call, call.getKey());
    call.out.writeArrayHeader(call.getArgCount() - 2L);
    call.getArgsFrom(2).forEach(member -> call.out.writeFlag(set.contains(member)));
  }

  private static void handleSrandMember(CommandCall call) {
    call.requireSyntax(call.getArgCount() <= 3);
    long count = RandomSampler.parseCount(call, "");
    RandomSampler.writeSample(
        call, call.db.getValueForRead(call.getKey(), SetValue.class), count, handle -> {});
  }

  private static void handleSinterCard(CommandCall call) {
    long keyCount = call.parseLongAtLeast(1, 1, "numkeys should be greater than 0");
    call.requireCondition(
        keyCount <= call.getArgCount() - 2, "Number of keys can't be greater than number of args");
    long limit = parseLimit(call, 2 + (int) keyCount);
    call.out.writeInteger(
        computeIntersection(getSets(call, call.getArgs(2, 2 + (int) keyCount)), limit).size());
  }

  /** Parses the {@code LIMIT} option of {@code SINTERCARD} and {@code ZINTERCARD}. */
  static long parseLimit(CommandCall call, int fromIndex) {
    long limit = 0;
    for (int i = fromIndex; i < call.getArgCount(); i += 2) {
      call.requireSyntax(call.isArg(i, "limit"));
      limit = call.parseLongAtLeast(i + 1, 0, "LIMIT can't be negative");
    }
    return limit == 0 ? Long.MAX_VALUE : limit;
  }

  private static SetValue computeIntersection(List<SetValue> sets, long limit) {
    SetValue smallestSet = Collections.min(sets, Comparator.comparingInt(SetValue::size));
    return filterMembers(
        smallestSet, limit, member -> sets.stream().allMatch(set -> set.contains(member)));
  }

  private static SetValue computeDifference(List<SetValue> sets) {
    List<SetValue> otherSets = sets.subList(1, sets.size());
    return filterMembers(
        sets.getFirst(),
        Long.MAX_VALUE,
        member -> otherSets.stream().noneMatch(set -> set.contains(member)));
  }

  private static SetValue filterMembers(SetValue set, long limit, Predicate<byte[]> predicate) {
    SetValue result = new SetValue();
    for (long handle = set.getFirstHandle();
        handle >= 0 && result.size() < limit;
        handle = set.getNextHandle(handle)) {
      byte[] member = set.getKey(handle);
      if (predicate.test(member)) {
        result.addMember(member);
      }
    }
    return result;
  }

  private static SetValue computeUnion(List<SetValue> sets) {
    SetValue result = new SetValue();
    sets.forEach(set -> set.getKeys().forEach(result::addMember));
    return result;
  }
}
