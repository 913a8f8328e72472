package io.seckill.engine.command.impl;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.datatype.MutableStringValue;
import io.seckill.engine.keyspace.KeyspaceDatabase;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.RedisCommandException;
import io.seckill.engine.protocol.RedisNumbers;
import java.math.BigDecimal;

/** The string commands. */
public final class StringCommands {
  private StringCommands() {}

  public static void registerCommands(CommandTable table) {
    table.beginGroup("string");
    table
        .addReadCommand("get", 2, call -> writeValue(call, call.db.findKey(call.getKey())))
        .markFast();
    table.addReadCommand("mget", -2, StringCommands::handleMget).withKeys(1, -1, 1).markFast();
    table
        .addReadCommand(
            "strlen",
            2,
            call -> call.out.writeInteger(call.db.getString(call.db.findKey(call.getKey())).size()))
        .markFast();
    table.addReadCommand("getrange", 4, StringCommands::handleGetRange);
    table.addReadCommand("lcs", -3, LcsCommand::handleLcs).withKeys(1, 2, 1);
    table.addReadCommand("substr", 4, StringCommands::handleGetRange);
    table.addAllocatingWriteCommand("set", -3, StringCommands::handleSet);
    table
        .addAllocatingWriteCommand("setnx", 3, call -> call.out.writeFlag(setAllKeys(call, true)))
        .markFast();
    table.addAllocatingWriteCommand("setex", 4, call -> handleSetEx(call, "ex"));
    table.addAllocatingWriteCommand("psetex", 4, call -> handleSetEx(call, "px"));
    table.addAllocatingWriteCommand("mset", -3, StringCommands::handleMset).withKeys(1, -1, 2);
    table
        .addAllocatingWriteCommand("msetnx", -3, call -> call.out.writeFlag(setAllKeys(call, true)))
        .withKeys(1, -1, 2);
    table.addAllocatingWriteCommand("getset", 3, StringCommands::handleGetSet).markFast();
    table.addWriteCommand("getdel", 2, StringCommands::handleGetDel).markFast();
    table.addWriteCommand("getex", -2, StringCommands::handleGetEx).markFast();
    table.addAllocatingWriteCommand("append", 3, StringCommands::handleAppend).markFast();
    table.addAllocatingWriteCommand("setrange", 4, StringCommands::handleSetRange);
    table.addAllocatingWriteCommand("incr", 2, call -> handleIncrement(call, 1)).markFast();
    table.addAllocatingWriteCommand("decr", 2, call -> handleIncrement(call, -1)).markFast();
    table
        .addAllocatingWriteCommand("incrby", 3, call -> handleIncrement(call, call.parseLong(2)))
        .markFast();
    table.addAllocatingWriteCommand("decrby", 3, StringCommands::handleDecrBy).markFast();
    table.addAllocatingWriteCommand("incrbyfloat", 3, StringCommands::handleIncrByFloat).markFast();
  }

  private static void writeValue(CommandCall call, long handle) {
    if (handle < 0) {
      call.out.writeNull();
    } else if (call.db.getTable().getObject(handle) == null) {
      call.db.getTable().getValue(handle, call.out);
    } else {
      MutableStringValue string = call.db.getString(handle);
      call.out.accept(string.getArray(), 0, string.size());
    }
  }

  private static void handleMget(CommandCall call) {
    call.out.writeArrayHeader(call.getArgCount() - 1L);
    for (byte[] key : call.getArgsFrom(1)) {
      long handle = call.db.findKey(key);
      writeValue(call, call.db.getType(handle).equals("string") ? handle : -1);
    }
  }

  private static void handleGetRange(CommandCall call) {
    long start = call.parseLong(2);
    long end = call.parseLong(3);
    MutableStringValue string = call.db.getString(call.db.findKey(call.getKey()));
    long last = end < 0 ? Math.max(0, end + string.size()) : end;
    IndexRange indexRange =
        start < 0 && end < start ? IndexRange.EMPTY : IndexRange.of(start, last, string.size());
    call.out.accept(string.getArray(), indexRange.from(), indexRange.size());
  }

