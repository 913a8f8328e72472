package io.seckill.orders.kafka;

import static io.seckill.orders.kafka.KafkaFutures.await;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.seckill.domain.error.RejectionException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TopicExistsException;

/** Administers the topic of commits and reads its offsets. Thread-safe. */
final class KafkaCommitTopic implements AutoCloseable {
  /** A commit is one record, and may hold a thousand orders with their addresses. */
  static final int MAX_RECORD_BYTES = 16 << 20;

  private static final int PARTITION_COUNT = 12;
  private static final int MAX_REPLICAS = 3;

  private final Admin admin;
  private final String topicName;
  private final String groupId;

  KafkaCommitTopic(KafkaSettings settings) {
    this.topicName = requireNonNull(settings.topic());
    this.groupId = settings.getGroupId();
    this.admin = Admin.create(settings.getAdminProperties());
  }

  void createTopicIfMissing() {
    if (await(admin.listTopics().names()).contains(topicName)) {
      return;
    }
    int replicaCount = Math.min(MAX_REPLICAS, await(admin.describeCluster().nodes()).size());
    NewTopic topic =
        new NewTopic(topicName, PARTITION_COUNT, (short) replicaCount)
            .configs(
                Map.of(
                    "min.insync.replicas",
                    Integer.toString(Math.min(2, replicaCount)),
                    "unclean.leader.election.enable",
                    "false",
                    // Sync before acknowledging, so that a record survives a power failure.
                    "flush.messages",
                    "1",
                    "max.message.bytes",
                    Integer.toString(MAX_RECORD_BYTES),
                    "cleanup.policy",
                    "delete",
                    // Retention must not delete an unconsumed commit; see deleteConsumedRecords.
                    "retention.ms",
                    "-1",
                    "retention.bytes",
                    "-1",
                    "segment.ms",
                    Long.toString(Duration.ofHours(1).toMillis())));
    try {
      await(admin.createTopics(List.of(topic)).all());
    } catch (RejectionException e) {
      if (!(e.getCause() instanceof TopicExistsException)) {
        throw e;
      }
    }
  }

  /** Returns the offset of the next record of each partition. */
  Map<TopicPartition, Long> readEndOffsets() {
    Map<TopicPartition, OffsetSpec> latestOffsetSpecs =
        requireNonNull(
                await(admin.describeTopics(List.of(topicName)).allTopicNames()).get(topicName))
            .partitions()
            .stream()
            .collect(
                toMap(
                    partitionInfo -> new TopicPartition(topicName, partitionInfo.partition()),
                    partitionInfo -> OffsetSpec.latest()));
    return await(admin.listOffsets(latestOffsetSpecs).all()).entrySet().stream()
        .collect(toMap(Map.Entry::getKey, endOffset -> endOffset.getValue().offset()));
  }

  /** Whether Postgres has every record before {@code endOffsets}. */
  boolean isConsumedUpTo(Map<TopicPartition, Long> endOffsets) {
    Map<TopicPartition, Long> committedOffsets = readCommittedOffsets();
    return endOffsets.entrySet().stream()
        .allMatch(
            endOffset ->
                committedOffsets.getOrDefault(endOffset.getKey(), 0L) >= endOffset.getValue());
  }

  /** Deletes the records that Postgres has, so that Kafka retains no personal data. */
  void deleteConsumedRecords() {
    await(
        admin
            .deleteRecords(
                readCommittedOffsets().entrySet().stream()
                    .collect(
                        toMap(
                            Map.Entry::getKey,
                            committedOffset ->
                                RecordsToDelete.beforeOffset(committedOffset.getValue()))))
            .all());
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }

  private Map<TopicPartition, Long> readCommittedOffsets() {
    return await(admin.listConsumerGroupOffsets(groupId).partitionsToOffsetAndMetadata())
        .entrySet()
        .stream()
        .filter(offset -> offset.getKey().topic().equals(topicName) && offset.getValue() != null)
        .collect(toMap(Map.Entry::getKey, offset -> offset.getValue().offset()));
  }
}
