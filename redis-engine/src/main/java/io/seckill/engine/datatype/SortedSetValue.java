package io.seckill.engine.datatype;

/** A Redis sorted set: a table of scores, and the members in order. */
public final class SortedSetValue extends RedisValue {
  private static final byte[] SCORE_PLACEHOLDER = new byte[Double.BYTES];

  private final SegmentedHashTable scores;
  private final RankIndex rankIndex;

  public SortedSetValue() {
    this(new SegmentedHashTable(false), new RankIndex());
  }

  private SortedSetValue(SegmentedHashTable scores, RankIndex rankIndex) {
    this.scores = scores;
    this.rankIndex = rankIndex;
  }

  @Override
  public String getTypeName() {
    return "zset";
  }

  @Override
  public int size() {
    return scores.size();
  }

  @Override
  public long estimateBytes() {
    return 2 * scores.estimateBytes() + 16L * size();
  }

  @Override
  public SortedSetValue copy() {
    return new SortedSetValue(scores.copy(), rankIndex.copy());
  }

  /** Returns the member table for read-only use. */
  public SegmentedHashTable getMembers() {
    return scores;
  }

  public RankIndex getRankIndex() {
    return rankIndex;
  }

  /** Returns NaN if {@code member} is absent. */
  public double getScore(byte[] member) {
    return getScoreAt(scores.findHandle(member));
  }

  public double getScoreAt(long handle) {
    return handle < 0 ? Double.NaN : Double.longBitsToDouble(scores.getLong(handle));
  }

  public void putMember(byte[] member, double score) {
    putMember(scores.findHandle(member), member, score);
  }

  /**
   * Sets the score of {@code member}. {@code existingHandle} must come from the latest lookup in
   * {@link #getMembers}.
   */
  public void putMember(long existingHandle, byte[] member, double rawScore) {
    // Normalizes negative zero, as Redis's listpack encoding does.
    double score = rawScore + 0.0;

    if (existingHandle >= 0) {
      rankIndex.removeEntry(member, getScoreAt(existingHandle));
    }
    long handle =
        existingHandle < 0
            ? scores.storeValue(existingHandle, member, SCORE_PLACEHOLDER)
            : existingHandle;
    scores.setLong(handle, Double.doubleToRawLongBits(score));
    rankIndex.addMember(member, score);
  }

  public boolean removeMember(byte[] member) {
    long handle = scores.findHandle(member);
    if (handle >= 0) {
      rankIndex.removeEntry(member, getScoreAt(handle));
      scores.remove(handle);
    }
    return handle >= 0;
  }

  public void removeRanks(int from, int to) {
    rankIndex.visitRange(from, to, false, (member, score) -> scores.remove(member));
    rankIndex.removeEntries(from, to);
  }
}
