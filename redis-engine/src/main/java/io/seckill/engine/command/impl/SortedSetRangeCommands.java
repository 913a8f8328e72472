package io.seckill.engine.command.impl;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.datatype.RankIndex;
import io.seckill.engine.datatype.SortedSetValue;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.RedisCommandException;
import io.seckill.engine.protocol.RedisNumbers;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The sorted set commands that work on a range of ranks, scores or members. */
public final class SortedSetRangeCommands {
  private enum RangeType {
    RANK,
    SCORE,
    LEX
  }

  private SortedSetRangeCommands() {}

  public static void registerCommands(CommandTable table) {
    table.beginGroup("sorted-set");
    table.addReadCommand("zrange", -4, call -> handleRange(call, 1, null, false));
    table
        .addAllocatingWriteCommand("zrangestore", -5, call -> handleRange(call, 2, null, false))
        .withKeys(1, 2, 1);
    table.addReadCommand("zrevrange", -4, call -> handleRange(call, 1, RangeType.RANK, true));
    table.addReadCommand("zrangebyscore", -4, call -> handleRange(call, 1, RangeType.SCORE, false));
    table.addReadCommand(
        "zrevrangebyscore", -4, call -> handleRange(call, 1, RangeType.SCORE, true));
    table.addReadCommand("zrangebylex", -4, call -> handleRange(call, 1, RangeType.LEX, false));
    table.addReadCommand("zrevrangebylex", -4, call -> handleRange(call, 1, RangeType.LEX, true));
    table.addReadCommand("zcount", 4, call -> handleCount(call, RangeType.SCORE)).markFast();
    table.addReadCommand("zlexcount", 4, call -> handleCount(call, RangeType.LEX)).markFast();
    table.addWriteCommand("zremrangebyrank", 4, call -> handleRemoveRange(call, RangeType.RANK));
    table.addWriteCommand("zremrangebyscore", 4, call -> handleRemoveRange(call, RangeType.SCORE));
    table.addWriteCommand("zremrangebylex", 4, call -> handleRemoveRange(call, RangeType.LEX));
  }

  /** Parses both bounds eagerly, so that their errors take precedence over a key type error. */
  private static Function<SortedSetValue, IndexRange> parseBounds(
      CommandCall call, RangeType rangeType, int argIndex, boolean reverse) {
    if (rangeType == RangeType.RANK) {
      long start = call.parseLong(argIndex);
      long stop = call.parseLong(argIndex + 1);
      return zset -> {
        IndexRange indexRange = IndexRange.of(start, stop, zset.size());
        return reverse
            ? new IndexRange(zset.size() - indexRange.to(), zset.size() - indexRange.from())
            : indexRange;
      };
    }
    byte[] min = call.args[reverse ? argIndex + 1 : argIndex];
    byte[] max = call.args[reverse ? argIndex : argIndex + 1];
    RankIndex.PrefixPredicate isBelowMin =
        rangeType == RangeType.SCORE ? parseScoreBound(min, false) : parseLexBound(min, false);
    RankIndex.PrefixPredicate isAtMostMax =
        rangeType == RangeType.SCORE ? parseScoreBound(max, true) : parseLexBound(max, true);
    return zset -> {
      int from = zset.getRankIndex().countPrefix(isBelowMin);
      return new IndexRange(from, Math.max(from, zset.getRankIndex().countPrefix(isAtMostMax)));
    };
  }

  private static RankIndex.PrefixPredicate parseScoreBound(byte[] arg, boolean isUpperBound) {
    boolean exclusive = arg.length > 0 && arg[0] == '(';
    String digits = ByteStrings.toLatin1(arg).substring(exclusive ? 1 : 0);
    double bound = digits.isEmpty() ? 0 : RedisNumbers.parseDoubleOrNaN(digits.stripLeading());
    if (Double.isNaN(bound)) {
      throw RedisCommandException.of("min or max is not a float");
    }
    return exclusive == isUpperBound
        ? (member, score) -> score < bound
        : (member, score) -> score <= bound;
  }

  private static RankIndex.PrefixPredicate parseLexBound(byte[] arg, boolean isUpperBound) {
    int prefix = arg.length == 0 ? 0 : arg[0];
    if (arg.length == 1 && (prefix == '-' || prefix == '+')) {
      return (member, score) -> prefix == '+';
    }
    if (prefix != '(' && prefix != '[') {
      throw RedisCommandException.of("min or max not valid string range item");
    }
    int limit = (prefix == '(') == isUpperBound ? 0 : 1;
    return (member, score) ->
        Arrays.compareUnsigned(member, 0, member.length, arg, 1, arg.length) < limit;
  }

