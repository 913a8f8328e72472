package io.seckill.engine.command.impl;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.keyspace.KeyspaceDatabase;
import io.seckill.engine.protocol.RedisCommandException;

/** The commands that set and read a key's time to live. */
public final class ExpiryCommands {
  private ExpiryCommands() {}

  public static void registerCommands(CommandTable table) {
    table.beginGroup("generic");
    table.addWriteCommand("expire", -3, call -> handleExpire(call, 1000, true)).markFast();
    table.addWriteCommand("pexpire", -3, call -> handleExpire(call, 1, true)).markFast();
    table.addWriteCommand("expireat", -3, call -> handleExpire(call, 1000, false)).markFast();
    table.addWriteCommand("pexpireat", -3, call -> handleExpire(call, 1, false)).markFast();
    table
        .addWriteCommand(
            "persist",
            2,
            call -> call.out.writeFlag(removeExpiry(call, call.db.findKey(call.getKey()))))
        .markFast();
    table.addReadCommand("ttl", 2, call -> handleTtl(call, 1000, call.getNowMillis())).markFast();
    table.addReadCommand("pttl", 2, call -> handleTtl(call, 1, call.getNowMillis())).markFast();
    table.addReadCommand("expiretime", 2, call -> handleTtl(call, 1000, 0)).markFast();
    table.addReadCommand("pexpiretime", 2, call -> handleTtl(call, 1, 0)).markFast();
  }

  static RedisCommandException createInvalidExpiryError(CommandCall call) {
    return RedisCommandException.of("invalid expire time in '" + call.command.name + "' command");
  }

  static long computeExpiryMillis(
      CommandCall call, long timeValue, int unitMillis, boolean relative) {
    try {
      return Math.addExact(
          Math.multiplyExact(timeValue, unitMillis), relative ? call.getNowMillis() : 0);
    } catch (ArithmeticException overflow) {
      throw createInvalidExpiryError(call);
    }
  }

  private static void handleExpire(CommandCall call, int unitMillis, boolean relative) {
    boolean nx = false;
    boolean xx = false;
    boolean gt = false;
    boolean lt = false;
    for (int i = 3; i < call.getArgCount(); i++) {
      switch (call.getLowerCase(i)) {
        case "nx" -> nx = true;
        case "xx" -> xx = true;
        case "gt" -> gt = true;
        case "lt" -> lt = true;
        default -> throw RedisCommandException.of("Unsupported option " + call.getString(i));
      }
    }
    call.requireCondition(
        !(nx && (xx || gt || lt)),
        "NX and XX, GT or LT options at the same time are not compatible");
    call.requireCondition(!(gt && lt), "GT and LT options at the same time are not compatible");
    long expiryMillis = computeExpiryMillis(call, call.parseLong(2), unitMillis, relative);
    long handle = call.db.findKey(call.getKey());
    long previousExpiryMillis =
        handle < 0 ? KeyspaceDatabase.NO_EXPIRY : call.db.getExpiryMillis(handle);
    boolean conditionFailed =
        handle < 0
            || (previousExpiryMillis == KeyspaceDatabase.NO_EXPIRY
                ? xx || gt
                : nx
                    || (gt && expiryMillis <= previousExpiryMillis)
                    || (lt && expiryMillis >= previousExpiryMillis));
    if (!conditionFailed) {
      applyExpiry(call, handle, expiryMillis);
    }
    call.out.writeFlag(!conditionFailed);
  }

  static void applyExpiry(CommandCall call, long handle, long expiryMillis) {
    if (expiryMillis <= call.getNowMillis()) {
      call.db.deleteKey(call.getKey());
    } else {
      call.db.setExpiryMillis(handle, expiryMillis);
      call.db.signalModified(call.getKey(), 'g', "expire");
    }
  }

  static boolean removeExpiry(CommandCall call, long handle) {
    if (handle < 0 || call.db.getExpiryMillis(handle) == KeyspaceDatabase.NO_EXPIRY) {
      return false;
    }
    call.db.setExpiryMillis(handle, KeyspaceDatabase.NO_EXPIRY);
    call.db.signalModified(call.getKey(), 'g', "persist");
    return true;
  }

  private static void handleTtl(CommandCall call, int unitMillis, long baseMillis) {
    long handle = call.db.findKeyWithoutTouch(call.getKey());
    if (handle < 0 || call.db.getExpiryMillis(handle) == KeyspaceDatabase.NO_EXPIRY) {
      call.out.writeInteger(handle < 0 ? -2 : -1);
    } else {
      call.out.writeInteger(
          Long.divideUnsigned(
              call.db.getExpiryMillis(handle) - baseMillis + unitMillis / 2, unitMillis));
    }
  }
}
