package io.seckill.orders.kafka;

import static io.vertx.redis.client.Command.LLEN;
import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.seckill.domain.sale.IngestPosition;
import io.seckill.orders.FakeSaleWriter;
import io.seckill.orders.OrderServiceTestBase;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@QuarkusTest
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class KafkaTransportTest extends OrderServiceTestBase {
  @Inject KafkaTransport kafka;
  @Inject InstallationRepository installation;
  private KafkaBrokerProcess broker;
  private FakeSaleWriter sale;

  @BeforeAll
  void startBroker() throws IOException {
    broker = new KafkaBrokerProcess();
  }

  @AfterAll
  void stopBroker() throws IOException {
    kafka.restartWithSettings(KafkaSettings.of(Map.of()));
    executeSql("update installation set kafka_brokers = null");
    kafka.restartWithSettings(KafkaSettings.of(Map.of()));
    broker.close();
  }

  @BeforeEach
  void switchToKafkaWithANonEmptyOutbox() {
    sale = createSale(1000);
    runWithRelayPaused(
        sale,
        () -> {
          commitOrders(2);
          kafka.restartWithSettings(KafkaSettings.of(broker.getEnvironment()));
        });
    awaitOrderCount(2);
  }

  @Test
  void publishesCommitsAndDeletesConsumedRecords() {
    KafkaSettings settings = readActiveSettings();
    try (KafkaCommitTopic topic = new KafkaCommitTopic(settings);
        Admin admin = Admin.create(settings.getAdminProperties())) {
      long initialRecordCount = countRecords(topic);
      commitOrders(20);
      waitUntilOutboxEmpty(sale);
      assertThat(getIngestPosition()).isEqualTo(new IngestPosition(sale.getHead(), false));
      assertThat(readStoredOrders(sale)).hasSize(22);
      assertThat(countRecords(topic)).isGreaterThanOrEqualTo(initialRecordCount + 20);

      Map<TopicPartition, Long> endOffsets = topic.readEndOffsets();
      Map<TopicPartition, OffsetSpec> earliestOffsetSpecs =
          endOffsets.keySet().stream()
              .collect(
                  Collectors.toMap(partition -> partition, partition -> OffsetSpec.earliest()));
      waitUntilAsserted(
          () ->
              assertThat(admin.listOffsets(earliestOffsetSpecs).all().get())
                  .allSatisfy(
                      (partition, earliestOffset) ->
                          assertThat(earliestOffset.offset())
                              .isEqualTo(endOffsets.get(partition))));
    }
  }

  @Test
  void keepsTheBacklogInKafkaWhilePostgresIsDown() throws IOException {
    runWithPostgresStopped(
        () -> {
          commitOrders(20);
          waitUntilOutboxEmpty(sale);
        });

    awaitOrderCount(22);
  }

  @Test
  void keepsTheBacklogInTheOutboxWhileKafkaIsDown() throws IOException {
    broker.killBroker();
    try {
      commitOrders(20);
      assertThat(sendRequest("GET", "/internal/sales/" + sale.id + "/progress", null).statusCode())
          .isEqualTo(503);
      assertThat(sendRequest("GET", "/q/health/ready", null).statusCode()).isEqualTo(200);
      assertThat(sendToRedis(LLEN, sale.keys.outbox()).toLong()).isEqualTo(20);
    } finally {
      broker.startBroker();
    }

    awaitOrderCount(22);
  }

  @Test
  void drainsTheTopicAfterASwitchToListMode() throws IOException {
    Map<String, String> listModeEnvironment = broker.getEnvironment();
    listModeEnvironment.remove("SECKILL_KAFKA");
    runWithPostgresStopped(
        () -> {
          commitOrders(10);
          waitUntilOutboxEmpty(sale);
          kafka.restartWithSettings(KafkaSettings.of(listModeEnvironment));
          commitOrders(10);
        });
    awaitOrderCount(22);

    executeSql("update installation set kafka_used_at = now() - interval '1 minute'");
    waitUntilAsserted(() -> assertThat(transactions.call(installation::findTopicUsage)).isEmpty());
  }

  @Test
  void includesCommitsFromKafkaInARebuild() throws IOException {
    runWithPostgresStopped(
        () -> {
          commitOrders(10);
          waitUntilOutboxEmpty(sale);
          sale.deleteKeys();
        });

    waitUntilAsserted(
        () ->
            assertThat(
                    sendRequest("POST", "/internal/sales/" + sale.id + "/rebuild?epoch=1", null)
                        .statusCode())
                .isEqualTo(200));
    assertThat(getIngestPosition().head().sequence()).isEqualTo(sale.getHead().sequence());
    assertThat(readStoredOrders(sale)).hasSize(12);
  }

  @Test
  void ingestsAnOversizedCommitInSequence() {
    Map<String, String> environment = broker.getEnvironment();
    environment.put("SECKILL_KAFKA_MAX_REQUEST_SIZE", "5000");
    kafka.restartWithSettings(KafkaSettings.of(environment));
    runWithRelayPaused(
        sale,
        () -> {
          commitOrders(3);
          IntStream.range(0, 50).forEach(i -> sale.placeHold("s" + i));
          commitOrders(3);
        });

    awaitOrderCount(58);
  }

  private void commitOrders(int commitCount) {
    for (int i = 0; i < commitCount; i++) {
      sale.placeHold(generateId("shopper"));
      sale.commitEvents();
    }
  }

  private void awaitOrderCount(int expectedCount) {
    waitUntilAsserted(() -> assertThat(readStoredOrders(sale)).hasSize(expectedCount));
    assertThat(auditSale(sale).differences()).isEmpty();
  }

  private IngestPosition getIngestPosition() {
    return getJson("/internal/sales/" + sale.id + "/progress", IngestPosition.class);
  }

  private KafkaSettings readActiveSettings() {
    InstallationRepository.TopicUsage usage =
        transactions.call(installation::findTopicUsage).orElseThrow();
    return KafkaSettings.of(broker.getEnvironment()).withTopic(usage.brokers(), usage.topic());
  }

  private static long countRecords(KafkaCommitTopic topic) {
    return topic.readEndOffsets().values().stream().mapToLong(Long::longValue).sum();
  }
}
