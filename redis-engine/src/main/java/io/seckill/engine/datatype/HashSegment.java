package io.seckill.engine.datatype;

import static java.util.Objects.requireNonNull;

import io.seckill.engine.protocol.ByteSink;
import io.seckill.engine.protocol.ByteStrings;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * One page of a {@link SegmentedHashTable}: up to 384 records packed into one array in insertion
 * order, so that the garbage collector traces a few objects for hundreds of keys.
 *
 * <p>A record is one byte each of flags, key length and field length, then the key and the field. A
 * long key, or a value that is long or an object, is stored in {@code refs}, and the record holds
 * its two-byte index.
 */
final class HashSegment {
  static final int MAX_RECORDS = 384;
  static final int MAX_INLINE_BYTES = 240;
  static final int HEADER_BYTES = 3;
  static final int REF_BYTES = 2;

  private static final int DELETED = 1;
  private static final int KEY_REF = 2;
  private static final int VALUE_REF = 4;
  private static final int POSITION_BITS = 18;
  private static final int POSITION_MASK = (1 << POSITION_BITS) - 1;
  private static final int MAX_REFS = 2048;
  private static final int MAX_UNINDEXED_RECORDS = 6;
  private static final int[] NO_INDEX = {};
  private static final Object[] NO_REFS = {};

  byte[] data;
  int recordCount;
  boolean shared;

  /** The number of leading hash bits that all keys in this segment share. */
  final byte depth;

  /** Linear probing. A slot is 14 bits of the hash and 18 of the position plus one; 0 is free. */
  private int[] index;

  private @Nullable Object[] refs = NO_REFS;
  private short refCount;
  private int endOffset;
  private int deletedBytes;

  HashSegment(int depth, int capacityBytes, int expectedRecordCount) {
    this.depth = (byte) depth;
    this.data =
        capacityBytes == 0 ? ByteStrings.EMPTY : new byte[Math.min(capacityBytes, POSITION_MASK)];
    this.index =
        expectedRecordCount <= MAX_UNINDEXED_RECORDS
            ? NO_INDEX
            : new int[computeSlotCount(expectedRecordCount)];
  }

  private static int computeSlotCount(int expectedRecordCount) {
    return Integer.highestOneBit(expectedRecordCount * 4 / 3 * 2 - 1);
  }

  /**
   * Returns an unshared copy of this segment, and marks the value objects that both reference as
   * shared.
   */
  HashSegment copySegment() {
    HashSegment copy = new HashSegment(depth, 0, 0);
    copy.data = data.clone();
    copy.index = index.length == 0 ? NO_INDEX : index.clone();
    copy.refs = refs.length == 0 ? NO_REFS : refs.clone();
    copy.recordCount = recordCount;
    copy.refCount = refCount;
    copy.endOffset = endOffset;
    copy.deletedBytes = deletedBytes;
    for (Object ref : refs) {
      if (ref instanceof RedisValue value) {
        value.markShared();
      }
    }
    return copy;
  }

  int findRecord(byte[] key, int hash) {
    int[] slots = index;
    if (slots.length == 0) {
      int offset = findLiveRecord(0);
      while (offset >= 0 && !hasKey(offset, key)) {
        offset = findNextRecord(offset);
      }
      return offset;
    }
    int mask = slots.length - 1;
    int tag = hash << POSITION_BITS;
    for (int i = hash & mask; slots[i] != 0; i = (i + 1) & mask) {
      if ((slots[i] & ~POSITION_MASK) == tag && hasKey(getSlotOffset(slots[i]), key)) {
        return getSlotOffset(slots[i]);
      }
    }
    return -1;
  }

  private static int getSlotOffset(int slot) {
    return (slot & POSITION_MASK) - 1;
  }

  private boolean hasKey(int offset, byte[] key) {
    if ((data[offset] & KEY_REF) != 0) {
      return Arrays.equals(getLongKey(offset), key);
    }
    return Arrays.equals(data, offset + HEADER_BYTES, getFieldOffset(offset), key, 0, key.length);
  }

  /** Returns the offset of the first live record at or after {@code fromOffset}, or -1. */
  int findLiveRecord(int fromOffset) {
    int offset = fromOffset;
    while (offset < endOffset && (data[offset] & DELETED) != 0) {
      offset += getRecordLength(offset);
    }
    return offset < endOffset ? offset : -1;
  }

