package io.seckill.engine.command.impl;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.command.RedisCommand;
import io.seckill.engine.datatype.SortedSetValue;
import io.seckill.engine.protocol.ByteStrings;
import java.util.List;
import java.util.Objects;

/** The sorted set commands that work on single members. */
public final class SortedSetCommands {
  private static final SortedSetValue EMPTY_SORTED_SET = new SortedSetValue();

  private SortedSetCommands() {}

  public static void registerCommands(CommandTable table) {
    table.beginGroup("sorted-set");
    table.addAllocatingWriteCommand("zadd", -4, call -> handleZadd(call, false)).markFast();
    table.addAllocatingWriteCommand("zincrby", 4, call -> handleZadd(call, true)).markFast();
    table.addWriteCommand("zrem", -3, SortedSetCommands::handleZrem).markFast();
    table
        .addReadCommand(
            "zcard",
            2,
            call -> call.out.writeInteger(getSortedSetOrEmpty(call, call.getKey()).size()))
        .markFast();
    table
        .addReadCommand(
            "zscore",
            3,
            call ->
                writeScore(call, getSortedSetOrEmpty(call, call.getKey()).getScore(call.args[2])))
        .markFast();
    table.addReadCommand("zmscore", -3, SortedSetCommands::handleZmScore).markFast();
    table.addReadCommand("zrank", -3, call -> handleRank(call, false)).markFast();
    table.addReadCommand("zrevrank", -3, call -> handleRank(call, true)).markFast();
    table.addReadCommand("zrandmember", -2, SortedSetCommands::handleZrandMember);
    for (boolean popMin : new boolean[] {true, false}) {
      String name = popMin ? "zpopmin" : "zpopmax";
      table.addWriteCommand(name, -2, call -> handlePop(call, popMin)).markFast();
      table
          .addWriteCommand("b" + name, -3, call -> handleBlockingPop(call, popMin))
          .withKeys(1, -2, 1)
          .markBlocking()
          .markFast();
    }
    table
        .addWriteCommand("zmpop", -4, call -> handleMultiPop(call, 1))
        .withoutKeys()
        .withCountedKeys(1);
    table
        .addWriteCommand("bzmpop", -5, call -> handleMultiPop(call, 2))
        .withoutKeys()
        .withCountedKeys(2)
        .markBlocking();
  }

  static SortedSetValue getSortedSetOrEmpty(CommandCall call, byte[] key) {
    return Objects.requireNonNullElse(
        call.db.getValueForRead(key, SortedSetValue.class), EMPTY_SORTED_SET);
  }

  /** The options of {@code ZADD}, which {@code GEOADD} shares. */
  static final class AddOptions {
    boolean nx;
    boolean xx;
    boolean gt;
    boolean lt;
    boolean ch;
    boolean incr;

    boolean parseOption(CommandCall call, int argIndex) {
      if (call.args[argIndex].length != 2 && call.args[argIndex].length != 4) {
        return false;
      }
      switch (call.getLowerCase(argIndex)) {
        case "nx" -> nx = true;
        case "xx" -> xx = true;
        case "gt" -> gt = true;
        case "lt" -> lt = true;
        case "ch" -> ch = true;
        case "incr" -> incr = true;
        default -> {
          return false;
        }
      }
      return true;
    }

    /**
     * Assigns {@code scores} to the members at index {@code firstMemberIndex} and every {@code
     * step} arguments after it.
     */
    void addMembers(CommandCall call, double[] scores, int firstMemberIndex, int step) {
      SortedSetValue zset =
          xx
              ? call.db.getValueForWrite(call.getKey(), SortedSetValue.class)
              : call.db.getOrCreateValue(call.getKey(), SortedSetValue.class, SortedSetValue::new);
      int addedCount = 0;
      int updatedCount = 0;
      double resultScore = Double.NaN;
      for (int i = 0; zset != null && i < scores.length; i++) {
        byte[] member = call.args[firstMemberIndex + i * step];
        long handle = zset.getMembers().findHandle(member);
        if (handle >= 0 ? nx : xx) {
          continue;
        }
        double previousScore = zset.getScoreAt(handle);
        double score = incr && handle >= 0 ? previousScore + scores[i] : scores[i];
        call.requireCondition(!Double.isNaN(score), "resulting score is not a number (NaN)");
        if ((gt && score <= previousScore) || (lt && score >= previousScore)) {
          continue;
        }
        resultScore = score;
        if (score != previousScore) {
          zset.putMember(handle, member, score);
          addedCount += handle < 0 ? 1 : 0;
          updatedCount += handle < 0 ? 0 : 1;
        }
      }
      if (zset != null && addedCount + updatedCount > 0) {
        call.db.signalModified(call.getKey(), zset, 'z', incr ? "zincr" : "zadd");
      }
      if (incr) {
        writeScore(call, resultScore);
      } else {
        call.out.writeInteger(ch ? addedCount + updatedCount : addedCount);
      }
    }
  }

