package io.seckill.engine.datatype;

import io.seckill.engine.protocol.ByteSink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A map of binary strings that uses extendible hashing: the leading bits of a key's hash select a
 * {@link HashSegment}, and a full segment splits independently. So the table grows without a pause,
 * a copy shares segments until they are modified, and a scan iterates over the hash space.
 *
 * <p>A handle identifies a record until the next modification; a negative handle means absent. A
 * small table iterates in insertion order.
 */
public class SegmentedHashTable extends RedisValue {
  /** Up to this size, updates preserve the insertion order. */
  public static final int MAX_ORDERED_SIZE = 128;

  private static final int RECORD_OVERHEAD_BYTES = 12;
  private static final long HASH_SPACE = 1L << 32;

  /** The number of bytes at the start of each field that are reserved for tags. */
  private final byte tagBytes;

  private HashSegment[] directory = {new HashSegment(0, 0, 0)};
  private byte depth;
  private int size;
  private long retainedBytes;

  /** If {@code tagged}, each record stores a long and an int in addition to its value. */
  public SegmentedHashTable(boolean tagged) {
    this.tagBytes = (byte) (tagged ? Long.BYTES + Integer.BYTES : 0);
  }

  protected SegmentedHashTable(SegmentedHashTable original) {
    for (HashSegment segment : original.directory) {
      segment.shared = true;
    }
    tagBytes = original.tagBytes;
    directory = original.directory.clone();
    depth = original.depth;
    size = original.size;
    retainedBytes = original.retainedBytes;
  }

  @Override
  public String getTypeName() {
    return "table";
  }

  @Override
  public SegmentedHashTable copy() {
    return new SegmentedHashTable(this);
  }

  @Override
  public final int size() {
    return size;
  }

  @Override
  public final long estimateBytes() {
    return 128 + retainedBytes + retainedBytes / 8 + (long) size * RECORD_OVERHEAD_BYTES;
  }

  /** For an absent key, returns a negative handle that encodes its hash for {@link #storeValue}. */
  public final long findHandle(byte[] key) {
    int hash = KeyHasher.computeHash(key, 0, key.length);
    int directoryIndex = getDirectoryIndex(hash);
    int offset = directory[directoryIndex].findRecord(key, hash);
    return offset < 0 ? ~Integer.toUnsignedLong(hash) : createHandle(directoryIndex, offset);
  }

  public final boolean contains(byte[] key) {
    return findHandle(key) >= 0;
  }

  public final byte @Nullable [] get(byte[] key) {
    long handle = findHandle(key);
    return handle < 0 ? null : getValue(handle);
  }

  /** Returns true if {@code key} was absent. */
  public final boolean put(byte[] key, byte[] value) {
    long handle = findHandle(key);
    storeValue(handle, key, value);
    return handle < 0;
  }

  /**
   * Stores {@code value}, a {@code byte[]} or a {@link RedisValue}. {@code handle} must be the
   * latest result of {@link #findHandle} for {@code key}. Tags are preserved; those of a new record
   * are zero.
   */
  public final long storeValue(long handle, byte[] key, Object value) {
    boolean inline = value instanceof byte[] bytes && bytes.length <= HashSegment.MAX_INLINE_BYTES;
    int fieldLength = tagBytes + (inline ? ((byte[]) value).length : HashSegment.REF_BYTES);
    if (handle < 0) {
      return insertRecord(key, (int) ~handle, fieldLength, value);
    }
    HashSegment segment = getWritableSegment(extractDirectoryIndex(handle));
    int offset = (int) handle;
    retainedBytes -= segment.getRetainedBytes(offset);
    boolean hasSameLength = segment.getFieldLength(offset) == fieldLength;
    if (segment.canUpdateInPlace() && (hasSameLength || size <= MAX_ORDERED_SIZE)) {
      if (!hasSameLength) {
        segment.resizeField(offset, fieldLength);
      }
      segment.writeValue(offset, value);
      retainedBytes += segment.getRetainedBytes(offset);
      return handle;
    }
    byte[] previousData = segment.data;
    int previousFieldOffset = segment.getFieldOffset(offset);
    segment.removeRecord(offset);
    size--;
    long newHandle =
        insertRecord(key, KeyHasher.computeHash(key, 0, key.length), fieldLength, value);
    System.arraycopy(
        previousData,
        previousFieldOffset,
        getSegment(newHandle).data,
        getFieldOffset(newHandle),
        tagBytes);
    return newHandle;
  }

  private long insertRecord(byte[] key, int hash, int fieldLength, Object value) {
    int length =
        HashSegment.HEADER_BYTES + Math.min(key.length, HashSegment.MAX_INLINE_BYTES) + fieldLength;
    HashSegment segment = getWritableSegment(getDirectoryIndex(hash));
    while (segment.needsRebuild(length)) {
      if (segment.recordCount >= HashSegment.MAX_RECORDS) {
        splitSegment(segment, hash);
      } else {
        rebuildSegment(getDirectoryIndex(hash), segment.depth, length, segment);
      }
      segment = directory[getDirectoryIndex(hash)];
    }
    int offset = segment.appendRecord(key, hash, fieldLength);
    Arrays.fill(
        segment.data,
        segment.getFieldOffset(offset),
        segment.getFieldOffset(offset) + tagBytes,
        (byte) 0);
    segment.writeValue(offset, value);
    retainedBytes += segment.getRetainedBytes(offset);
    size++;
    return createHandle(getDirectoryIndex(hash), offset);
  }