  int findNextRecord(int offset) {
    return findLiveRecord(offset + getRecordLength(offset));
  }

  int pickRandomRecord(ThreadLocalRandom random) {
    if (index.length == 0) {
      int offset = findLiveRecord(0);
      for (int recordsToSkip = random.nextInt(recordCount); recordsToSkip > 0; recordsToSkip--) {
        offset = findNextRecord(offset);
      }
      return offset;
    }
    int slot;
    do {
      slot = index[random.nextInt(index.length)];
    } while (slot == 0);
    return getSlotOffset(slot);
  }

  int getFieldOffset(int offset) {
    return offset + HEADER_BYTES + (data[offset + 1] & 0xff);
  }

  int getFieldLength(int offset) {
    return data[offset + 2] & 0xff;
  }

  int getRecordLength(int offset) {
    return HEADER_BYTES + (data[offset + 1] & 0xff) + getFieldLength(offset);
  }

  int getLiveBytes() {
    return endOffset - deletedBytes;
  }

  /** Returns the size of the record and of the arrays that it references. */
  long getRetainedBytes(int offset) {
    long retainedBytes = getRecordLength(offset);
    if (data[offset] != 0) {
      retainedBytes += (data[offset] & KEY_REF) == 0 ? 0 : getLongKey(offset).length + 24;
      retainedBytes += getValueRef(offset) instanceof byte[] bytes ? bytes.length + 24 : 0;
    }
    return retainedBytes;
  }

  byte[] getKey(int offset) {
    return (data[offset] & KEY_REF) != 0
        ? getLongKey(offset)
        : Arrays.copyOfRange(data, offset + HEADER_BYTES, getFieldOffset(offset));
  }

  void getKey(int offset, ByteSink sink) {
    if ((data[offset] & KEY_REF) != 0) {
      sink.accept(getLongKey(offset), 0, getLongKey(offset).length);
    } else {
      sink.accept(data, offset + HEADER_BYTES, data[offset + 1] & 0xff);
    }
  }

  int getKeyHash(int offset) {
    return (data[offset] & KEY_REF) != 0
        ? KeyHasher.computeHash(getLongKey(offset), 0, getLongKey(offset).length)
        : KeyHasher.computeHash(data, offset + HEADER_BYTES, data[offset + 1] & 0xff);
  }

  private byte[] getLongKey(int offset) {
    return (byte[]) requireNonNull(refs[readRefIndex(offset + HEADER_BYTES)]);
  }

  /** Returns null if the value is stored inline. */
  @Nullable Object getValueRef(int offset) {
    return (data[offset] & VALUE_REF) == 0
        ? null
        : refs[readRefIndex(offset + getRecordLength(offset) - REF_BYTES)];
  }

  private int readRefIndex(int offset) {
    return ((data[offset] & 0xff) << 8) | (data[offset + 1] & 0xff);
  }

  private void addRef(int refOffset, Object ref) {
    if (refCount == refs.length) {
      refs = Arrays.copyOf(refs, refCount + refCount / 2 + 2);
    }
    data[refOffset] = (byte) (refCount >> 8);
    data[refOffset + 1] = (byte) refCount;
    refs[refCount++] = ref;
  }

  /**
   * Whether the segment must be enlarged or compacted before a record of {@code length} bytes is
   * added.
   */
  boolean needsRebuild(int length) {
    return recordCount >= Math.max(MAX_UNINDEXED_RECORDS, index.length / 4 * 3)
        || refCount >= MAX_REFS
        || (endOffset + length > data.length
            && (deletedBytes > endOffset / 4 || endOffset + length > POSITION_MASK));
  }

  boolean isSparse() {
    return recordCount < index.length / 16
        || (deletedBytes > 1024 && deletedBytes > endOffset / 4 * 3);
  }

  /** Appends a record with an uninitialized field. */
  int appendRecord(byte[] key, int hash, int fieldLength) {
    boolean longKey = key.length > MAX_INLINE_BYTES;
    int keyLength = longKey ? REF_BYTES : key.length;
    int offset = allocateRecord(HEADER_BYTES + keyLength + fieldLength, hash);
    data[offset] = (byte) (longKey ? KEY_REF : 0);
    data[offset + 1] = (byte) keyLength;
    data[offset + 2] = (byte) fieldLength;
    if (longKey) {
      addRef(offset + HEADER_BYTES, key);
    } else {
      System.arraycopy(key, 0, data, offset + HEADER_BYTES, keyLength);
    }
    return offset;
  }

