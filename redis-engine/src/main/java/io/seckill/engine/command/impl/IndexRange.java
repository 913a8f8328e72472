package io.seckill.engine.command.impl;

/** The indexes from {@code from} (inclusive) to {@code to} (exclusive). */
public record IndexRange(int from, int to) {
  public static final IndexRange EMPTY = new IndexRange(0, 0);

  /**
   * Converts Redis's inclusive {@code start} and {@code stop}; negative values count from the end.
   */
  public static IndexRange of(long start, long stop, int size) {
    long from = Math.max(0, start < 0 ? start + size : start);
    long last = Math.min(size - 1, stop < 0 ? stop + size : stop);
    return from > last ? EMPTY : new IndexRange((int) from, (int) last + 1);
  }

  public int size() {
    return to - from;
  }
}