  public final boolean remove(byte[] key) {
    long handle = findHandle(key);
    if (handle >= 0) {
      remove(handle);
    }
    return handle >= 0;
  }

  public final void remove(long handle) {
    int directoryIndex = extractDirectoryIndex(handle);
    HashSegment segment = getWritableSegment(directoryIndex);
    retainedBytes -= segment.getRetainedBytes((int) handle);
    segment.removeRecord((int) handle);
    size--;
    while (segment.depth > 0 && segment.recordCount < HashSegment.MAX_RECORDS / 4) {
      int buddyIndex = directoryIndex ^ getDirectorySpan(segment);
      if (directory[buddyIndex].depth != segment.depth
          || directory[buddyIndex].recordCount + segment.recordCount
              > HashSegment.MAX_RECORDS / 3) {
        break;
      }
      rebuildSegment(directoryIndex, segment.depth - 1, 0, segment, getWritableSegment(buddyIndex));
      segment = directory[directoryIndex];
    }
    if (segment.isSparse()) {
      rebuildSegment(directoryIndex, segment.depth, 0, segment);
    }
    if (depth > 0 && segment.depth == 0) {
      directory = new HashSegment[] {directory[0]};
      depth = 0;
    }
  }

  public final byte[] getKey(long handle) {
    return getSegment(handle).getKey((int) handle);
  }

  public final void getKey(long handle, ByteSink sink) {
    getSegment(handle).getKey((int) handle, sink);
  }

  /** Returns the record's {@link RedisValue}, or null if it holds bytes. */
  public final @Nullable RedisValue getObject(long handle) {
    return getSegment(handle).getValueRef((int) handle) instanceof RedisValue value ? value : null;
  }

  /**
   * Like {@link #getObject}, but unshares the segment first, so that {@link RedisValue#isShared} is
   * accurate.
   */
  public final @Nullable RedisValue getObjectForWrite(long handle) {
    getWritableSegment(extractDirectoryIndex(handle));
    return getObject(handle);
  }

  /** The caller must not modify the returned array. */
  public final byte[] getValue(long handle) {
    HashSegment segment = getSegment(handle);
    int offset = (int) handle;
    return segment.getValueRef(offset) instanceof byte[] bytes
        ? bytes
        : Arrays.copyOfRange(
            segment.data,
            segment.getFieldOffset(offset) + tagBytes,
            offset + segment.getRecordLength(offset));
  }

  public final void getValue(long handle, ByteSink sink) {
    HashSegment segment = getSegment(handle);
    int offset = (int) handle;
    if (segment.getValueRef(offset) instanceof byte[] bytes) {
      sink.accept(bytes, 0, bytes.length);
    } else {
      sink.accept(
          segment.data,
          segment.getFieldOffset(offset) + tagBytes,
          segment.getFieldLength(offset) - tagBytes);
    }
  }

  /** Returns the first eight bytes of the field: the long tag, if the table has tags. */
  public final long getLong(long handle) {
    return (long) KeyHasher.LONG_VIEW.get(getSegment(handle).data, getFieldOffset(handle));
  }

  public final void setLong(long handle, long value) {
    KeyHasher.LONG_VIEW.set(
        getWritableSegment(extractDirectoryIndex(handle)).data, getFieldOffset(handle), value);
  }

  public final int getIntTag(long handle) {
    return (int)
        KeyHasher.INT_VIEW.get(getSegment(handle).data, getFieldOffset(handle) + Long.BYTES);
  }

  /** Writes even to a shared segment, so a copy must not rely on this tag. */
  public final void setIntTag(long handle, int value) {
    KeyHasher.INT_VIEW.set(getSegment(handle).data, getFieldOffset(handle) + Long.BYTES, value);
  }

  public final long getFirstHandle() {
    return findFirstHandleFrom(0);
  }

  public final long getNextHandle(long handle) {
    HashSegment segment = getSegment(handle);
    int offset = segment.findNextRecord((int) handle);
    return offset >= 0
        ? createHandle(extractDirectoryIndex(handle), offset)
        : findFirstHandleFrom(
            (extractDirectoryIndex(handle) | (getDirectorySpan(segment) - 1)) + 1);
  }

  private long findFirstHandleFrom(int fromIndex) {
    for (int directoryIndex = fromIndex;
        directoryIndex < directory.length;
        directoryIndex += getDirectorySpan(directory[directoryIndex])) {
      if (directory[directoryIndex].recordCount > 0) {
        return createHandle(directoryIndex, directory[directoryIndex].findLiveRecord(0));
      }
    }
    return -1;
  }

  public final List<byte[]> getKeys() {
    List<byte[]> keys = new ArrayList<>(size);
    for (long handle = getFirstHandle(); handle >= 0; handle = getNextHandle(handle)) {
      keys.add(getKey(handle));
    }
    return keys;
  }