  /** Adds a copy of another segment's record. */
  void copyRecordFrom(HashSegment sourceSegment, int sourceOffset, int hash) {
    int length = sourceSegment.getRecordLength(sourceOffset);
    int offset = allocateRecord(length, hash);
    System.arraycopy(sourceSegment.data, sourceOffset, data, offset, length);
    if ((data[offset] & KEY_REF) != 0) {
      addRef(offset + HEADER_BYTES, sourceSegment.getLongKey(sourceOffset));
    }
    Object ref = sourceSegment.getValueRef(sourceOffset);
    if (ref != null) {
      addRef(offset + length - REF_BYTES, ref);
    }
  }

  private int allocateRecord(int length, int hash) {
    ensureCapacity(length);
    int offset = endOffset;
    endOffset += length;
    recordCount++;
    if (index.length > 0) {
      int mask = index.length - 1;
      int i = hash & mask;
      while (index[i] != 0) {
        i = (i + 1) & mask;
      }
      index[i] = (hash << POSITION_BITS) | (offset + 1);
    }
    return offset;
  }

  private void ensureCapacity(int length) {
    if (endOffset + length > data.length) {
      data = Arrays.copyOf(data, Math.min(POSITION_MASK, endOffset + length + endOffset / 3));
    }
  }

  /** Writes {@code value} at the end of the record's field, which must have the matching length. */
  void writeValue(int offset, Object value) {
    int recordEnd = offset + getRecordLength(offset);
    if (value instanceof byte[] bytes && bytes.length <= MAX_INLINE_BYTES) {
      clearValueRef(offset);
      System.arraycopy(bytes, 0, data, recordEnd - bytes.length, bytes.length);
    } else if ((data[offset] & VALUE_REF) != 0) {
      refs[readRefIndex(recordEnd - REF_BYTES)] = value;
    } else {
      addRef(recordEnd - REF_BYTES, value);
      data[offset] |= VALUE_REF;
    }
  }

  private void clearValueRef(int offset) {
    if ((data[offset] & VALUE_REF) != 0) {
      refs[readRefIndex(offset + getRecordLength(offset) - REF_BYTES)] = null;
      data[offset] &= ~VALUE_REF;
    }
  }

  boolean canUpdateInPlace() {
    return refCount < MAX_REFS && endOffset < POSITION_MASK - 256;
  }

  /** Changes a field's length by moving the later records, which keeps their order. */
  void resizeField(int offset, int fieldLength) {
    int lengthDelta = fieldLength - getFieldLength(offset);
    int tailOffset = offset + getRecordLength(offset);
    ensureCapacity(lengthDelta);
    clearValueRef(offset);
    System.arraycopy(data, tailOffset, data, tailOffset + lengthDelta, endOffset - tailOffset);
    data[offset + 2] = (byte) fieldLength;
    endOffset += lengthDelta;
    for (int i = 0; i < index.length; i++) {
      index[i] += getSlotOffset(index[i]) > offset ? lengthDelta : 0;
    }
  }

  void removeRecord(int offset) {
    if (index.length > 0) {
      removeFromIndex(offset);
    }
    clearValueRef(offset);
    if ((data[offset] & KEY_REF) != 0) {
      refs[readRefIndex(offset + HEADER_BYTES)] = null;
    }
    data[offset] = DELETED;
    deletedBytes += getRecordLength(offset);
    recordCount--;
  }

  /** Uses backward-shift deletion, so that no tombstone is needed. */
  private void removeFromIndex(int offset) {
    int mask = index.length - 1;
    int gapSlot = getKeyHash(offset) & mask;
    while (getSlotOffset(index[gapSlot]) != offset) {
      gapSlot = (gapSlot + 1) & mask;
    }
    for (int i = (gapSlot + 1) & mask; index[i] != 0; i = (i + 1) & mask) {
      int homeSlot = index[i] >>> POSITION_BITS;
      if (((i - homeSlot) & mask) >= ((i - gapSlot) & mask)) {
        index[gapSlot] = index[i];
        gapSlot = i;
      }
    }
    index[gapSlot] = 0;
  }
}
