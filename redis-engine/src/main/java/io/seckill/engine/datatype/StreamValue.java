package io.seckill.engine.datatype;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A Redis stream: a sequence of non-empty nodes, and its consumer groups. */
public final class StreamValue extends RedisValue {
  /** An entry, valid until the stream is modified. */
  public record Entry(StreamNode node, int index) {
    public StreamId getId() {
      return node.getId(index);
    }
  }

  public final TreeMap<String, StreamConsumerGroup> groups = new TreeMap<>();
  public StreamId lastId = StreamId.MIN;
  public StreamId maxDeletedId = StreamId.MIN;
  public long entriesAdded;

  private final List<StreamNode> nodes = new ArrayList<>();
  private int size;
  private long nodeBytes;

  @Override
  public String getTypeName() {
    return "stream";
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public boolean isRemovable() {
    return false;
  }

  @Override
  public long estimateBytes() {
    long bytes = 200 + nodeBytes;
    if (!groups.isEmpty()) {
      for (StreamConsumerGroup group : groups.values()) {
        bytes += 200 + 150L * group.pendingEntries.size() + 200L * group.consumers.size();
      }
    }
    return bytes;
  }

  @Override
  public StreamValue copy() {
    StreamValue copy = new StreamValue();
    nodes.forEach(node -> node.shared = true);
    copy.nodes.addAll(nodes);
    groups.forEach((name, group) -> copy.groups.put(name, group.copy()));
    copy.lastId = lastId;
    copy.maxDeletedId = maxDeletedId;
    copy.entriesAdded = entriesAdded;
    copy.size = size;
    copy.nodeBytes = nodeBytes;
    return copy;
  }

  /** Returns the nodes for read-only use. */
  public List<StreamNode> getNodes() {
    return nodes;
  }

  /** Returns {@link StreamId#MIN} if the stream is empty. */
  public StreamId getFirstId() {
    return size == 0 ? StreamId.MIN : nodes.getFirst().getId(0);
  }

  /** {@code id} must be greater than {@link #lastId}. A node limit of 0 means unlimited. */
  public void addEntry(
      StreamId id, List<byte[]> fieldsAndValues, long maxNodeEntries, long maxNodeBytes) {
    boolean needsNewNode =
        size == 0
            || (maxNodeEntries > 0 && nodes.getLast().addedCount >= maxNodeEntries)
            || nodes.getLast().redisBytes
                >= (maxNodeBytes > 0 ? Math.min(maxNodeBytes, 1 << 24) : 1 << 24);
    StreamNode node = needsNewNode ? new StreamNode() : getWritableNode(nodes.size() - 1);
    long previousBytes = needsNewNode ? 0 : node.estimateBytes();
    node.addEntry(id, fieldsAndValues);
    if (needsNewNode) {
      nodes.add(node);
    }
    nodeBytes += node.estimateBytes() - previousBytes;
    lastId = id;
    entriesAdded++;
    size++;
  }

  /** Returns up to {@code limit} entries from {@code startId} to {@code endId}, inclusive. */
  public List<Entry> getRange(StreamId startId, StreamId endId, long limit, boolean reversed) {
    List<Entry> entries = new ArrayList<>();
    int step = reversed ? -1 : 1;
    int nodeIndex = Math.min(findNodeIndex(reversed ? endId : startId), nodes.size() - 1);
    for (; nodeIndex >= 0 && nodeIndex < nodes.size(); nodeIndex += step) {
      StreamNode node = nodes.get(nodeIndex);
      int entryIndex =
          reversed
              ? Math.min(node.countEntriesBefore(endId), node.size() - 1)
              : node.countEntriesBefore(startId);
      for (; entryIndex >= 0 && entryIndex < node.size(); entryIndex += step) {
        StreamId id = node.getId(entryIndex);
        if (entries.size() >= limit || (reversed ? startId.isAfter(id) : id.isAfter(endId))) {
          return entries;
        }
        if (!id.isAfter(endId)) {
          entries.add(new Entry(node, entryIndex));
        }
      }
    }
    return entries;
  }

  public @Nullable Entry findEntry(StreamId id) {
    List<Entry> foundEntries = getRange(id, id, 1, false);
    return foundEntries.isEmpty() ? null : foundEntries.getFirst();
  }

  public boolean deleteEntry(StreamId id) {
    Entry entry = findEntry(id);
    if (entry == null) {
      return false;
    }
    if (entry.node.size() == 1) {
      nodeBytes -= nodes.remove(findNodeIndex(id)).estimateBytes();
    } else {
      getWritableNode(findNodeIndex(id)).removeRange(entry.index, entry.index + 1);
    }
    size--;
    maxDeletedId = id.isAfter(maxDeletedId) ? id : maxDeletedId;
    return true;
  }

  /**
   * Removes at most {@code limit} of the oldest entries that exceed {@code maxLength} or precede
   * {@code minId}.
   */
  public int trimEntries(long maxLength, StreamId minId, boolean wholeNodesOnly, long limit) {
    int previousSize = size;
    int removedNodeCount = 0;
    for (; removedNodeCount < nodes.size(); removedNodeCount++) {
      StreamNode node = nodes.get(removedNodeCount);
      long excessCount = Math.max(size - maxLength, node.countEntriesBefore(minId));
      if (excessCount < node.size() || previousSize - size + node.size() > limit) {
        if (excessCount > 0 && !wholeNodesOnly) {
          getWritableNode(removedNodeCount).removeRange(0, (int) excessCount);
          size -= (int) excessCount;
        }
        break;
      }
      size -= node.size();
      nodeBytes -= node.estimateBytes();
    }
    if (removedNodeCount > 0) {
      nodes.subList(0, removedNodeCount).clear();
    }
    return previousSize - size;
  }

  /** Advances the last delivered id of {@code group} to the newly delivered entry {@code id}. */
  public void advanceGroup(StreamConsumerGroup group, StreamId id) {
    group.entriesRead =
        isEntriesReadValid(group, id) ? group.entriesRead + 1 : countEntriesUpTo(id);
    group.lastDeliveredId = id;
  }

  /** Returns the number of entries not yet delivered to {@code group}, if it can be determined. */
  public OptionalLong getLag(StreamConsumerGroup group) {
    if (size == 0 || (getFirstId().isAfter(group.lastDeliveredId) && !hasTombstones())) {
      return OptionalLong.of(size);
    }
    long entriesRead =
        isEntriesReadValid(group, group.lastDeliveredId)
            ? group.entriesRead
            : countEntriesUpTo(group.lastDeliveredId);
    return entriesRead == StreamConsumerGroup.UNKNOWN
        ? OptionalLong.empty()
        : OptionalLong.of(entriesAdded - entriesRead);
  }

  private boolean isEntriesReadValid(StreamConsumerGroup group, StreamId fromId) {
    return group.entriesRead != StreamConsumerGroup.UNKNOWN
        && (!hasTombstones() || fromId.isAfter(maxDeletedId));
  }

  private boolean hasTombstones() {
    return size > 0 && !getFirstId().isAfter(maxDeletedId);
  }

  /** Returns the number of entries ever added up to {@code id}, or {@code UNKNOWN}. */
  public long countEntriesUpTo(StreamId id) {
    if (entriesAdded == 0 || id.equals(lastId) || (size == 0 && lastId.isAfter(id))) {
      return entriesAdded;
    }
    if (id.isAfter(getFirstId()) || hasTombstones()) {
      return StreamConsumerGroup.UNKNOWN;
    }
    return entriesAdded - size + (id.equals(getFirstId()) ? 1 : 0);
  }

  /** Returns the index of the first node whose last id is not less than {@code id}. */
  private int findNodeIndex(StreamId id) {
    return RankIndex.findPartitionPoint(
        nodes.size(),
        nodeIndex -> id.isAfter(nodes.get(nodeIndex).getId(nodes.get(nodeIndex).size() - 1)));
  }

  private StreamNode getWritableNode(int nodeIndex) {
    StreamNode node = nodes.get(nodeIndex);
    if (node.shared) {
      nodeBytes -= node.estimateBytes();
      node = node.copyNode();
      nodeBytes += node.estimateBytes();
      nodes.set(nodeIndex, node);
    }
    return node;
  }
}
