package io.seckill.engine.command.impl;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.datatype.ListValue;
import io.seckill.engine.datatype.RedisValue;
import java.util.List;
import java.util.function.BiConsumer;

/** The arguments of {@code LMPOP} and {@code ZMPOP}, and of their blocking forms. */
record MultiPopRequest(List<byte[]> keys, boolean fromFirstEnd, long count) {
  static MultiPopRequest parseArguments(
      CommandCall call, int numKeysIndex, String firstEndKeyword, String lastEndKeyword) {
    long keyCount = call.parseLongAtLeast(numKeysIndex, 1, "numkeys should be greater than 0");
    call.requireSyntax(keyCount < call.getArgCount() - numKeysIndex - 1);
    int endIndex = numKeysIndex + 1 + (int) keyCount;
    boolean fromFirstEnd = call.parseChoice(endIndex, firstEndKeyword, lastEndKeyword);
    long count = 1;
    if (endIndex + 1 < call.getArgCount()) {
      call.requireSyntax(call.isArg(endIndex + 1, "count"));
      count = call.parseLongAtLeast(endIndex + 2, 1, "count should be greater than 0");
      call.requireSyntax(endIndex + 3 == call.getArgCount());
    }
    return new MultiPopRequest(call.getArgs(numKeysIndex + 1, endIndex), fromFirstEnd, count);
  }

  /**
   * Pops from the first existing key, or blocks. A negative {@code timeoutMillis} disables
   * blocking.
   */
  <T extends RedisValue> void popOrBlock(
      CommandCall call, Class<T> type, long timeoutMillis, BiConsumer<byte[], T> popAction) {
    for (byte[] key : keys) {
      if (call.session.shouldSkipKey(call.db, key)) {
        continue;
      }
      T value = call.db.getValueForWrite(key, type);
      if (value != null) {
        popAction.accept(key, value);
        return;
      }
    }
    if (timeoutMillis < 0
        || !call.blockOnKeys(keys, type == ListValue.class ? "list" : "zset", timeoutMillis)) {
      call.out.writeNullArray();
    }
  }
}
