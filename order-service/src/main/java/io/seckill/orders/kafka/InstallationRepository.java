package io.seckill.orders.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Records the topic in use, so that an instance in list mode can drain it. */
@Singleton
class InstallationRepository implements PanacheRepositoryBase<InstallationEntity, String> {
  /** {@code isAbandoned} is true if no instance has run in Kafka mode for 10 seconds. */
  record TopicUsage(String brokers, String topic, boolean isAbandoned) {}

  // The HQL keyword "instant" is the time of Postgres, which all instances share.
  private static final String IS_ABANDONED = "kafkaUsedAt < instant - 10 second";

  /**
   * Returns the topic name. The default contains the installation id, so that installations can
   * share brokers.
   */
  String recordTopicUsage(KafkaSettings settings) {
    String topic =
        requireNonNullElse(settings.topic(), "seckill.commits." + findAll().singleResult().id);
    update("kafkaBrokers = ?1, kafkaTopic = ?2, kafkaUsedAt = instant", settings.brokers(), topic);
    return topic;
  }

  Optional<TopicUsage> findTopicUsage() {
    return find("kafkaBrokers is not null")
        .firstResultOptional()
        .map(
            installation ->
                new TopicUsage(
                    requireNonNull(installation.kafkaBrokers),
                    requireNonNull(installation.kafkaTopic),
                    count(IS_ABANDONED) > 0));
  }

  void clearAbandonedTopic() {
    update("kafkaBrokers = null, kafkaTopic = null where " + IS_ABANDONED);
  }
}
