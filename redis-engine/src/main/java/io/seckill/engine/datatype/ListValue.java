package io.seckill.engine.datatype;

import io.seckill.engine.protocol.ByteSink;
import java.util.ArrayList;
import java.util.List;

/** A Redis list: a sequence of non-empty packed chunks. */
public final class ListValue extends RedisValue {
  static final int CHUNK_BYTES = 4096;

  private final List<PackedChunk> chunks = new ArrayList<>(1);
  private int size;
  private long usedBytes;

  @Override
  public String getTypeName() {
    return "list";
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public long estimateBytes() {
    return 96 + usedBytes + usedBytes / 4 + 64L * chunks.size();
  }

  @Override
  public ListValue copy() {
    ListValue copy = new ListValue();
    chunks.forEach(chunk -> chunk.shared = true);
    copy.chunks.addAll(chunks);
    copy.size = size;
    copy.usedBytes = usedBytes;
    return copy;
  }

  public void pushElement(boolean left, byte[] element) {
    int chunkIndex = left ? 0 : chunks.size() - 1;
    int encodedSize = PackedChunk.getEncodedSize(element.length);
    if (size == 0 || chunks.get(chunkIndex).getUsedBytes() + encodedSize > CHUNK_BYTES) {
      chunkIndex = left ? 0 : chunks.size();
      chunks.add(chunkIndex, new PackedChunk());
    }
    PackedChunk chunk = getWritableChunk(chunkIndex);
    chunk.insertElement(left ? chunk.start : chunk.end, element);
    usedBytes += encodedSize;
    size++;
  }

  public byte[] popElement(boolean left) {
    int chunkIndex = left ? 0 : chunks.size() - 1;
    PackedChunk chunk = chunks.get(chunkIndex);
    byte[] element = chunk.getElement(left ? chunk.start : chunk.getPreviousOffset(chunk.end));
    removeFromChunk(chunkIndex, left ? 0 : chunk.count - 1, 1);
    return element;
  }

  /**
   * Inserts {@code element} before {@code index}, or appends it if {@code index} equals the size.
   */
  public void insertElement(int index, byte[] element) {
    if (index == 0 || index == size) {
      pushElement(index == 0, element);
      return;
    }
    Cursor cursor = new Cursor(index);
    PackedChunk chunk = getWritableChunk(cursor.chunkIndex);
    chunk.insertElement(chunk.findElementOffset(cursor.elementIndex), element);
    usedBytes += PackedChunk.getEncodedSize(element.length);
    size++;
    if (chunk.getUsedBytes() > CHUNK_BYTES) {
      int halfCount = chunk.count / 2;
      int middleOffset = chunk.findElementOffset(halfCount);
      chunks.set(cursor.chunkIndex, chunk.copyRange(chunk.start, middleOffset, halfCount));
      chunks.add(
          cursor.chunkIndex + 1, chunk.copyRange(middleOffset, chunk.end, chunk.count - halfCount));
    }
  }

  public void removeElement(int index) {
    Cursor cursor = new Cursor(index);
    removeFromChunk(cursor.chunkIndex, cursor.elementIndex, 1);
  }

  /** Removes {@code count} elements from one end, whole chunks first. */
  public void trimElements(boolean left, int count) {
    int remainingCount = count;
    int wholeChunkCount = 0;
    while (remainingCount > 0) {
      PackedChunk chunk = chunks.get(left ? wholeChunkCount : chunks.size() - 1 - wholeChunkCount);
      if (chunk.count > remainingCount) {
        break;
      }
      remainingCount -= chunk.count;
      size -= chunk.count;
      usedBytes -= chunk.getUsedBytes();
      wholeChunkCount++;
    }
    chunks
        .subList(left ? 0 : chunks.size() - wholeChunkCount, left ? wholeChunkCount : chunks.size())
        .clear();
    if (remainingCount > 0) {
      removeFromChunk(
          left ? 0 : chunks.size() - 1,
          left ? 0 : chunks.getLast().count - remainingCount,
          remainingCount);
    }
  }

  /**
   * Removes up to {@code limit} occurrences of {@code element} from one end. Returns the number
   * removed.
   */
  public int removeOccurrences(byte[] element, long limit, boolean left) {
    int removedCount = 0;
    int chunkIndex = left ? 0 : chunks.size() - 1;
    for (;
        chunkIndex >= 0 && chunkIndex < chunks.size() && removedCount < limit;
        chunkIndex += left ? 1 : -1) {
      PackedChunk chunk = getWritableChunk(chunkIndex);
      int offset = left ? chunk.start : chunk.end;
      for (int remainingCount = chunk.count;
          remainingCount > 0 && removedCount < limit;
          remainingCount--) {
        offset = left ? offset : chunk.getPreviousOffset(offset);
        int nextOffset = chunk.getNextOffset(offset);
        if (chunk.elementEquals(offset, element)) {
          boolean isFirstElement = offset == chunk.start;
          chunk.removeRange(offset, nextOffset, 1);
          nextOffset = isFirstElement ? nextOffset : offset;
          removedCount++;
        }
        offset = left ? nextOffset : offset;
      }
    }
    chunks.removeIf(chunk -> chunk.count == 0);
    size -= removedCount;
    usedBytes -= (long) removedCount * PackedChunk.getEncodedSize(element.length);
    return removedCount;
  }

  public void visitRange(int from, int count, ByteSink sink) {
    if (count > 0) {
      Cursor cursor = new Cursor(from);
      for (int i = 0; i < count; i++) {
        cursor.chunk.getElement(cursor.offset, sink);
        cursor.moveForward();
      }
    }
  }

  public Cursor getCursor(int index) {
    return new Cursor(index);
  }

  private void removeFromChunk(int chunkIndex, int elementIndex, int elementCount) {
    size -= elementCount;
    if (chunks.get(chunkIndex).count == elementCount) {
      usedBytes -= chunks.remove(chunkIndex).getUsedBytes();
      return;
    }
    PackedChunk chunk = getWritableChunk(chunkIndex);
    int from = chunk.findElementOffset(elementIndex);
    int to = chunk.findElementOffset(elementIndex + elementCount);
    chunk.removeRange(from, to, elementCount);
    usedBytes -= to - from;
  }

  private PackedChunk getWritableChunk(int chunkIndex) {
    PackedChunk chunk = chunks.get(chunkIndex);
    if (chunk.shared) {
      chunk = chunk.copyRange(chunk.start, chunk.end, chunk.count);
      chunks.set(chunkIndex, chunk);
    }
    return chunk;
  }

  /** A position in the list, valid until the list is modified or the cursor passes an end. */
  public final class Cursor {
    private int chunkIndex;
    private PackedChunk chunk;
    private int elementIndex;
    private int offset;

    private Cursor(int index) {
      boolean forward = index <= size / 2;
      int remainingCount = forward ? index : size - 1 - index;
      chunkIndex = forward ? 0 : chunks.size() - 1;
      while (remainingCount >= chunks.get(chunkIndex).count) {
        remainingCount -= chunks.get(chunkIndex).count;
        chunkIndex += forward ? 1 : -1;
      }
      chunk = chunks.get(chunkIndex);
      elementIndex = forward ? remainingCount : chunk.count - 1 - remainingCount;
      offset = chunk.findElementOffset(elementIndex);
    }

    public byte[] getElement() {
      return chunk.getElement(offset);
    }

    public boolean elementEquals(byte[] expected) {
      return chunk.elementEquals(offset, expected);
    }

    public void moveForward() {
      offset = chunk.getNextOffset(offset);
      if (offset == chunk.end && chunkIndex + 1 < chunks.size()) {
        chunk = chunks.get(++chunkIndex);
        offset = chunk.start;
      }
    }

    public void moveBackward() {
      if (offset == chunk.start && chunkIndex > 0) {
        chunk = chunks.get(--chunkIndex);
        offset = chunk.end;
      }
      offset = offset == chunk.start ? offset : chunk.getPreviousOffset(offset);
    }
  }

  public long getPackedBytes() {
    return usedBytes;
  }
}