  private static void handleZadd(CommandCall call, boolean increment) {
    AddOptions options = new AddOptions();
    options.incr = increment;
    int firstScoreIndex = 2;
    while (firstScoreIndex < call.getArgCount() && options.parseOption(call, firstScoreIndex)) {
      firstScoreIndex++;
    }
    int argCount = call.getArgCount() - firstScoreIndex;
    call.requireSyntax(argCount > 0 && argCount % 2 == 0);
    call.requireCondition(
        !(options.nx && options.xx), "XX and NX options at the same time are not compatible");
    call.requireCondition(
        !(options.gt && options.lt) && !(options.nx && (options.gt || options.lt)),
        "GT, LT, and/or NX options at the same time are not compatible");
    call.requireCondition(
        !options.incr || argCount == 2, "INCR option supports a single increment-element pair");
    double[] scores = new double[argCount / 2];
    for (int i = 0; i < scores.length; i++) {
      scores[i] = call.parseDouble(firstScoreIndex + 2 * i);
    }
    options.addMembers(call, scores, firstScoreIndex + 1, 2);
  }

  private static void writeScore(CommandCall call, double score) {
    if (Double.isNaN(score)) {
      call.out.writeNull();
    } else {
      call.out.writeDouble(score);
    }
  }

  private static void handleZrem(CommandCall call) {
    SortedSetValue zset = call.db.getValueForWrite(call.getKey(), SortedSetValue.class);
    long removedCount =
        zset == null ? 0 : call.getArgsFrom(2).stream().filter(zset::removeMember).count();
    if (zset != null && removedCount > 0) {
      call.db.signalModified(call.getKey(), zset, 'z', "zrem");
    }
    call.out.writeInteger(removedCount);
  }

  private static void handleZmScore(CommandCall call) {
    SortedSetValue zset = getSortedSetOrEmpty(call, call.getKey());
    call.out.writeArrayHeader(call.getArgCount() - 2L);
    call.getArgsFrom(2).forEach(member -> writeScore(call, zset.getScore(member)));
  }

  private static void handleRank(CommandCall call, boolean reverse) {
    call.requireArity(call.getArgCount() <= 4);
    boolean withScore = call.getArgCount() == 4;
    call.requireSyntax(!withScore || call.isArg(3, "withscore"));
    SortedSetValue zset = getSortedSetOrEmpty(call, call.getKey());
    double score = zset.getScore(call.args[2]);
    if (Double.isNaN(score)) {
      if (withScore) {
        call.out.writeNullArray();
      } else {
        call.out.writeNull();
      }
      return;
    }
    int rank = zset.getRankIndex().getRank(call.args[2], score);
    if (withScore) {
      call.out.writeArrayHeader(2);
    }
    call.out.writeInteger(reverse ? zset.size() - 1 - rank : rank);
    if (withScore) {
      call.out.writeDouble(score);
    }
  }

  private static void handleZrandMember(CommandCall call) {
    long count = RandomSampler.parseCount(call, "withscores");
    SortedSetValue zset = getSortedSetOrEmpty(call, call.getKey());
    RandomSampler.writeSample(
        call,
        zset.isRemovable() ? null : zset.getMembers(),
        count,
        handle -> call.out.writeDouble(zset.getScoreAt(handle)));
  }

  private static void handlePop(CommandCall call, boolean popMin) {
    call.requireSyntax(call.getArgCount() <= 3);
    long count = call.getArgCount() == 2 ? 1 : call.parseNonNegativeLong(2);
    SortedSetValue zset = call.db.getValueForWrite(call.getKey(), SortedSetValue.class);
    if (zset == null || count == 0) {
      call.out.writeArrayHeader(0);
      return;
    }
    int popCount = (int) Math.min(count, zset.size());
    boolean nested = call.getArgCount() == 3 && call.out.isResp3();
    call.out.writeArrayHeader(nested ? popCount : 2L * popCount);
    popAndReply(call, call.getKey(), zset, popMin, popCount, nested);
  }

  private static void handleBlockingPop(CommandCall call, boolean popMin) {
    new MultiPopRequest(call.getArgs(1, call.getArgCount() - 1), popMin, 1)
        .popOrBlock(
            call,
            SortedSetValue.class,
            call.parseTimeoutFromSeconds(call.getArgCount() - 1),
            (key, zset) -> {
              call.out.writeArrayHeader(3);
              call.out.writeBulk(key);
              popAndReply(call, key, zset, popMin, 1, false);
            });
  }

  private static void handleMultiPop(CommandCall call, int numKeysIndex) {
    MultiPopRequest request = MultiPopRequest.parseArguments(call, numKeysIndex, "min", "max");
    request.popOrBlock(
        call,
        SortedSetValue.class,
        numKeysIndex == 1 ? -1 : call.parseTimeoutFromSeconds(1),
        (key, zset) -> {
          int popCount = (int) Math.min(request.count(), zset.size());
          call.out.writeArrayHeader(2);
          call.out.writeBulk(key);
          call.out.writeArrayHeader(popCount);
          popAndReply(call, key, zset, request.fromFirstEnd(), popCount, true);
        });
  }

  private static void popAndReply(
      CommandCall call,
      byte[] key,
      SortedSetValue zset,
      boolean popMin,
      int count,
      boolean nested) {
    int fromRank = popMin ? 0 : zset.size() - count;
    zset.getRankIndex()
        .visitRange(
            fromRank,
            fromRank + count,
            !popMin,
            (member, score) -> {
              if (nested) {
                call.out.writeArrayHeader(2);
              }
              call.out.writeBulk(member);
              call.out.writeDouble(score);
            });
    zset.removeRanks(fromRank, fromRank + count);
    String name = popMin ? "zpopmin" : "zpopmax";
    call.db.signalModified(key, zset, 'z', name);
    if (call.command.hasFlag(RedisCommand.Flag.BLOCKING)) {
      call.setLoggedArgs(List.of(ByteStrings.of(name), key, ByteStrings.of(count)));
    }
  }
}
