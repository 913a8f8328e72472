package io.seckill.orders.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class KafkaSettingsTest {
  @Test
  void passesClientPropertiesThroughExceptDeliveryGuarantees() {
    KafkaSettings settings =
        KafkaSettings.of(
            Map.of(
                "SECKILL_KAFKA", "a:9092,b:9092",
                "SECKILL_KAFKA_TOPIC", "commits",
                "SECKILL_KAFKA_SSL_TRUSTSTORE_PASSWORD", "s${e}cret",
                "SECKILL_KAFKA_SESSION_TIMEOUT_MS", "9000",
                "SECKILL_KAFKA_ACKS", "0",
                "SECKILL_KAFKA_ENABLE_AUTO_COMMIT", "true"));

    assertThat(
            List.of(
                settings.getAdminProperties(),
                settings.getProducerProperties(),
                settings.getConsumerProperties()))
        .allSatisfy(
            properties ->
                assertThat(properties)
                    .containsEntry("bootstrap.servers", "a:9092,b:9092")
                    .containsEntry("ssl.truststore.password", "s${e}cret"));
    assertThat(settings.getProducerProperties()).containsEntry("acks", "all");
    assertThat(settings.getConsumerProperties())
        .containsEntry("enable.auto.commit", false)
        .containsEntry("session.timeout.ms", "9000")
        .containsEntry("group.id", "commits");
    assertThat(settings.toString()).doesNotContain("cret");
  }

  @Test
  void selectsListModeForAnEmptyVariable() {
    assertThat(KafkaSettings.of(Map.of("SECKILL_KAFKA", "")).brokers()).isNull();
  }
}
