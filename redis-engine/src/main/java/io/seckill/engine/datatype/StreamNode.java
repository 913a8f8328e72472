package io.seckill.engine.datatype;

import io.seckill.engine.protocol.ByteSink;
import io.seckill.engine.protocol.ByteStrings;
import java.util.Arrays;
import java.util.List;

/** One node of a stream. Approximate trimming removes only complete nodes. */
public final class StreamNode {
  /** The milliseconds and sequence number of each entry's id. */
  private long[] ids = new long[4];

  /** For each entry, the offset of its first element in {@link #elements} and its element count. */
  private int[] entryLayouts = new int[4];

  private PackedChunk elements = new PackedChunk();
  private int entryCount;

  /** The entries ever added and their estimated size in Redis, which decide when a node is full. */
  int addedCount;

  long redisBytes;
  boolean shared;

  StreamNode copyNode() {
    StreamNode copy = new StreamNode();
    copy.ids = ids.clone();
    copy.entryLayouts = entryLayouts.clone();
    copy.elements = elements.copyRange(0, elements.end, elements.count);
    copy.entryCount = entryCount;
    copy.addedCount = addedCount;
    copy.redisBytes = redisBytes;
    return copy;
  }

  public int size() {
    return entryCount;
  }

  long estimateBytes() {
    return 128 + elements.data.length + 12L * ids.length;
  }

  public StreamId getId(int entryIndex) {
    return new StreamId(ids[2 * entryIndex], ids[2 * entryIndex + 1]);
  }

  /** Returns the number of fields plus values. */
  public int getElementCount(int entryIndex) {
    return entryLayouts[2 * entryIndex + 1];
  }

  public void visitElements(int entryIndex, ByteSink sink) {
    int offset = entryLayouts[2 * entryIndex];
    for (int i = 0; i < getElementCount(entryIndex); i++, offset = elements.getNextOffset(offset)) {
      elements.getElement(offset, sink);
    }
  }

  void addEntry(StreamId id, List<byte[]> fieldsAndValues) {
    if (2 * entryCount == ids.length) {
      ids = Arrays.copyOf(ids, Math.min(4 * entryCount, 2 * entryCount + 72));
      entryLayouts = Arrays.copyOf(entryLayouts, ids.length);
    }
    ids[2 * entryCount] = id.millis();
    ids[2 * entryCount + 1] = id.sequence();
    entryLayouts[2 * entryCount] = elements.end;
    entryLayouts[2 * entryCount + 1] = fieldsAndValues.size();
    long encodedBytes = 0;
    for (int i = 0; i < fieldsAndValues.size(); i++) {
      encodedBytes += PackedChunk.getEncodedSize(fieldsAndValues.get(i).length);
      redisBytes += i % 2 == 1 || addedCount == 0 ? fieldsAndValues.get(i).length + 2 : 8;
    }
    if (elements.end + encodedBytes > elements.data.length) {
      elements.data = ByteStrings.growArray(elements.data, elements.end + encodedBytes);
    }
    for (int i = 0; i < fieldsAndValues.size(); i++) {
      elements.insertElement(elements.end, fieldsAndValues.get(i));
    }
    entryCount++;
    addedCount++;
  }

  /** The element bytes are freed only with the whole node. */
  void removeRange(int from, int to) {
    System.arraycopy(ids, 2 * to, ids, 2 * from, 2 * (entryCount - to));
    System.arraycopy(entryLayouts, 2 * to, entryLayouts, 2 * from, 2 * (entryCount - to));
    entryCount -= to - from;
  }

  int countEntriesBefore(StreamId id) {
    return RankIndex.findPartitionPoint(entryCount, entryIndex -> id.isAfter(getId(entryIndex)));
  }
}
