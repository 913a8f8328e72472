package io.seckill.domain.sale;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * The last commit of a sale.
 *
 * @param epoch increases when the sale is rebuilt after the engine lost data
 * @param sequence the number of the commit's last event
 * @param commitId a random id, which distinguishes two commits with the same epoch and sequence
 */
public record Head(long epoch, long sequence, @JsonProperty("commit") String commitId) {
  /** Before a sale's first commit. */
  public static final Head NONE = new Head(1, 0, "");

  public static Head parse(String text) {
    String[] parts = text.split(":", 3);
    return new Head(Long.parseLong(parts[0]), Long.parseLong(parts[1]), parts[2]);
  }

  /** Returns the format stored in Redis. */
  public String toText() {
    return epoch + ":" + sequence + ":" + commitId;
  }

  /** Whether the history that ends at this head cannot contain {@code other}. */
  public boolean isMissingCommit(Head other) {
    if (epoch != other.epoch) {
      return epoch < other.epoch;
    }
    return sequence < other.sequence
        || (sequence == other.sequence && !commitId.equals(other.commitId));
  }
}
