package io.seckill.engine.command.impl;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.datatype.HashValue;
import io.seckill.engine.datatype.SegmentedHashTable;
import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.RedisNumbers;
import java.math.BigDecimal;
import java.util.Objects;

/** The hash commands. */
public final class HashCommands {
  private static final HashValue EMPTY_HASH = new HashValue();

  private HashCommands() {}

  public static void registerCommands(CommandTable table) {
    table.beginGroup("hash");
    table
        .addAllocatingWriteCommand("hset", -4, call -> call.out.writeInteger(setFields(call)))
        .markFast();
    table.addAllocatingWriteCommand("hmset", -4, HashCommands::handleHmset).markFast();
    table
        .addAllocatingWriteCommand(
            "hsetnx",
            4,
            call ->
                call.out.writeFlag(
                    !getHashOrEmpty(call).contains(call.args[2]) && setFields(call) > 0))
        .markFast();
    table.addAllocatingWriteCommand("hincrby", 4, HashCommands::handleHincrBy).markFast();
    table.addAllocatingWriteCommand("hincrbyfloat", 4, HashCommands::handleHincrByFloat).markFast();
    table
        .addWriteCommand("hdel", -3, call -> handleRemoveMembers(call, HashValue.class, 'h'))
        .markFast();
    table
        .addReadCommand(
            "hget", 3, call -> writeFieldValue(call, getHashOrEmpty(call), call.args[2]))
        .markFast();
    table.addReadCommand("hmget", -3, HashCommands::handleHmget).markFast();
    table
        .addReadCommand("hlen", 2, call -> call.out.writeInteger(getHashOrEmpty(call).size()))
        .markFast();
    table
        .addReadCommand(
            "hexists", 3, call -> call.out.writeFlag(getHashOrEmpty(call).contains(call.args[2])))
        .markFast();
    table.addReadCommand("hstrlen", 3, HashCommands::handleHstrlen).markFast();
    table.addReadCommand("hgetall", 2, call -> writeEntries(call, true, true));
    table.addReadCommand("hkeys", 2, call -> writeEntries(call, true, false));
    table.addReadCommand("hvals", 2, call -> writeEntries(call, false, true));
    table.addReadCommand("hrandfield", -2, HashCommands::handleHrandField);
  }

  private static HashValue getHashOrEmpty(CommandCall call) {
    return Objects.requireNonNullElse(
        call.db.getValueForRead(call.getKey(), HashValue.class), EMPTY_HASH);
  }

  private static int setFields(CommandCall call) {
    call.requireArity(call.getArgCount() % 2 == 0);
    HashValue hash = call.db.getOrCreateValue(call.getKey(), HashValue.class, HashValue::new);
    int previousSize = hash.size();
    for (int i = 2; i < call.getArgCount(); i += 2) {
      hash.put(call.args[i], call.args[i + 1]);
    }
    call.db.signalModified(call.getKey(), hash, 'h', "hset");
    return hash.size() - previousSize;
  }

  private static void handleHmset(CommandCall call) {
    setFields(call);
    call.out.writeOk();
  }

  private static void handleHincrBy(CommandCall call) {
    long increment = call.parseLong(3);
    byte[] previousValue = getHashOrEmpty(call).get(call.args[2]);
    long sum =
        RedisNumbers.addExact(
            previousValue == null
                ? 0
                : RedisNumbers.parseLong(previousValue, "hash value is not an integer"),
            increment);
    setField(call, ByteStrings.of(sum));
    call.out.writeInteger(sum);
  }

  private static void handleHincrByFloat(CommandCall call) {
    BigDecimal increment = RedisNumbers.parseDecimal(call.args[3], RedisNumbers.NOT_FLOAT_MESSAGE);
    call.requireCondition(increment != null, "value is NaN or Infinity");
    byte[] previousValue = getHashOrEmpty(call).get(call.args[2]);
    byte[] sum =
        RedisNumbers.addDecimals(
            previousValue == null
                ? BigDecimal.ZERO
                : RedisNumbers.parseDecimal(previousValue, "hash value is not a float"),
            increment);
    setField(call, sum);
    call.out.writeBulk(sum);
  }

  private static void setField(CommandCall call, byte[] value) {
    HashValue hash = call.db.getOrCreateValue(call.getKey(), HashValue.class, HashValue::new);
    hash.put(call.args[2], value);
    call.db.signalModified(call.getKey(), hash, 'h', call.command.name);
  }

  /** {@code HDEL} and {@code SREM}. */
  static void handleRemoveMembers(
      CommandCall call, Class<? extends SegmentedHashTable> type, char eventClass) {
    SegmentedHashTable table = call.db.getValueForWrite(call.getKey(), type);
    int removedCount = 0;
    if (table != null) {
      for (byte[] name : call.getArgsFrom(2)) {
        removedCount += table.remove(name) ? 1 : 0;
      }
      if (removedCount > 0) {
        call.db.signalModified(call.getKey(), table, eventClass, call.command.name);
      }
    }
    call.out.writeInteger(removedCount);
  }

  private static void writeFieldValue(CommandCall call, HashValue hash, byte[] field) {
    long handle = hash.findHandle(field);
    if (handle < 0) {
      call.out.writeNull();
    } else {
      hash.getValue(handle, call.out);
    }
  }

  private static void handleHmget(CommandCall call) {
    HashValue hash = getHashOrEmpty(call);
    call.out.writeArrayHeader(call.getArgCount() - 2L);
    for (int i = 2; i < call.getArgCount(); i++) {
      writeFieldValue(call, hash, call.args[i]);
    }
  }

  private static void handleHstrlen(CommandCall call) {
    byte[] value = getHashOrEmpty(call).get(call.args[2]);
    call.out.writeInteger(value == null ? 0 : value.length);
  }

  private static void writeEntries(CommandCall call, boolean withFields, boolean withValues) {
    HashValue hash = getHashOrEmpty(call);
    if (withFields && withValues) {
      call.out.writeMapHeader(hash.size());
    } else {
      call.out.writeArrayHeader(hash.size());
    }
    for (long handle = hash.getFirstHandle(); handle >= 0; handle = hash.getNextHandle(handle)) {
      if (withFields) {
        hash.getKey(handle, call.out);
      }
      if (withValues) {
        hash.getValue(handle, call.out);
      }
    }
  }

  private static void handleHrandField(CommandCall call) {
    long count = RandomSampler.parseCount(call, "withvalues");
    HashValue hash = getHashOrEmpty(call);
    RandomSampler.writeSample(
        call, hash.isRemovable() ? null : hash, count, handle -> hash.getValue(handle, call.out));
  }
}
