package io.seckill.engine.datatype;

import static java.util.Objects.requireNonNull;

import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A stream's consumer group: its consumers and its pending entries list. */
public final class StreamConsumerGroup {
  public static final long UNKNOWN = -1;

  /** An entry that was delivered and not acknowledged. */
  public record Delivery(String consumer, long deliveredAtMillis, long deliveryCount) {}

  /** A named consumer in the group. */
  public static final class StreamConsumer {
    public final String name;
    public final TreeSet<StreamId> pendingIds = new TreeSet<>();
    public long seenAtMillis;
    public long activeAtMillis = UNKNOWN;

    StreamConsumer(String name) {
      this.name = name;
    }
  }

  /** Modified only through {@link #assignEntry} and {@link #acknowledgeEntry}. */
  public final TreeMap<StreamId, Delivery> pendingEntries = new TreeMap<>();

  public final TreeMap<String, StreamConsumer> consumers = new TreeMap<>();
  public StreamId lastDeliveredId;
  public long entriesRead;

  public StreamConsumerGroup(StreamId lastDeliveredId, long entriesRead) {
    this.lastDeliveredId = lastDeliveredId;
    this.entriesRead = entriesRead;
  }

  StreamConsumerGroup copy() {
    StreamConsumerGroup copy = new StreamConsumerGroup(lastDeliveredId, entriesRead);
    copy.pendingEntries.putAll(pendingEntries);
    for (StreamConsumer consumer : consumers.values()) {
      StreamConsumer consumerCopy = copy.getOrCreateConsumer(consumer.name, consumer.seenAtMillis);
      consumerCopy.activeAtMillis = consumer.activeAtMillis;
      consumerCopy.pendingIds.addAll(consumer.pendingIds);
    }
    return copy;
  }

  /** Also sets the consumer's seen time to {@code nowMillis}. */
  public StreamConsumer getOrCreateConsumer(String name, long nowMillis) {
    StreamConsumer consumer = consumers.computeIfAbsent(name, StreamConsumer::new);
    consumer.seenAtMillis = nowMillis;
    return consumer;
  }

  public void assignEntry(
      StreamId id, StreamConsumer consumer, long deliveredAtMillis, long deliveryCount) {
    removeFromConsumer(
        id, pendingEntries.put(id, new Delivery(consumer.name, deliveredAtMillis, deliveryCount)));
    consumer.pendingIds.add(id);
  }

  public boolean acknowledgeEntry(StreamId id) {
    return removeFromConsumer(id, pendingEntries.remove(id));
  }

  private boolean removeFromConsumer(StreamId id, @Nullable Delivery previousDelivery) {
    return previousDelivery != null
        && requireNonNull(consumers.get(previousDelivery.consumer)).pendingIds.remove(id);
  }
}