  private static void handleRange(
      CommandCall call,
      int keyIndex,
      @Nullable RangeType fixedRangeType,
      boolean reverseByDefault) {
    boolean storesResult = keyIndex == 2;
    RangeType rangeType = fixedRangeType;
    boolean reverse = reverseByDefault;
    boolean withScores = false;
    long offset = 0;
    long limit = -1;
    for (int i = keyIndex + 3; i < call.getArgCount(); i++) {
      if (!storesResult && call.isArg(i, "withscores")) {
        withScores = true;
      } else if (call.isArg(i, "limit") && i + 2 < call.getArgCount()) {
        offset = call.parseLong(++i);
        limit = call.parseLong(++i);
      } else if (fixedRangeType == null && !reverse && call.isArg(i, "rev")) {
        reverse = true;
      } else {
        call.requireSyntax(rangeType == null);
        rangeType = call.parseChoice(i, "bylex", "byscore") ? RangeType.LEX : RangeType.SCORE;
      }
    }
    rangeType = rangeType == null ? RangeType.RANK : rangeType;
    call.requireCondition(
        limit == -1 || rangeType != RangeType.RANK,
        "syntax error, LIMIT is only supported in combination with either BYSCORE or BYLEX");
    call.requireCondition(
        !withScores || rangeType != RangeType.LEX,
        "syntax error, WITHSCORES not supported in combination with BYLEX");
    Function<SortedSetValue, IndexRange> bounds =
        parseBounds(call, rangeType, keyIndex + 1, reverse);
    SortedSetValue zset = SortedSetCommands.getSortedSetOrEmpty(call, call.args[keyIndex]);
    IndexRange indexRange =
        applyLimit(bounds.apply(zset), rangeType == RangeType.RANK ? 0 : offset, limit, reverse);
    if (storesResult) {
      SortedSetValue result = new SortedSetValue();
      zset.getRankIndex().visitRange(indexRange.from(), indexRange.to(), false, result::putMember);
      storeResult(call, result);
    } else {
      writeRange(call, zset, indexRange, reverse, withScores);
    }
  }

  private static IndexRange applyLimit(
      IndexRange indexRange, long offset, long limit, boolean reverse) {
    if (offset < 0 || offset >= indexRange.size()) {
      return IndexRange.EMPTY;
    }
    int size = (int) Math.min(indexRange.size() - offset, limit < 0 ? Long.MAX_VALUE : limit);
    int from = reverse ? indexRange.to() - (int) offset - size : indexRange.from() + (int) offset;
    return new IndexRange(from, from + size);
  }

  static void storeResult(CommandCall call, SortedSetValue result) {
    call.db.putResult(call.getKey(), result, 'z', call.command.name);
    call.out.writeInteger(result.size());
  }

  static void writeRange(
      CommandCall call,
      SortedSetValue zset,
      IndexRange indexRange,
      boolean reverse,
      boolean withScores) {
    if (!withScores) {
      call.out.writeArrayHeader(indexRange.size());
      zset.getRankIndex()
          .visitRange(
              indexRange.from(),
              indexRange.to(),
              reverse,
              (member, score) -> call.out.writeBulk(member));
      return;
    }
    call.out.writePairListHeader(indexRange.size());
    zset.getRankIndex()
        .visitRange(
            indexRange.from(),
            indexRange.to(),
            reverse,
            (member, score) -> {
              call.out.writePairHeader();
              call.out.writeBulk(member);
              call.out.writeDouble(score);
            });
  }

  private static void handleCount(CommandCall call, RangeType rangeType) {
    call.out.writeInteger(
        parseBounds(call, rangeType, 2, false)
            .apply(SortedSetCommands.getSortedSetOrEmpty(call, call.getKey()))
            .size());
  }

  private static void handleRemoveRange(CommandCall call, RangeType rangeType) {
    Function<SortedSetValue, IndexRange> bounds = parseBounds(call, rangeType, 2, false);
    SortedSetValue zset = call.db.getValueForWrite(call.getKey(), SortedSetValue.class);
    IndexRange indexRange = zset == null ? IndexRange.EMPTY : bounds.apply(zset);
    if (zset != null && indexRange.size() > 0) {
      zset.removeRanks(indexRange.from(), indexRange.to());
      call.db.signalModified(call.getKey(), zset, 'z', call.command.name);
    }
    call.out.writeInteger(indexRange.size());
  }
}
