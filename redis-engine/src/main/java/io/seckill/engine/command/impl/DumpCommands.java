package io.seckill.engine.command.impl;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.protocol.RedisCommandException;
import io.seckill.engine.rdb.DumpPayloads;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** {@code DUMP} and {@code RESTORE}. */
public final class DumpCommands {

  private DumpCommands() {}

  public static void registerCommands(CommandTable table) {
    table.beginGroup("generic");
    table.addReadCommand("dump", 2, DumpCommands::handleDump);
    table.addAllocatingWriteCommand("restore", -4, DumpCommands::handleRestore);
  }

  private static void handleDump(CommandCall call) {
    long handle = call.db.findKey(call.getKey());
    call.out.writeBulk(handle < 0 ? null : DumpPayloads.encodeValue(call.db.getTable(), handle));
  }

  private static void handleRestore(CommandCall call) {
    Set<String> options = new HashSet<>();
    long idleSeconds = 0;
    for (int i = 4; i < call.getArgCount(); i++) {
      options.add(call.getLowerCase(i));
      call.requireSyntax(!options.containsAll(List.of("idletime", "freq")));
      switch (call.getLowerCase(i)) {
        case "replace", "absttl" -> {}
        case "idletime" -> {
          idleSeconds = call.parseLong(++i);
          call.requireCondition(idleSeconds >= 0, "Invalid IDLETIME value, must be >= 0");
        }
        case "freq" ->
            call.requireCondition(
                call.parseLong(++i) >>> 8 == 0, "Invalid FREQ value, must be >= 0 and <= 255");
        default -> throw RedisCommandException.createSyntaxError();
      }
    }
    if (!options.contains("replace") && call.db.containsKey(call.getKey())) {
      throw new RedisCommandException("BUSYKEY Target key name already exists.");
    }
    long ttlMillis = call.parseLong(2);
    call.requireCondition(ttlMillis >= 0, "Invalid TTL value, must be >= 0");
    Object content = DumpPayloads.decodeValue(call.args[3]);
    long expiryMillis =
        ttlMillis == 0 || options.contains("absttl")
            ? ttlMillis
            : call.getNowMillis() + Math.min(ttlMillis, Long.MAX_VALUE - call.getNowMillis());
    if (ttlMillis != 0 && expiryMillis <= call.getNowMillis()) {
      call.db.deleteKey(call.getKey());
    } else {
      call.db.setIdleSeconds(call.db.putContent(call.getKey(), content, expiryMillis), idleSeconds);
      call.db.signalModified(call.getKey(), 'g', "restore");
    }
    call.out.writeOk();
  }
}
