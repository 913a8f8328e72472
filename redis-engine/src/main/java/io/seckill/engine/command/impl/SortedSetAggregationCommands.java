package io.seckill.engine.command.impl;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.command.RedisCommand;
import io.seckill.engine.datatype.SegmentedHashTable;
import io.seckill.engine.datatype.SetValue;
import io.seckill.engine.datatype.SortedSetValue;
import io.seckill.engine.protocol.RedisCommandException;
import io.seckill.engine.protocol.RedisNumbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Union, intersection and difference of sorted sets. The members of a plain set have the score 1.
 */
public final class SortedSetAggregationCommands {
  private record Source(
      SegmentedHashTable members, @Nullable SortedSetValue sortedSet, double weight) {
    double getWeightedScore(long handle) {
      return weight * (sortedSet == null ? 1 : sortedSet.getScoreAt(handle));
    }
  }

  private final CommandCall call;
  private final List<Source> sources = new ArrayList<>();
  private DoubleBinaryOperator aggregator = SortedSetAggregationCommands::addScores;
  private boolean withScores;
  private long limit = Long.MAX_VALUE;

  private SortedSetAggregationCommands(CommandCall call, int numKeysIndex) {
    this.call = call;
    long keyCount = call.parseLong(numKeysIndex);
    call.requireCondition(
        keyCount >= 1, "at least 1 input key is needed for '" + call.command.name + "' command");
    call.requireSyntax(keyCount < call.getArgCount() - numKeysIndex);
    int optionsIndex = numKeysIndex + 1 + (int) keyCount;
    call.getArgs(numKeysIndex + 1, optionsIndex).forEach(key -> sources.add(readSource(key)));
    if (call.command.name.endsWith("card")) {
      limit = SetCommands.parseLimit(call, optionsIndex);
    } else {
      parseOptions(optionsIndex, numKeysIndex == 1);
    }
  }

  public static void registerCommands(CommandTable table) {
    table.beginGroup("sorted-set");
    registerAggregation(table, "zunion", SortedSetAggregationCommands::computeUnion);
    registerAggregation(table, "zinter", SortedSetAggregationCommands::computeIntersection);
    registerAggregation(table, "zdiff", SortedSetAggregationCommands::computeDifference);
    table
        .addReadCommand(
            "zintercard",
            -3,
            call ->
                call.out.writeInteger(
                    new SortedSetAggregationCommands(call, 1).computeIntersection().size()))
        .withoutKeys()
        .withCountedKeys(1);
  }

  private static void registerAggregation(
      CommandTable table,
      String name,
      Function<SortedSetAggregationCommands, SortedSetValue> operation) {
    table
        .addAllocatingWriteCommand(
            name + "store",
            -4,
            call ->
                SortedSetRangeCommands.storeResult(
                    call, operation.apply(new SortedSetAggregationCommands(call, 2))))
        .withCountedKeys(2);
    RedisCommand.Handler handler =
        call -> {
          SortedSetAggregationCommands aggregation = new SortedSetAggregationCommands(call, 1);
          SortedSetValue result = operation.apply(aggregation);
          SortedSetRangeCommands.writeRange(
              call, result, new IndexRange(0, result.size()), false, aggregation.withScores);
        };
    table.addReadCommand(name, -3, handler).withoutKeys().withCountedKeys(1);
  }

  private Source readSource(byte[] key) {
    long handle = call.db.findKey(key);
    return switch (handle < 0 ? new SetValue() : call.db.getContent(handle)) {
      case SetValue set -> new Source(set, null, 1);
      case SortedSetValue zset -> new Source(zset.getMembers(), zset, 1);
      default -> throw RedisCommandException.createWrongTypeError();
    };
  }

  private void parseOptions(int fromIndex, boolean acceptsWithScores) {
    boolean acceptsWeights = !call.command.name.startsWith("zdiff");
    for (int i = fromIndex; i < call.getArgCount(); i++) {
      if (acceptsWeights && call.isArg(i, "weights") && i + sources.size() < call.getArgCount()) {
        for (int sourceIndex = 0; sourceIndex < sources.size(); sourceIndex++) {
          Source source = sources.get(sourceIndex);
          sources.set(
              sourceIndex,
              new Source(
                  source.members,
                  source.sortedSet,
                  RedisNumbers.parseDouble(call.args[++i], "weight value is not a float")));
        }
      } else if (acceptsWeights && call.isArg(i, "aggregate")) {
        aggregator =
            switch (call.getLowerCase(call.requireArg(++i))) {
              case "sum" -> SortedSetAggregationCommands::addScores;
              case "min" -> (current, next) -> next < current ? next : current;
              case "max" -> (current, next) -> next > current ? next : current;
              default -> throw RedisCommandException.createSyntaxError();
            };
      } else {
        call.requireSyntax(acceptsWithScores && call.isArg(i, "withscores"));
        withScores = true;
      }
    }
  }

  private static double addScores(double left, double right) {
    return replaceNaNWithZero(left + right);
  }

  private static double replaceNaNWithZero(double score) {
    return Double.isNaN(score) ? 0 : score;
  }

  private SortedSetValue computeUnion() {
    sources.sort(Comparator.comparingInt(source -> source.members.size()));
    SortedSetValue result = new SortedSetValue();
    for (Source source : sources) {
      for (long sourceHandle = source.members.getFirstHandle();
          sourceHandle >= 0;
          sourceHandle = source.members.getNextHandle(sourceHandle)) {
        byte[] member = source.members.getKey(sourceHandle);
        double score = replaceNaNWithZero(source.getWeightedScore(sourceHandle));
        long handle = result.getMembers().findHandle(member);
        result.putMember(
            handle,
            member,
            handle < 0 ? score : aggregator.applyAsDouble(result.getScoreAt(handle), score));
      }
    }
    return result;
  }

  private SortedSetValue computeIntersection() {
    sources.sort(Comparator.comparingInt(source -> source.members.size()));
    return filterFirstSource(true);
  }

  private SortedSetValue computeDifference() {
    return filterFirstSource(false);
  }

  /**
   * Returns the members of the first source that are in all other sources ({@code
   * mustBeInOtherSources}) or in none.
   */
  private SortedSetValue filterFirstSource(boolean mustBeInOtherSources) {
    SortedSetValue result = new SortedSetValue();
    Source firstSource = sources.getFirst();
    for (long sourceHandle = firstSource.members.getFirstHandle();
        sourceHandle >= 0 && result.size() < limit;
        sourceHandle = firstSource.members.getNextHandle(sourceHandle)) {
      byte[] member = firstSource.members.getKey(sourceHandle);
      double score = replaceNaNWithZero(firstSource.getWeightedScore(sourceHandle));
      boolean retained = true;
      for (int i = 1; retained && i < sources.size(); i++) {
        long handle = sources.get(i).members.findHandle(member);
        retained = (handle >= 0) == mustBeInOtherSources;
        score =
            handle < 0
                ? score
                : aggregator.applyAsDouble(score, sources.get(i).getWeightedScore(handle));
      }
      if (retained) {
        result.putMember(member, score);
      }
    }
    return result;
  }
}
