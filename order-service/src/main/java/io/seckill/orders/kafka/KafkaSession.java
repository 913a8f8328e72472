package io.seckill.orders.kafka;

import io.seckill.orders.ingest.CommitIngestor;
import org.jspecify.annotations.Nullable;

/** The clients of one topic, opened and closed together. {@code publisher} is null in list mode. */
record KafkaSession(
    KafkaCommitTopic topic, KafkaCommitConsumer consumer, @Nullable KafkaCommitPublisher publisher)
    implements AutoCloseable {
  static KafkaSession open(KafkaSettings settings, CommitIngestor ingestor, boolean isPublishing) {
    KafkaCommitTopic topic = new KafkaCommitTopic(settings);
    KafkaCommitPublisher publisher = null;
    try {
      topic.createTopicIfMissing();
      publisher = isPublishing ? new KafkaCommitPublisher(settings, ingestor) : null;
      return new KafkaSession(
          topic, new KafkaCommitConsumer(settings, ingestor).start(), publisher);
    } catch (RuntimeException e) {
      closeClients(topic, publisher);
      throw e;
    }
  }

  @Override
  public void close() {
    closeClients(topic, publisher);
    consumer.close();
  }

  private static void closeClients(
      KafkaCommitTopic topic, @Nullable KafkaCommitPublisher publisher) {
    topic.close();
    if (publisher != null) {
      publisher.close();
    }
  }
}