  /** The table must not be empty. */
  public final long pickRandomHandle() {
    ThreadLocalRandom random = ThreadLocalRandom.current();
    int directoryIndex;
    do {
      directoryIndex = random.nextInt(directory.length);
    } while (directory[directoryIndex].recordCount == 0);
    return createHandle(directoryIndex, directory[directoryIndex].pickRandomRecord(random));
  }

  /**
   * Visits about {@code count} records and returns the next cursor, or 0 at the end. A key that
   * exists throughout the scan is visited exactly once, regardless of modifications between calls.
   */
  public final long scanRecords(long cursor, long count, LongConsumer visitor) {
    long fromHash = cursor;
    long remainingCount = count;
    while (remainingCount > 0 && fromHash >= 0 && fromHash < HASH_SPACE) {
      int directoryIndex = getDirectoryIndex((int) fromHash);
      HashSegment segment = directory[directoryIndex];
      long width = HASH_SPACE >>> segment.depth;
      long segmentEnd = (fromHash | (width - 1)) + 1;
      long toHash =
          remainingCount >= segment.recordCount
              ? segmentEnd
              : Math.min(
                  segmentEnd, fromHash + Math.max(1, width * remainingCount / segment.recordCount));
      for (int offset = segment.findLiveRecord(0);
          offset >= 0;
          offset = segment.findNextRecord(offset)) {
        long hash =
            toHash - fromHash == width
                ? fromHash
                : Integer.toUnsignedLong(segment.getKeyHash(offset));
        if (hash >= fromHash && hash < toHash) {
          visitor.accept(createHandle(directoryIndex, offset));
          remainingCount--;
        }
      }
      fromHash = toHash;
    }
    return fromHash >= 0 && fromHash < HASH_SPACE ? fromHash : 0;
  }

  private void splitSegment(HashSegment fullSegment, int hash) {
    if (fullSegment.depth == depth) {
      HashSegment[] doubledDirectory = new HashSegment[directory.length * 2];
      Arrays.setAll(doubledDirectory, directoryIndex -> directory[directoryIndex / 2]);
      directory = doubledDirectory;
      depth++;
    }
    int capacityBytes = fullSegment.getLiveBytes() * 3 / 4;
    HashSegment lowSegment =
        new HashSegment(fullSegment.depth + 1, capacityBytes, HashSegment.MAX_RECORDS);
    HashSegment highSegment =
        new HashSegment(fullSegment.depth + 1, capacityBytes, HashSegment.MAX_RECORDS);
    for (int offset = fullSegment.findLiveRecord(0);
        offset >= 0;
        offset = fullSegment.findNextRecord(offset)) {
      int recordHash = fullSegment.getKeyHash(offset);
      ((recordHash << fullSegment.depth) < 0 ? highSegment : lowSegment)
          .copyRecordFrom(fullSegment, offset, recordHash);
    }
    installSegment(getDirectoryIndex(hash) & ~getDirectorySpan(lowSegment), lowSegment);
    installSegment(getDirectoryIndex(hash) | getDirectorySpan(highSegment), highSegment);
  }

  private void rebuildSegment(
      int directoryIndex, int newDepth, int extraBytes, HashSegment... sources) {
    int capacityBytes = extraBytes;
    int recordCount = 1;
    for (HashSegment source : sources) {
      capacityBytes += source.getLiveBytes();
      recordCount += source.recordCount;
    }
    HashSegment rebuiltSegment =
        new HashSegment(newDepth, capacityBytes + capacityBytes / 3, recordCount);
    for (HashSegment source : sources) {
      for (int offset = source.findLiveRecord(0);
          offset >= 0;
          offset = source.findNextRecord(offset)) {
        rebuiltSegment.copyRecordFrom(source, offset, source.getKeyHash(offset));
      }
    }
    installSegment(directoryIndex, rebuiltSegment);
  }

  private HashSegment getWritableSegment(int directoryIndex) {
    if (directory[directoryIndex].shared) {
      installSegment(directoryIndex, directory[directoryIndex].copySegment());
    }
    return directory[directoryIndex];
  }

  private void installSegment(int directoryIndex, HashSegment segment) {
    int firstIndex = directoryIndex & -getDirectorySpan(segment);
    Arrays.fill(directory, firstIndex, firstIndex + getDirectorySpan(segment), segment);
  }

  /** Returns the number of directory entries that point to {@code segment}. */
  private int getDirectorySpan(HashSegment segment) {
    return 1 << (depth - segment.depth);
  }

  private int getDirectoryIndex(int hash) {
    return (int) (Integer.toUnsignedLong(hash) >>> (32 - depth));
  }

  private HashSegment getSegment(long handle) {
    return directory[extractDirectoryIndex(handle)];
  }

  private int getFieldOffset(long handle) {
    return getSegment(handle).getFieldOffset((int) handle);
  }

  private static int extractDirectoryIndex(long handle) {
    return (int) (handle >>> 32);
  }

  private static long createHandle(int directoryIndex, int offset) {
    return ((long) directoryIndex << 32) | offset;
  }
}
