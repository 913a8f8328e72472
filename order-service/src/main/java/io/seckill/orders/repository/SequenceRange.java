package io.seckill.orders.repository;

/**
 * The sequence numbers from {@code afterSequence} (exclusive) to {@code lastSequence} (inclusive).
 */
public record SequenceRange(long afterSequence, long lastSequence) {
  private static final int SIZE = 2000;

  public static SequenceRange startingAfter(long sequence) {
    return new SequenceRange(sequence, sequence + SIZE);
  }

  public SequenceRange getNextRange() {
    return startingAfter(lastSequence);
  }
}
