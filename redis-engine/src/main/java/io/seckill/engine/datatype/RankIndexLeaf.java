package io.seckill.engine.datatype;

import io.seckill.engine.protocol.ByteStrings;
import java.util.Arrays;

/** One page of a {@link RankIndex}: members ordered by score, then lexicographically. */
final class RankIndexLeaf {
  static final int CAPACITY = 128;

  double[] scores;
  byte[][] members;
  int entryCount;
  boolean shared;

  RankIndexLeaf(int capacity) {
    scores = new double[capacity];
    members = new byte[capacity][];
  }

  RankIndexLeaf copyRange(int from, int to) {
    RankIndexLeaf slice = new RankIndexLeaf(scores.length);
    slice.appendRange(this, from, to);
    return slice;
  }

  void appendRange(RankIndexLeaf other, int from, int to) {
    System.arraycopy(other.scores, from, scores, entryCount, to - from);
    System.arraycopy(other.members, from, members, entryCount, to - from);
    entryCount += to - from;
  }

  /** Returns the number of entries that sort before {@code score} and {@code member}. */
  int findInsertionIndex(double score, byte[] member) {
    int low = 0;
    int high = entryCount;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (scores[middle] < score
          || (scores[middle] == score && Arrays.compareUnsigned(members[middle], member) < 0)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  void insertEntry(int index, double score, byte[] member) {
    if (entryCount == scores.length) {
      scores = Arrays.copyOf(scores, Math.min(CAPACITY, 2 * entryCount));
      members = Arrays.copyOf(members, scores.length);
    }
    System.arraycopy(scores, index, scores, index + 1, entryCount - index);
    System.arraycopy(members, index, members, index + 1, entryCount - index);
    scores[index] = score;
    members[index] = member;
    entryCount++;
  }

  void removeRange(int from, int to) {
    System.arraycopy(scores, to, scores, from, entryCount - to);
    System.arraycopy(members, to, members, from, entryCount - to);
    Arrays.fill(members, entryCount - (to - from), entryCount, ByteStrings.EMPTY);
    entryCount -= to - from;
  }
}
