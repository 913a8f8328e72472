package io.seckill.engine.command.impl;

import io.seckill.engine.command.CommandCall;
import io.seckill.engine.datatype.SegmentedHashTable;
import io.seckill.engine.protocol.ByteStrings;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Samples a table for {@code SRANDMEMBER}, {@code HRANDFIELD} and {@code ZRANDMEMBER}. */
final class RandomSampler {
  private RandomSampler() {}

  /**
   * Returns {@code count} distinct handles or, if it is negative, {@code -count} handles that may
   * repeat.
   */
  static long[] sampleHandles(@Nullable SegmentedHashTable table, long count) {
    if (table == null) {
      return new long[0];
    }
    if (count < 0) {
      ByteStrings.checkAllocationSize(Math.min(-count, Integer.MAX_VALUE) * 16);
      return LongStream.generate(table::pickRandomHandle).limit(-count).toArray();
    }
    if (count < table.size() / 3) {
      return LongStream.generate(table::pickRandomHandle).distinct().limit(count).toArray();
    }
    long[] handles =
        LongStream.iterate(table.getFirstHandle(), handle -> handle >= 0, table::getNextHandle)
            .toArray();
    for (int i = 0; count < handles.length && i < count; i++) {
      int sampledIndex = ThreadLocalRandom.current().nextInt(i, handles.length);
      long sampledHandle = handles[sampledIndex];
      handles[sampledIndex] = handles[i];
      handles[i] = sampledHandle;
    }
    return Arrays.copyOf(handles, (int) Math.min(count, handles.length));
  }

  /** Checks {@code key [count [option]]}, and returns the count, which is 1 if there is none. */
  static long parseCount(CommandCall call, String option) {
    long count =
        call.getArgCount() == 2 ? 1 : call.parseLongBetween(2, -Long.MAX_VALUE, Long.MAX_VALUE);
    call.requireSyntax(
        call.getArgCount() <= 3 || (call.getArgCount() == 4 && call.isArg(3, option)));
    call.requireCondition(
        call.getArgCount() < 4 || Math.abs(count) <= Long.MAX_VALUE / 2, "value is out of range");
    return count;
  }

  /**
   * Writes one member, a list of members, or pairs whose second element {@code valueWriter} writes.
   */
  static void writeSample(
      CommandCall call, @Nullable SegmentedHashTable table, long count, LongConsumer valueWriter) {
    if (table == null) {
      if (call.getArgCount() == 2) {
        call.out.writeNull();
      } else {
        call.out.writeArrayHeader(0);
      }
      return;
    }
    long[] handles = sampleHandles(table, count);
    if (call.getArgCount() == 4) {
      call.out.writePairListHeader(handles.length);
    } else if (call.getArgCount() == 3) {
      call.out.writeArrayHeader(handles.length);
    }
    for (long handle : handles) {
      if (call.getArgCount() == 4) {
        call.out.writePairHeader();
      }
      table.getKey(handle, call.out);
      if (call.getArgCount() == 4) {
        valueWriter.accept(handle);
      }
    }
  }
}
