package io.seckill.inventory.processor;

import static io.seckill.inventory.decision.SaleSimulator.createOrderCommand;
import static io.vertx.redis.client.Command.DEL;
import static io.vertx.redis.client.Command.FLUSHALL;
import static io.vertx.redis.client.Command.HGETALL;
import static io.vertx.redis.client.Command.KEYS;
import static io.vertx.redis.client.Command.SMEMBERS;
import static io.vertx.redis.client.Command.TYPE;
import static io.vertx.redis.client.Command.ZRANGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.RejectionException;
import io.seckill.domain.order.Order;
import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.SaleDefinition;
import io.seckill.domain.sale.SaleState;
import io.seckill.inventory.decision.SaleCommandGenerator;
import io.seckill.redis.client.RedisClient;
import io.vertx.redis.client.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The lock owner's behaviour after Redis has restarted, been flushed, or been rolled back. */
class DataLossRecoveryTest {
  @TempDir Path directory;
  private BatchProcessorFixture fixture;
  private BatchProcessor processor;

  @BeforeEach
  void startEngine() throws Exception {
    fixture = new BatchProcessorFixture(Files.createDirectory(directory.resolve("engine")));
    processor = fixture.createProcessor("first:1");
  }

  @AfterEach
  void stopEngine() {
    fixture.close();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void restoresEveryRecordAndIndexAfterAFlush(long seed) {
    fixture.openSale(processor, SaleDefinition.PaymentMode.WEBHOOK, 8);
    SaleCommandGenerator generator = new SaleCommandGenerator(seed);
    for (int step = 0; step < 150; step++) {
      processor.processBatch(generator.generateBatch());
      generator.recordEvents(fixture.drainOutbox());
    }
    processor.processBatch(
        List.of(new SaleCommand.ChangeLifecycle(SaleCommand.LifecycleAction.PAUSE, null)));
    fixture.drainOutbox();
    SaleState stateBeforeFlush = fixture.readSale();
    Map<String, Object> expectedKeys = dumpKeys();

    fixture.sendCommand(FLUSHALL);
    processor.processBatch(List.of());

    assertThat(expectedKeys)
        .containsKeys(
            BatchProcessorFixture.KEYS.ordersById(),
            BatchProcessorFixture.KEYS.shopperQuotas(),
            BatchProcessorFixture.KEYS.payments(),
            BatchProcessorFixture.KEYS.idempotencyKeys());
    assertThat(dumpKeys()).isEqualTo(expectedKeys);
    assertThat(fixture.readSale())
        .isEqualTo(
            new SaleState(
                new Head(2, stateBeforeFlush.head().sequence(), "rebuilt"),
                stateBeforeFlush.definition(),
                stateBeforeFlush.status(),
                stateBeforeFlush.stock()));
  }

  @Test
  void rebuildsForTheNextBatchAfterAnIdlePollFoundNoSale() {
    fixture.openSale(processor, SaleDefinition.PaymentMode.NONE, 1);
    fixture.drainOutbox();
    fixture.sendCommand(FLUSHALL);
    assertThat(processor.hasDueWork()).isFalse();
    assertThat(placeOrder(processor, "ann").state()).isEqualTo(Order.State.CONFIRMED);
  }

  @Test
  void doesNotResellUnitsAfterARollback() throws Exception {
    fixture.openSale(processor, SaleDefinition.PaymentMode.NONE, 1);
    fixture.restartEngine(() -> copyDirectory("engine", "backup"));
    Order soldOrder = placeOrder(processor, "ann");
    fixture.drainOutbox();

    BatchProcessor secondProcessor = restoreBackup();

    assertThat(submitOrder(secondProcessor, "bob"))
        .isInstanceOfSatisfying(
            CommandResult.Rejected.class,
            rejected -> assertThat(rejected.rejection().code()).isEqualTo(ErrorCode.SOLD_OUT));
    assertThat(placeOrder(secondProcessor, "ann")).isEqualTo(soldOrder);
  }

  @Test
  void rebuildsAForkedSaleFromTheStoredHistory() {
    fixture.openSale(processor, SaleDefinition.PaymentMode.NONE, 5);
    Order storedOrder = placeOrder(processor, "ann");
    fixture.drainOutbox();
    // Redis is now ahead of the ingest position, so only the forked flag can cause a rebuild.
    placeOrder(processor, "bob");
    processor.releaseLock();
    fixture.recoverySource.forked = true;
    fixture.sendCommand(DEL, BatchProcessorFixture.KEYS.verifiedRunId());

    assertThat(placeOrder(fixture.createProcessor("next:2"), "ann")).isEqualTo(storedOrder);
    assertThat(fixture.readSale().head().epoch()).isEqualTo(2);
    assertThat(fixture.readSale().getStock("A").sold()).isEqualTo(1);
  }

  @Test
  void doesNotReuseTheIdOfALostOrder() throws Exception {
    fixture.openSale(processor, SaleDefinition.PaymentMode.NONE, 5);
    fixture.drainOutbox();
    fixture.restartEngine(() -> copyDirectory("engine", "backup"));
    Order lostOrder = placeOrder(restoreBackup(), "ann");

    assertThat(placeOrder(restoreBackup(), "bob").id()).isNotEqualTo(lostOrder.id());
  }

  @Test
  void verifiesAgainstOrderServiceAfterARestartWithoutRebuilding() throws Exception {
    fixture.openSale(processor, SaleDefinition.PaymentMode.NONE, 5);
    processor.releaseLock();
    fixture.recoverySource.unavailable = true;
    BatchProcessor secondProcessor = fixture.createProcessor("next:2");
    placeOrder(secondProcessor, "while-postgres-is-down");
    secondProcessor.releaseLock();

    fixture.restartEngine(() -> null);
    BatchProcessor thirdProcessor = fixture.createProcessor("last:3");
    assertThatThrownBy(() -> submitOrder(thirdProcessor, "ann"))
        .isInstanceOf(RejectionException.class);
    fixture.recoverySource.unavailable = false;
    placeOrder(thirdProcessor, "ann");

    assertThat(fixture.readSale().head().epoch()).isEqualTo(1);
    assertThat(fixture.readSale().getStock("A").sold()).isEqualTo(2);
  }

  @Test
  void renewsTheLeaseDuringASlowVerification() {
    BatchProcessor shortLeaseProcessor =
        fixture.createProcessor("short-lease:1", Duration.ofSeconds(2), FencedCommit.SCRIPT);
    fixture.openSale(shortLeaseProcessor, SaleDefinition.PaymentMode.NONE, 5);
    fixture.drainOutbox();
    fixture.sendCommand(FLUSHALL);
    fixture.recoverySource.beforePositionRead =
        () ->
            Awaitility.await()
                .during(Duration.ofMillis(2200))
                .until(
                    () ->
                        fixture.sendCommand(
                                io.vertx.redis.client.Command.GET,
                                BatchProcessorFixture.KEYS.lock())
                            != null);

    assertThat(placeOrder(shortLeaseProcessor, "ann").state()).isEqualTo(Order.State.CONFIRMED);
  }

  @Test
  void rejectsANonDurableServerUnlessAllowed() {
    fixture.sendCommand(io.vertx.redis.client.Command.CONFIG, "SET", "appendfsync", "everysec");
    assertThatThrownBy(
            () ->
                fixture.openSale(
                    fixture.createProcessor("first:1"), SaleDefinition.PaymentMode.NONE, 1))
        .hasMessageContaining("Set appendfsync always on it");

    fixture.sendCommand(io.vertx.redis.client.Command.DEL, BatchProcessorFixture.KEYS.lock());
    fixture.allowLossy = true;
    fixture.openSale(fixture.createProcessor("first:1"), SaleDefinition.PaymentMode.NONE, 1);
    assertThat(fixture.readSale().getStock("A").available()).isEqualTo(1);
  }

  @Test
  void rejectsNewOrdersOverTheBacklogLimitUntilTheOutboxDrains() {
    fixture.maxBacklog = 5;
    BatchProcessor boundedProcessor = fixture.createProcessor("bounded:1");
    fixture.openSale(boundedProcessor, SaleDefinition.PaymentMode.NONE, 100);
    placeOrder(boundedProcessor, "ann");
    placeOrder(boundedProcessor, "bob");
    assertThat(submitOrder(boundedProcessor, "cat"))
        .isInstanceOfSatisfying(
            CommandResult.Rejected.class,
            rejected -> assertThat(rejected.rejection().code()).isEqualTo(ErrorCode.UNAVAILABLE));

    fixture.drainOutbox();

    Awaitility.await()
        .until(() -> submitOrder(boundedProcessor, "cat") instanceof CommandResult.OrderResult);
  }

  private BatchProcessor restoreBackup() throws Exception {
    fixture.restartEngine(() -> copyDirectory("backup", "engine"));
    // Deletes the restored lock instead of waiting for its expiry.
    fixture.sendCommand(DEL, BatchProcessorFixture.KEYS.lock());
    return fixture.createProcessor("next:2");
  }

  private static CommandResult submitOrder(BatchProcessor processor, String shopperId) {
    return processor
        .processBatch(List.of(createOrderCommand(shopperId, "k", 1)))
        .results()
        .getFirst();
  }

  private static Order placeOrder(BatchProcessor processor, String shopperId) {
    return ((CommandResult.OrderResult) submitOrder(processor, shopperId).throwIfRejected())
        .order();
  }

  /** Every hash, set and sorted set. JSON is compared by value. */
  private Map<String, Object> dumpKeys() {
    Map<String, Object> contents = new TreeMap<>();
    for (String key : RedisClient.toStrings(fixture.sendCommand(KEYS, "*"))) {
      switch (fixture.sendCommand(TYPE, key).toString()) {
        case "hash" -> {
          Response hash = fixture.sendCommand(HGETALL, key);
          contents.put(
              key,
              hash.getKeys().stream()
                  .collect(Collectors.toMap(field -> field, field -> parseValue(hash.get(field)))));
        }
        case "set" ->
            contents.put(
                key, Set.copyOf(RedisClient.toStrings(fixture.sendCommand(SMEMBERS, key))));
        case "zset" ->
            contents.put(key, fixture.sendCommand(ZRANGE, key, 0, -1, "WITHSCORES").toString());
        default -> {}
      }
    }
    return contents;
  }

  private static Object parseValue(Response text) {
    return text.toString().startsWith("{")
        ? RedisClient.parseJson(text, Map.class)
        : text.toString();
  }

  private Path copyDirectory(String sourceName, String targetName) throws IOException {
    Path source = directory.resolve(sourceName);
    Path target = directory.resolve(targetName);
    if (Files.exists(target)) {
      Files.move(target, Files.createTempDirectory(directory, "old").resolve(targetName));
    }
    try (Stream<Path> files = Files.walk(source)) {
      for (Path file : files.toList()) {
        Files.copy(file, target.resolve(source.relativize(file)));
      }
    }
    return target;
  }
}
