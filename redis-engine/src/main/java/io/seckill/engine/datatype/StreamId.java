package io.seckill.engine.datatype;

/** The id of a stream's entry: two unsigned numbers. */
public record StreamId(long millis, long sequence) implements Comparable<StreamId> {
  public static final StreamId MIN = new StreamId(0, 0);
  public static final StreamId MAX = new StreamId(-1, -1);

  @Override
  public int compareTo(StreamId other) {
    return millis != other.millis
        ? Long.compareUnsigned(millis, other.millis)
        : Long.compareUnsigned(sequence, other.sequence);
  }

  public boolean isAfter(StreamId other) {
    return compareTo(other) > 0;
  }

  /** Undefined for {@link #MAX}. */
  public StreamId getSuccessor() {
    return new StreamId(sequence == -1 ? millis + 1 : millis, sequence + 1);
  }

  /** Undefined for {@link #MIN}. */
  public StreamId getPredecessor() {
    return new StreamId(sequence == 0 ? millis - 1 : millis, sequence - 1);
  }

  @Override
  public String toString() {
    return Long.toUnsignedString(millis) + "-" + Long.toUnsignedString(sequence);
  }
}
