package io.seckill.engine.command.impl;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.command.RedisCommand;
import io.seckill.engine.datatype.MutableStringValue;
import java.util.List;

/** The HyperLogLog commands. */
public final class HyperLogLogCommands {
  private HyperLogLogCommands() {}

  public static void registerCommands(CommandTable table) {
    table.beginGroup("hyperloglog");
    table.addAllocatingWriteCommand("pfadd", -2, HyperLogLogCommands::handlePfAdd).markFast();
    table
        .addReadCommand("pfcount", -2, HyperLogLogCommands::handlePfCount)
        .withKeys(1, -1, 1)
        .withFlags(RedisCommand.Flag.MAY_WRITE);
    table
        .addAllocatingWriteCommand("pfmerge", -2, HyperLogLogCommands::handlePfMerge)
        .withKeys(1, -1, 1);
  }

  private static void handlePfAdd(CommandCall call) {
    long handle = call.db.findKey(call.getKey());
    boolean changed = handle < 0;
    if (handle >= 0
        && HyperLogLogCodec.isDense(HyperLogLogCodec.requireValid(call.db.getString(handle)))) {
      MutableStringValue string = call.db.getOrCreateString(handle, call.getKey());
      for (byte[] element : call.getArgsFrom(2)) {
        long hash = HyperLogLogCodec.computeHash(element);
        if (HyperLogLogCodec.getRank(hash)
            > HyperLogLogCodec.getDenseRank(
                string.getArray(), HyperLogLogCodec.getRegisterIndex(hash))) {
          HyperLogLogCodec.setDenseRank(
              string.getArray(),
              HyperLogLogCodec.getRegisterIndex(hash),
              HyperLogLogCodec.getRank(hash));
          HyperLogLogCodec.setCachedCount(string.getArray(), Long.MIN_VALUE);
          changed = true;
        }
      }
    } else {
      byte[] registers = mergeRegisters(call, call.getArgs(1, 2));
      for (byte[] element : call.getArgsFrom(2)) {
        long hash = HyperLogLogCodec.computeHash(element);
        if (HyperLogLogCodec.getRank(hash) > registers[HyperLogLogCodec.getRegisterIndex(hash)]) {
          registers[HyperLogLogCodec.getRegisterIndex(hash)] = HyperLogLogCodec.getRank(hash);
          changed = true;
        }
      }
      if (changed) {
        storeRegisters(call, registers);
      }
    }
    if (changed) {
      call.db.signalModified(call.getKey(), '$', "pfadd");
    }
    call.out.writeFlag(changed);
  }

  private static byte[] mergeRegisters(CommandCall call, List<byte[]> keys) {
    byte[] registers = new byte[HyperLogLogCodec.REGISTER_COUNT];
    for (byte[] key : keys) {
      long handle = call.db.findKey(key);
      if (handle >= 0) {
        HyperLogLogCodec.mergeInto(
            registers, HyperLogLogCodec.requireValid(call.db.getString(handle)));
      }
    }
    return registers;
  }

  private static void storeRegisters(CommandCall call, byte[] registers) {
    call.db.storeContent(
        call.db.findKey(call.getKey()),
        call.getKey(),
        HyperLogLogCodec.encodeRegisters(
            registers, call.context.getConfig().getLong("hll-sparse-max-bytes")));
  }

  private static void handlePfCount(CommandCall call) {
    long handle = call.getArgCount() == 2 ? call.db.peekKey(call.getKey()) : -1;
    long cardinality =
        handle < 0
            ? -1
            : HyperLogLogCodec.getCachedCount(
                HyperLogLogCodec.requireValid(call.db.getString(handle)));
    if (cardinality < 0) {
      cardinality = HyperLogLogCodec.estimateCardinality(mergeRegisters(call, call.getArgsFrom(1)));
      if (handle >= 0) {
        // The count is only a cache, so this modification is not logged.
        HyperLogLogCodec.setCachedCount(
            call.db.getOrCreateString(handle, call.getKey()).getArray(), cardinality);
      }
    }
    call.out.writeInteger(cardinality);
  }

  private static void handlePfMerge(CommandCall call) {
    storeRegisters(call, mergeRegisters(call, call.getArgsFrom(1)));
    call.db.signalModified(call.getKey(), '$', "pfadd");
    call.out.writeOk();
  }
}
