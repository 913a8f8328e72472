package io.seckill.orders.kafka;

import static java.util.Objects.requireNonNull;

import io.seckill.domain.error.RejectionException;
import io.seckill.orders.ingest.CommitIngestor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Publishes commits to the topic, keyed by sale id. Thread-safe. */
final class KafkaCommitPublisher implements AutoCloseable {
  private final Producer<String, byte[]> producer;
  private final String topic;
  private final CommitIngestor ingestor;

  KafkaCommitPublisher(KafkaSettings settings, CommitIngestor ingestor) {
    this.topic = requireNonNull(settings.topic());
    this.ingestor = ingestor;
    this.producer =
        new KafkaProducer<>(
            settings.getProducerProperties(), new StringSerializer(), new ByteArraySerializer());
  }

  /**
   * Blocks until every in-sync replica has {@code entries}. After an exception, some may have been
   * published.
   */
  void publishEntries(String saleId, List<byte[]> entries) {
    List<Future<RecordMetadata>> acknowledgements = new ArrayList<>();
    for (byte[] entry : entries) {
      acknowledgements.add(sendRecord(saleId, entry));
      // A send that has already failed blocked for max.block.ms. Throw now, or each remaining send
      // would too.
      if (acknowledgements.getLast().isDone()) {
        awaitAcceptance(acknowledgements.getLast());
      }
    }
    for (int i = 0; i < entries.size(); i++) {
      if (!awaitAcceptance(acknowledgements.get(i))) {
        // An oversized record would block its sale permanently, so it bypasses Kafka. The ingestor
        // restores the order.
        ingestor.ingestEntries(saleId, List.of(entries.get(i)));
      }
    }
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
  }

  private Future<RecordMetadata> sendRecord(String saleId, byte[] entry) {
    try {
      return producer.send(new ProducerRecord<>(topic, saleId, entry));
    } catch (KafkaException | IllegalStateException e) {
      throw RejectionException.ofUnavailable("Kafka", e);
    }
  }

  /** Returns false if the record is too large, and throws any other failure. */
  private static boolean awaitAcceptance(Future<RecordMetadata> acknowledgement) {
    try {
      KafkaFutures.await(acknowledgement);
      return true;
    } catch (RejectionException e) {
      if (e.getCause() instanceof RecordTooLargeException) {
        return false;
      }
      throw e;
    }
  }
}
