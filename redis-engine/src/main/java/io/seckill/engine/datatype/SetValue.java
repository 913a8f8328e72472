package io.seckill.engine.datatype;

import io.seckill.engine.protocol.ByteStrings;
import io.seckill.engine.protocol.RedisNumbers;
import java.util.Comparator;
import java.util.List;

/** A Redis set. */
public final class SetValue extends SegmentedHashTable {
  private static final int MAX_INTSET_SIZE = 512;

  public SetValue() {
    super(false);
  }

  private SetValue(SetValue original) {
    super(original);
  }

  @Override
  public String getTypeName() {
    return "set";
  }

  @Override
  public SetValue copy() {
    return new SetValue(this);
  }

  public boolean addMember(byte[] member) {
    long handle = findHandle(member);
    if (handle < 0) {
      storeValue(handle, member, ByteStrings.EMPTY);
    }
    return handle < 0;
  }

  /** Whether Redis would use the intset encoding. */
  public boolean isIntset() {
    if (size() > MAX_INTSET_SIZE) {
      return false;
    }
    long handle = getFirstHandle();
    while (handle >= 0 && RedisNumbers.isInteger(getKey(handle))) {
      handle = getNextHandle(handle);
    }
    return handle < 0;
  }

  /** Returns an intset in sorted order, because clients rely on that behaviour of Redis. */
  public List<byte[]> getMembers() {
    List<byte[]> members = getKeys();
    if (isIntset()) {
      members.sort(
          Comparator.comparingLong(
              member -> RedisNumbers.parseLongOrDefault(member, 0, member.length, 0)));
    }
    return members;
  }
}
