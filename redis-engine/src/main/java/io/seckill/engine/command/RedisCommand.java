package io.seckill.engine.command;

import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.RedisCommandException;
import io.seckill.engine.protocol.RedisNumbers;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One entry of the command table. The builder methods are called only at startup. */
public final class RedisCommand {
  /** The flags that {@code COMMAND} reports, followed by three internal ones. */
  public enum Flag {
    WRITE,
    READONLY,
    DENYOOM,
    ADMIN,
    PUBSUB,
    NOSCRIPT,
    BLOCKING,
    FAST,
    NO_AUTH,
    NO_MULTI,
    ALLOW_BUSY,
    /** Executes immediately inside {@code MULTI}. */
    UNQUEUED,
    /** May be sent by a RESP2 subscriber. */
    WHILE_SUBSCRIBED,
    /** Is deferred by {@code CLIENT PAUSE WRITE}, although it is not a write command. */
    MAY_WRITE
  }

  /** Reads the call's arguments, and writes one reply or throws a {@link RedisCommandException}. */
  public interface Handler {
    void execute(CommandCall call);
  }

  /** Such as {@code get}, or {@code config|get} for a subcommand. */
  public final String name;

  /** The argument count, including the name. A negative value is the negated minimum. */
  public final int arity;

  public final String group;
  public final Handler handler;
  public final Map<String, RedisCommand> subcommands = new TreeMap<>();

  public long callCount;
  public long totalNanos;
  public long rejectedCount;
  public long failedCount;

  private final EnumSet<Flag> flags = EnumSet.noneOf(Flag.class);
  private int firstKeyIndex;
  private int lastKeyIndex;
  private int keyStep;
  private @Nullable Function<byte[][], IntStream> movableKeyFinder;

  RedisCommand(String name, int arity, String group, Handler handler) {
    this.name = name;
    this.arity = arity;
    this.group = group;
    this.handler = handler;
  }

  public RedisCommand withFlags(Flag... addedFlags) {
    flags.addAll(List.of(addedFlags));
    return this;
  }

  public RedisCommand markFast() {
    return withFlags(Flag.FAST);
  }

  public RedisCommand markBlocking() {
    return withFlags(Flag.BLOCKING);
  }

  /** A negative {@code lastIndex} counts from the end. */
  public RedisCommand withKeys(int firstIndex, int lastIndex, int step) {
    firstKeyIndex = firstIndex;
    lastKeyIndex = lastIndex;
    keyStep = step;
    return this;
  }

  public RedisCommand withoutKeys() {
    return withKeys(0, 0, 0);
  }

  /**
   * Declares keys that follow their count at {@code numKeysIndex}. Only a destination key may
   * precede it.
   */
  public RedisCommand withCountedKeys(int numKeysIndex) {
    return withMovableKeys(
        args -> {
          long keyCount =
              RedisNumbers.parseLongOrDefault(args[numKeysIndex], 0, args[numKeysIndex].length, -1);
          if (keyCount < 0 || keyCount >= args.length - numKeysIndex) {
            throw RedisCommandException.of("Invalid arguments specified for command");
          }
          return IntStream.rangeClosed(numKeysIndex + 1, numKeysIndex + (int) keyCount);
        });
  }

  public RedisCommand withMovableKeys(Function<byte[][], IntStream> keyIndexFinder) {
    movableKeyFinder = keyIndexFinder;
    return this;
  }

  public boolean hasFlag(Flag flag) {
    return flags.contains(flag);
  }

  public boolean acceptsArgCount(int argCount) {
    return arity < 0 ? argCount >= -arity : argCount == arity;
  }

  public boolean hasMovableKeys() {
    return movableKeyFinder != null;
  }

  /** Returns the index of the first key, the index of the last key and the step. */
  public List<Integer> getKeyRange() {
    return List.of(firstKeyIndex, lastKeyIndex, keyStep);
  }

  public List<byte[]> extractKeys(byte[][] args) {
    List<byte[]> keys = new ArrayList<>();
    int lastIndex = lastKeyIndex < 0 ? args.length + lastKeyIndex : lastKeyIndex;
    for (int index = firstKeyIndex; index > 0 && index <= lastIndex; index += keyStep) {
      keys.add(args[index]);
    }
    if (movableKeyFinder != null) {
      movableKeyFinder.apply(args).forEach(index -> keys.add(args[index]));
    }
    return keys;
  }

  public void resetCounters() {
    callCount = 0;
    totalNanos = 0;
    rejectedCount = 0;
    failedCount = 0;
  }

  /** Returns the indexes that follow any of {@code options}, for {@link #withMovableKeys}. */
  public static IntStream findIndexesAfter(byte[][] args, int fromIndex, String... options) {
    return IntStream.range(fromIndex + 1, args.length)
        .filter(
            index ->
                Stream.of(options)
                    .anyMatch(option -> ByteStrings.equalsKeyword(args[index - 1], option)));
  }
}
