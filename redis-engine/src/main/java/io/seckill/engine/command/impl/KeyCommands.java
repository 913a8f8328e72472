package io.seckill.engine.command.impl;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.command.CommandTable;
import io.seckill.engine.datatype.RedisValue;
import io.seckill.engine.datatype.SegmentedHashTable;
import io.seckill.engine.keyspace.KeyspaceDatabase;
import io.seckill.engine.protocol.GlobMatcher;
import io.seckill.engine.protocol.RedisCommandException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** The commands that work on keys of any type, and on whole databases. */
public final class KeyCommands {
  private static final String SAME_OBJECT_MESSAGE = "source and destination objects are the same";

  private KeyCommands() {}

  public static void registerCommands(CommandTable table) {
    table.beginGroup("generic");
    table
        .addWriteCommand("del", -2, call -> countKeys(call, call.db::deleteKey))
        .withKeys(1, -1, 1);
    table
        .addWriteCommand("unlink", -2, call -> countKeys(call, call.db::deleteKey))
        .withKeys(1, -1, 1)
        .markFast();
    table
        .addReadCommand(
            "exists", -2, call -> countKeys(call, key -> call.db.findKeyWithoutTouch(key) >= 0))
        .withKeys(1, -1, 1)
        .markFast();
    table.addReadCommand("touch", -2, KeyCommands::handleTouch).withKeys(1, -1, 1).markFast();
    table
        .addReadCommand(
            "type",
            2,
            call ->
                call.out.writeSimpleString(
                    call.db.getType(call.db.findKeyWithoutTouch(call.getKey()))))
        .markFast();
    table.addReadCommand("keys", 2, KeyCommands::handleKeys).withoutKeys();
    table.addReadCommand("randomkey", 1, KeyCommands::handleRandomKey).withoutKeys();
    table.addWriteCommand("rename", 3, call -> handleRename(call, false)).withKeys(1, 2, 1);
    table
        .addWriteCommand("renamenx", 3, call -> handleRename(call, true))
        .withKeys(1, 2, 1)
        .markFast();
    table.addWriteCommand("move", 3, KeyCommands::handleMove).markFast();
    table.addAllocatingWriteCommand("copy", -3, KeyCommands::handleCopy).withKeys(1, 2, 1);
    table.beginGroup("server");
    table
        .addReadCommand("dbsize", 1, call -> call.out.writeInteger(call.db.getTable().size()))
        .withoutKeys()
        .markFast();
    table.addWriteCommand("flushdb", -1, call -> handleFlush(call, List.of(call.db))).withoutKeys();
    table
        .addWriteCommand(
            "flushall", -1, call -> handleFlush(call, call.context.getKeyspace().getDatabases()))
        .withoutKeys();
    table.addWriteCommand("swapdb", 3, KeyCommands::handleSwapDb).withoutKeys().markFast();
  }

  private static void countKeys(CommandCall call, Predicate<byte[]> action) {
    int keyCount = 0;
    for (int i = 1; i < call.getArgCount(); i++) {
      keyCount += action.test(call.args[i]) ? 1 : 0;
    }
    call.out.writeInteger(keyCount);
  }

  private static void handleTouch(CommandCall call) {
    call.context.getKeyspace().updateAccessTime = true;
    countKeys(call, key -> call.db.findKey(key) >= 0);
  }

  private static void handleKeys(CommandCall call) {
    SegmentedHashTable table = call.db.getTable();
    List<byte[]> keys = new ArrayList<>();
    for (long handle = table.getFirstHandle(); handle >= 0; handle = table.getNextHandle(handle)) {
      byte[] key = table.getKey(handle);
      if (!call.db.isExpired(handle) && GlobMatcher.matches(call.args[1], key)) {
        keys.add(key);
      }
    }
    call.out.writeBulkArray(keys);
  }

  private static void handleRandomKey(CommandCall call) {
    SegmentedHashTable table = call.db.getTable();
    while (table.size() > 0) {
      byte[] key = table.getKey(table.pickRandomHandle());
      if (call.db.containsKey(key)) {
        call.out.writeBulk(key);
        return;
      }
    }
    call.out.writeNull();
  }