  /** The options of {@code SET} and {@code GETEX}. */
  private static final class SetOptions {
    String condition = "";
    String expiry = "";
    long expiryMillis = KeyspaceDatabase.NO_EXPIRY;
    boolean returnsOldValue;

    SetOptions(CommandCall call, int fromIndex, boolean isSet) {
      int expiryIndex = 0;
      for (int i = fromIndex; i < call.getArgCount(); i++) {
        String option = call.getLowerCase(i);
        switch (option) {
          case "nx", "xx" -> {
            call.requireSyntax(isSet && (condition.isEmpty() || condition.equals(option)));
            condition = option;
          }
          case "get" -> {
            call.requireSyntax(isSet);
            returnsOldValue = true;
          }
          case "ex", "px", "exat", "pxat", "keepttl", "persist" -> {
            call.requireSyntax(!option.equals(isSet ? "persist" : "keepttl"));
            call.requireSyntax(expiry.isEmpty() || expiry.equals(option));
            expiry = option;
            expiryIndex = option.length() <= 4 ? call.requireArg(++i) : 0;
          }
          default -> throw RedisCommandException.createSyntaxError();
        }
      }
      // GETEX checks the key before it validates the expiry time.
      if (expiryIndex > 0
          && (isSet || call.db.getStringBytes(call.db.peekKey(call.getKey())) != null)) {
        expiryMillis = parseExpiryMillis(call, expiry, expiryIndex);
      }
    }
  }

  private static long parseExpiryMillis(CommandCall call, String unit, int argIndex) {
    long timeValue = call.parseLong(argIndex);
    if (timeValue <= 0) {
      throw ExpiryCommands.createInvalidExpiryError(call);
    }
    return ExpiryCommands.computeExpiryMillis(
        call, timeValue, unit.startsWith("e") ? 1000 : 1, !unit.endsWith("at"));
  }

  private static void handleSet(CommandCall call) {
    if (call.getArgCount() == 3) {
      storeString(
          call,
          call.db.findKey(call.getKey()),
          call.getKey(),
          call.args[2],
          KeyspaceDatabase.NO_EXPIRY);
      call.out.writeOk();
      return;
    }
    SetOptions options = new SetOptions(call, 3, true);
    long handle = call.db.findKey(call.getKey());
    boolean conditionFailed = options.condition.equals(handle >= 0 ? "nx" : "xx");
    if (options.returnsOldValue) {
      writeValue(call, handle);
    } else if (conditionFailed) {
      call.out.writeNull();
    } else {
      call.out.writeOk();
    }
    if (conditionFailed) {
      return;
    }
    if (options.expiry.equals("keepttl")) {
      call.db.storeContent(handle, call.getKey(), call.args[2]);
      call.db.signalModified(call.getKey(), '$', "set");
    } else {
      storeString(call, handle, call.getKey(), call.args[2], options.expiryMillis);
    }
  }

  private static void storeString(
      CommandCall call, long handle, byte[] key, byte[] value, long expiryMillis) {
    call.db.setExpiryMillis(call.db.storeContent(handle, key, value), expiryMillis);
    call.db.signalModified(key, '$', "set");
    if (expiryMillis != KeyspaceDatabase.NO_EXPIRY) {
      call.db.publishEvent(key, 'g', "expire");
    }
  }

  private static void handleSetEx(CommandCall call, String unit) {
    long expiryMillis = parseExpiryMillis(call, unit, 2);
    storeString(call, call.db.findKey(call.getKey()), call.getKey(), call.args[3], expiryMillis);
    call.out.writeOk();
  }

  private static void handleMset(CommandCall call) {
    setAllKeys(call, false);
    call.out.writeOk();
  }

  private static boolean setAllKeys(CommandCall call, boolean onlyIfAbsent) {
    call.requireArity(call.getArgCount() % 2 == 1);
    for (int i = 1; onlyIfAbsent && i < call.getArgCount(); i += 2) {
      if (call.db.containsKey(call.args[i])) {
        return false;
      }
    }
    for (int i = 1; i < call.getArgCount(); i += 2) {
      storeString(
          call,
          call.db.findKey(call.args[i]),
          call.args[i],
          call.args[i + 1],
          KeyspaceDatabase.NO_EXPIRY);
    }
    return true;
  }

