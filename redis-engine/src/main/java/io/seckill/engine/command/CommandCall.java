package io.seckill.engine.command;

import io.seckill.engine.keyspace.KeyspaceDatabase;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.RedisCommandException;
import io.seckill.engine.protocol.RedisNumbers;
import io.seckill.engine.protocol.ReplyBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** One invocation of a command: its arguments, its session and its context. */
public final class CommandCall {
  public final CommandContext context;
  public final CommandSession session;
  public final RedisCommand command;
  public final byte[][] args;
  public final KeyspaceDatabase db;
  public final ReplyBuffer out;

  private byte[][] loggedArgs;

  public CommandCall(
      CommandContext context, CommandSession session, RedisCommand command, byte[][] args) {
    this.context = context;
    this.session = session;
    this.command = command;
    this.args = args;
    this.db = session.db;
    this.out = session.out;
    this.loggedArgs = args;
  }

  /**
   * Replaces the arguments that are logged. The log records the clock, so only a command that
   * depends on randomness or on configuration needs this.
   */
  public void setLoggedArgs(List<byte[]> replacementArgs) {
    loggedArgs = replacementArgs.toArray(byte[][]::new);
  }

  public byte[][] getLoggedArgs() {
    return loggedArgs;
  }

  public long getNowMillis() {
    return context.getKeyspace().nowMillis;
  }

  public int getArgCount() {
    return args.length;
  }

  public byte[] getKey() {
    return args[1];
  }

  public List<byte[]> getArgs(int fromIndex, int toIndex) {
    return Arrays.asList(args).subList(fromIndex, toIndex);
  }

  public List<byte[]> getArgsFrom(int fromIndex) {
    return getArgs(fromIndex, args.length);
  }

  public String getString(int index) {
    return ByteStrings.toLatin1(args[index]);
  }

  public String getLowerCase(int index) {
    return ByteStrings.toLowerCase(args[index]);
  }

  public boolean isArg(int index, String keyword) {
    return index < args.length && ByteStrings.equalsKeyword(args[index], keyword);
  }

  /**
   * Returns true for {@code trueKeyword} and false for {@code falseKeyword}; any other argument is
   * a syntax error.
   */
  public boolean parseChoice(int index, String trueKeyword, String falseKeyword) {
    requireSyntax(isArg(index, trueKeyword) || isArg(index, falseKeyword));
    return isArg(index, trueKeyword);
  }

  /** Returns {@code index}, or throws a syntax error if there is no such argument. */
  public int requireArg(int index) {
    requireSyntax(index < args.length);
    return index;
  }

  public void requireSyntax(boolean condition) {
    if (!condition) {
      throw RedisCommandException.createSyntaxError();
    }
  }

  public void requireArity(boolean condition) {
    if (!condition) {
      throw RedisCommandException.createArityError(command.name);
    }
  }

  public void requireCondition(boolean condition, String errorMessage) {
    if (!condition) {
      throw RedisCommandException.of(errorMessage);
    }
  }

  /** Creates the error for a subcommand with invalid arguments. */
  public RedisCommandException createSubcommandError() {
    return RedisCommandException.of(
        "unknown subcommand or wrong number of arguments for '%s'. Try %s HELP."
            .formatted(getString(1), getString(0).toUpperCase(Locale.ROOT)));
  }

  public long parseLong(int index) {
    return parseLong(index, RedisNumbers.NOT_INTEGER_MESSAGE);
  }

  public long parseLong(int index, String errorMessage) {
    return RedisNumbers.parseLong(args[requireArg(index)], errorMessage);
  }

  public long parseLongAtLeast(int index, long min, String errorMessage) {
    long value = parseLong(index, errorMessage);
    requireCondition(value >= min, errorMessage);
    return value;
  }

  public long parseLongBetween(int index, long min, long max) {
    long value = parseLong(index);
    if (value < min || value > max) {
      throw RedisCommandException.of(
          "value is out of range, value must between " + min + " and " + max);
    }
    return value;
  }

  public long parseNonNegativeLong(int index) {
    return parseLongAtLeast(index, 0, "value is out of range, must be positive");
  }

  public double parseDouble(int index) {
    return RedisNumbers.parseDouble(args[index], RedisNumbers.NOT_FLOAT_MESSAGE);
  }

  /** Parses a timeout in seconds and returns it in milliseconds; 0 means no timeout. */
  public long parseTimeoutFromSeconds(int index) {
    double timeoutMillis =
        Math.ceil(
            1000 * RedisNumbers.parseDouble(args[index], "timeout is not a float or out of range"));
    return validateTimeout((long) timeoutMillis);
  }

  public long parseTimeoutFromMillis(int index) {
    return validateTimeout(parseLong(index, "timeout is not an integer or out of range"));
  }

  private long validateTimeout(long timeoutMillis) {
    requireCondition(timeoutMillis >= 0, "timeout is negative");
    requireCondition(timeoutMillis <= Long.MAX_VALUE - getNowMillis(), "timeout is out of range");
    return timeoutMillis;
  }

  /**
   * Blocks until one of {@code keys} holds {@code type}; the command is then retried. Returns false
   * if the client may not block.
   */
  public boolean blockOnKeys(List<byte[]> keys, String type, long timeoutMillis) {
    return context.blockClient(this, keys, type, timeoutMillis);
  }
}
