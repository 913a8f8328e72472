package io.seckill.engine.command.impl;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.config.EngineConfig;
import io.seckill.engine.datatype.HashValue;
import io.seckill.engine.datatype.ListValue;
import io.seckill.engine.datatype.MutableStringValue;
import io.seckill.engine.datatype.RedisValue;
import io.seckill.engine.datatype.SegmentedHashTable;
import io.seckill.engine.datatype.SetValue;
import io.seckill.engine.datatype.SortedSetValue;
import io.seckill.engine.keyspace.Keyspace;
import io.seckill.engine.protocol.RedisNumbers;
import java.util.function.ObjLongConsumer;
import java.util.stream.LongStream;

/** {@code OBJECT} and {@code MEMORY}. */
public final class ObjectCommands {
  private ObjectCommands() {}

  public static void registerCommands(CommandTable table) {
    table.beginGroup("generic");
    registerObjectSubcommand(
        table,
        "object|encoding",
        (call, handle) ->
            call.out.writeBulk(getEncoding(call.context.getConfig(), call.db.getContent(handle))));
    registerObjectSubcommand(table, "object|refcount", (call, handle) -> call.out.writeInteger(1));
    registerObjectSubcommand(
        table,
        "object|idletime",
        (call, handle) -> call.out.writeInteger(call.db.getIdleMillis(handle) / 1000));
    registerObjectSubcommand(
        table,
        "object|freq",
        (call, handle) ->
            call.requireCondition(
                false,
                "An LFU maxmemory policy is not selected, access frequency not tracked. Please note that when switching between policies at runtime LRU and LFU data will take some time to adjust."));
    table.beginGroup("server");
    table.addReadCommand("memory|usage", -3, ObjectCommands::handleMemoryUsage).withKeys(2, 2, 1);
    table.addCommand("memory|stats", 2, ObjectCommands::handleMemoryStats);
    table.addCommand("memory|purge", 2, call -> call.out.writeOk());
  }

  private static void registerObjectSubcommand(
      CommandTable table, String name, ObjLongConsumer<CommandCall> handler) {
    table.addReadCommand(name, 3, call -> applyToKey(call, handler)).withKeys(2, 2, 1);
  }

  private static void applyToKey(CommandCall call, ObjLongConsumer<CommandCall> handler) {
    long handle = call.db.findKeyWithoutTouch(call.args[2]);
    if (handle < 0) {
      call.out.writeNull();
    } else {
      handler.accept(call, handle);
    }
  }

  /** Returns the encoding that Redis would choose if {@code content} were written now. */
  private static String getEncoding(EngineConfig config, Object content) {
    return switch (content) {
      case byte[] bytes ->
          RedisNumbers.isInteger(bytes) ? "int" : bytes.length <= 44 ? "embstr" : "raw";
      case HashValue hash -> fitsListpack(config, "hash", hash) ? "listpack" : "hashtable";
      case SetValue set
          when set.size() <= config.getLong("set-max-intset-entries") && set.isIntset() ->
          "intset";
      case SetValue set -> fitsListpack(config, "set", set) ? "listpack" : "hashtable";
      case SortedSetValue zset ->
          fitsListpack(config, "zset", zset.getMembers()) ? "listpack" : "skiplist";
      case ListValue list -> {
        long sizeLimit = config.getLong("list-max-listpack-size");
        boolean fitsOneNode =
            list.getPackedBytes() <= 2048L << (sizeLimit < 0 ? Math.min(5, -sizeLimit) : 2);
        yield fitsOneNode && (sizeLimit < 0 || list.size() <= sizeLimit) ? "listpack" : "quicklist";
      }
      case MutableStringValue string -> "raw";
      default -> "stream";
    };
  }

  private static boolean fitsListpack(EngineConfig config, String type, SegmentedHashTable table) {
    long maxValueBytes = config.getLong(type + "-max-listpack-value");
    return table.size() <= config.getLong(type + "-max-listpack-entries")
        && LongStream.iterate(table.getFirstHandle(), handle -> handle >= 0, table::getNextHandle)
            .allMatch(
                handle ->
                    table.getKey(handle).length <= maxValueBytes
                        && (!type.equals("hash")
                            || table.getValue(handle).length <= maxValueBytes));
  }

  private static void handleMemoryUsage(CommandCall call) {
    for (int i = 3; i < call.getArgCount(); i += 2) {
      call.requireSyntax(call.isArg(i, "samples") && call.parseLong(i + 1) >= 0);
    }
    applyToKey(
        call,
        (ignoredCall, handle) -> {
          RedisValue value = call.db.getTable().getObject(handle);
          call.out.writeInteger(
              32
                  + call.args[2].length
                  + (value == null ? call.db.getString(handle).size() : value.estimateBytes()));
        });
  }

  private static void handleMemoryStats(CommandCall call) {
    Keyspace keyspace = call.context.getKeyspace();
    call.out.writeMapHeader(3);
    call.out.writeMapKey("total.allocated").writeInteger(Runtime.getRuntime().totalMemory());
    call.out
        .writeMapKey("keys.count")
        .writeInteger(keyspace.getDatabases().stream().mapToLong(db -> db.getTable().size()).sum());
    call.out.writeMapKey("dataset.bytes").writeInteger(keyspace.getUsedBytes());
  }
}