  private static void handleGetSet(CommandCall call) {
    long handle = call.db.findKey(call.getKey());
    writeValue(call, handle);
    storeString(call, handle, call.getKey(), call.args[2], KeyspaceDatabase.NO_EXPIRY);
  }

  private static void handleGetDel(CommandCall call) {
    writeValue(call, call.db.findKey(call.getKey()));
    call.db.deleteKey(call.getKey());
  }

  private static void handleGetEx(CommandCall call) {
    SetOptions options = new SetOptions(call, 2, false);
    long handle = call.db.findKey(call.getKey());
    writeValue(call, handle);
    if (options.expiry.equals("persist")) {
      ExpiryCommands.removeExpiry(call, handle);
    } else if (options.expiryMillis != KeyspaceDatabase.NO_EXPIRY) {
      ExpiryCommands.applyExpiry(call, handle, options.expiryMillis);
    }
  }

  private static void handleAppend(CommandCall call) {
    long handle = call.db.findKey(call.getKey());
    if (handle < 0) {
      call.db.storeContent(handle, call.getKey(), call.args[2]);
      call.db.signalModified(call.getKey(), '$', "append");
      call.out.writeInteger(call.args[2].length);
    } else {
      writeAtOffset(call, handle, call.db.getString(handle).size(), call.args[2], "append");
    }
  }

  private static void handleSetRange(CommandCall call) {
    long offset = call.parseLong(2);
    call.requireCondition(offset >= 0, "offset is out of range");
    long handle = call.db.findKey(call.getKey());
    int size = call.db.getString(handle).size();
    if (call.args[3].length == 0) {
      call.out.writeInteger(size);
    } else {
      writeAtOffset(call, handle, offset, call.args[3], "setrange");
    }
  }

  private static void writeAtOffset(
      CommandCall call, long handle, long offset, byte[] bytes, String event) {
    call.requireCondition(
        offset <= call.context.getMaxStringBytes() - bytes.length,
        "string exceeds maximum allowed size (proto-max-bulk-len)");
    ByteStrings.checkAllocationSize(offset + bytes.length);
    MutableStringValue string = call.db.getOrCreateString(handle, call.getKey());
    string.writeBytes((int) offset, bytes);
    call.db.signalModified(call.getKey(), string, '$', event);
    call.out.writeInteger(string.size());
  }

  private static void handleDecrBy(CommandCall call) {
    long increment = call.parseLong(2);
    call.requireCondition(increment != Long.MIN_VALUE, "decrement would overflow");
    handleIncrement(call, -increment);
  }

  private static void handleIncrement(CommandCall call, long increment) {
    long handle = call.db.findKey(call.getKey());
    byte[] previousValue = call.db.getStringBytes(handle);
    long sum =
        RedisNumbers.addExact(
            previousValue == null
                ? 0
                : RedisNumbers.parseLong(previousValue, RedisNumbers.NOT_INTEGER_MESSAGE),
            increment);
    call.db.storeContent(handle, call.getKey(), ByteStrings.of(sum));
    call.db.signalModified(call.getKey(), '$', "incrby");
    call.out.writeInteger(sum);
  }

  private static void handleIncrByFloat(CommandCall call) {
    long handle = call.db.findKey(call.getKey());
    byte[] previousValue = call.db.getStringBytes(handle);
    byte[] sum =
        RedisNumbers.addDecimals(
            previousValue == null
                ? BigDecimal.ZERO
                : RedisNumbers.parseDecimal(previousValue, RedisNumbers.NOT_FLOAT_MESSAGE),
            RedisNumbers.parseDecimal(call.args[2], RedisNumbers.NOT_FLOAT_MESSAGE));
    call.db.storeContent(handle, call.getKey(), sum);
    call.db.signalModified(call.getKey(), '$', "incrbyfloat");
    call.out.writeBulk(sum);
  }
}
