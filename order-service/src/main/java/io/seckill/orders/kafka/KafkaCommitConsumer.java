package io.seckill.orders.kafka;

import static java.util.Objects.requireNonNull;

import io.seckill.domain.error.Validation;
import io.seckill.orders.ingest.CommitIngestor;
import io.seckill.runtime.concurrent.BackgroundLoop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.jboss.logging.Logger;

/** Ingests this instance's partitions into Postgres, and commits their offsets afterwards. */
final class KafkaCommitConsumer implements AutoCloseable {
  private static final Logger LOG = Logger.getLogger(KafkaCommitConsumer.class);
  private static final Duration POLL_TIMEOUT = Duration.ofMillis(500);

  /**
   * A platform thread that owns {@code consumer}, whose blocking calls would pin a virtual thread.
   */
  private final ExecutorService consumerExecutor =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().name("kafka-consumer-poll").daemon().factory());

  private final KafkaConsumer<String, byte[]> consumer;
  private final CommitIngestor ingestor;
  private final BackgroundLoop loop =
      new BackgroundLoop(
          "kafka-consumer",
          POLL_TIMEOUT,
          () -> CompletableFuture.supplyAsync(this::pollAndIngest, consumerExecutor).join());

  KafkaCommitConsumer(KafkaSettings settings, CommitIngestor ingestor) {
    this.ingestor = ingestor;
    this.consumer =
        new KafkaConsumer<>(
            settings.getConsumerProperties(),
            new StringDeserializer(),
            new ByteArrayDeserializer());
    consumer.subscribe(List.of(requireNonNull(settings.topic())));
  }

  KafkaCommitConsumer start() {
    loop.start();
    return this;
  }

  /** Leaves the consumer group, so that its partitions are reassigned immediately. */
  @Override
  public void close() {
    loop.close();
    consumerExecutor.execute(() -> consumer.close(Duration.ofSeconds(1)));
    consumerExecutor.close();
  }

  private boolean pollAndIngest() {
    ConsumerRecords<String, byte[]> records = consumer.poll(POLL_TIMEOUT);
    try {
      groupBySaleId(records).forEach(ingestor::ingestEntries);
    } catch (RuntimeException e) {
      for (TopicPartition partition : records.partitions()) {
        consumer.seek(partition, records.records(partition).getFirst().offset());
      }
      throw e;
    }
    // Commit even after an empty poll: the previous commit may have failed, and barriers wait for
    // these offsets.
    consumer.commitSync();
    return true;
  }

  private static Map<String, List<byte[]>> groupBySaleId(ConsumerRecords<String, byte[]> records) {
    Map<String, List<byte[]>> entriesBySaleId = new HashMap<>();
    for (ConsumerRecord<String, byte[]> record : records) {
      if (record.key() == null || !Validation.isId(record.key()) || record.value() == null) {
        LOG.errorf(
            "Skipped offset %d of partition %d, which has no value or no valid sale id as its key",
            record.offset(), record.partition());
      } else {
        entriesBySaleId
            .computeIfAbsent(record.key(), saleId -> new ArrayList<>())
            .add(record.value());
      }
    }
    return entriesBySaleId;
  }
}