  private static void handleRename(CommandCall call, boolean onlyIfAbsent) {
    if (!call.db.containsKey(call.getKey())) {
      throw RedisCommandException.createNoSuchKeyError();
    }
    boolean shouldMove =
        !Arrays.equals(call.getKey(), call.args[2])
            && !(onlyIfAbsent && call.db.containsKey(call.args[2]));
    if (shouldMove) {
      moveKey(call, call.db, call.args[2], "rename");
    }
    if (onlyIfAbsent) {
      call.out.writeFlag(shouldMove);
    } else {
      call.out.writeOk();
    }
  }

  private static void handleMove(CommandCall call) {
    KeyspaceDatabase target = parseDatabase(call, 2);
    call.requireCondition(target.getId() != call.db.getId(), SAME_OBJECT_MESSAGE);
    boolean shouldMove = call.db.containsKey(call.getKey()) && !target.containsKey(call.getKey());
    if (shouldMove) {
      moveKey(call, target, call.getKey(), "move");
    }
    call.out.writeFlag(shouldMove);
  }

  public static KeyspaceDatabase parseDatabase(CommandCall call, int argIndex) {
    return call.context
        .getKeyspace()
        .getDatabase(call.parseLongBetween(argIndex, Integer.MIN_VALUE, Integer.MAX_VALUE));
  }

  private static void moveKey(
      CommandCall call, KeyspaceDatabase target, byte[] targetKey, String event) {
    long handle = call.db.findKey(call.getKey());
    long expiryMillis = call.db.getExpiryMillis(handle);
    target.putContent(targetKey, call.db.takeContent(handle), expiryMillis);
    call.db.signalModified(call.getKey(), 'g', event + "_from");
    target.signalModified(targetKey, 'g', event + "_to");
  }

  private static void handleCopy(CommandCall call) {
    KeyspaceDatabase target = call.db;
    boolean replace = false;
    for (int i = 3; i < call.getArgCount(); i++) {
      if (call.parseChoice(i, "replace", "db")) {
        replace = true;
      } else {
        target = parseDatabase(call, ++i);
      }
    }
    call.requireCondition(
        target.getId() != call.db.getId() || !Arrays.equals(call.getKey(), call.args[2]),
        SAME_OBJECT_MESSAGE);
    boolean shouldCopy =
        call.db.containsKey(call.getKey()) && (replace || !target.containsKey(call.args[2]));
    if (shouldCopy) {
      long handle = call.db.findKey(call.getKey());
      Object content = call.db.getContent(handle);
      target.putContent(
          call.args[2],
          content instanceof RedisValue value ? value.copy() : content,
          call.db.getExpiryMillis(handle));
      target.signalModified(call.args[2], 'g', "copy_to");
    }
    call.out.writeFlag(shouldCopy);
  }

  private static void handleFlush(CommandCall call, List<KeyspaceDatabase> databases) {
    call.requireSyntax(
        call.getArgCount() == 1
            || (call.getArgCount() == 2 && (call.isArg(1, "sync") || call.isArg(1, "async"))));
    for (KeyspaceDatabase db : databases) {
      call.context.notifyDatabaseReplaced(db, db);
      db.clear();
    }

    call.out.writeOk();
  }

  private static void handleSwapDb(CommandCall call) {
    long firstIndex = parseDatabaseIndex(call, 1, "invalid first DB index");
    long secondIndex = parseDatabaseIndex(call, 2, "invalid second DB index");
    KeyspaceDatabase firstDb = call.context.getKeyspace().getDatabase(firstIndex);
    KeyspaceDatabase secondDb = call.context.getKeyspace().getDatabase(secondIndex);
    if (firstIndex != secondIndex) {
      call.context.notifyDatabaseReplaced(firstDb, secondDb);
      call.context.notifyDatabaseReplaced(secondDb, firstDb);
      firstDb.swapContents(secondDb);
    }
    call.out.writeOk();
  }

  private static long parseDatabaseIndex(CommandCall call, int argIndex, String errorMessage) {
    long index = call.parseLong(argIndex, errorMessage);
    call.requireCondition(index == (int) index, errorMessage);
    return index;
  }
}
