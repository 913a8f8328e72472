package io.seckill.orders.kafka;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The Kafka settings from the environment.
 *
 * @param brokers null in list mode
 * @param topic null for the default, which contains the installation id
 * @param clientProperties properties for every Kafka client
 */
record KafkaSettings(
    @Nullable String brokers, @Nullable String topic, Map<String, String> clientProperties) {
  private static final String BROKERS_VARIABLE = "SECKILL_KAFKA";
  private static final String VARIABLE_PREFIX = BROKERS_VARIABLE + "_";

  /**
   * Reads {@code environment} directly, since MicroProfile Config would expand a {@code $} in a
   * password.
   */
  static KafkaSettings of(Map<String, String> environment) {
    Map<String, String> clientProperties = new HashMap<>();
    environment.forEach(
        (name, value) -> {
          if (name.startsWith(VARIABLE_PREFIX) && !value.isEmpty()) {
            clientProperties.put(
                name.substring(VARIABLE_PREFIX.length()).toLowerCase(Locale.ROOT).replace('_', '.'),
                value);
          }
        });
    String brokers = environment.getOrDefault(BROKERS_VARIABLE, "");
    return new KafkaSettings(
        brokers.isBlank() ? null : brokers, clientProperties.remove("topic"), clientProperties);
  }

  KafkaSettings withTopic(String newBrokers, String newTopic) {
    return new KafkaSettings(newBrokers, newTopic, clientProperties);
  }

  String getGroupId() {
    return clientProperties.getOrDefault("group.id", requireNonNull(topic));
  }

  Map<String, Object> getAdminProperties() {
    return mergeProperties(
        Map.of("request.timeout.ms", 3000, "default.api.timeout.ms", 3000), Map.of());
  }

  Map<String, Object> getProducerProperties() {
    return mergeProperties(
        // Unacknowledged entries stay in the outbox, so timeouts are short and the relay retries.
        Map.of(
            "max.block.ms",
            2000,
            "request.timeout.ms",
            3000,
            "delivery.timeout.ms",
            5000,
            "max.request.size",
            KafkaCommitTopic.MAX_RECORD_BYTES,
            "batch.size",
            256 << 10),
        Map.of("acks", "all", "enable.idempotence", true));
  }

  Map<String, Object> getConsumerProperties() {
    return mergeProperties(
        // The brokers' minimum session timeout, so that a failed instance's partitions are
        // reassigned quickly.
        Map.of(
            "session.timeout.ms",
            6000,
            "heartbeat.interval.ms",
            1000,
            "default.api.timeout.ms",
            5000,
            "max.poll.records",
            1000,
            "fetch.max.bytes",
            4 << 20,
            "max.partition.fetch.bytes",
            2 << 20),
        Map.of(
            "group.id",
            getGroupId(),
            "enable.auto.commit",
            false,
            "auto.offset.reset",
            "earliest",
            "allow.auto.create.topics",
            false));
  }

  /**
   * The operator's properties override {@code defaultProperties}, but not {@code fixedProperties},
   * which exactly-once delivery requires.
   */
  private Map<String, Object> mergeProperties(
      Map<String, Object> defaultProperties, Map<String, Object> fixedProperties) {
    Map<String, Object> mergedProperties = new HashMap<>(defaultProperties);
    mergedProperties.putAll(clientProperties);
    mergedProperties.putAll(fixedProperties);
    mergedProperties.put("bootstrap.servers", requireNonNull(brokers));
    return mergedProperties;
  }

  /** Omits the client properties, which may contain passwords. */
  @Override
  public String toString() {
    return topic + " at " + brokers;
  }
}
