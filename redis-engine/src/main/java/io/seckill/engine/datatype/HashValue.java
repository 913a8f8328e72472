package io.seckill.engine.datatype;

/** A Redis hash. */
public final class HashValue extends SegmentedHashTable {
  public HashValue() {
    super(false);
  }

  private HashValue(HashValue original) {
    super(original);
  }

  @Override
  public String getTypeName() {
    return "hash";
  }

  @Override
  public HashValue copy() {
    return new HashValue(this);
  }
}
