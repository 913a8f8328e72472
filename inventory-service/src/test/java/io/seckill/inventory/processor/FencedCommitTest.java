package io.seckill.inventory.processor;

import static io.seckill.inventory.decision.SaleSimulator.createOrderCommand;
import static io.vertx.redis.client.Command.EXISTS;
import static io.vertx.redis.client.Command.GET;
import static io.vertx.redis.client.Command.HLEN;
import static io.vertx.redis.client.Command.PEXPIRE;
import static io.vertx.redis.client.Command.SET;
import static io.vertx.redis.client.Command.SUBSCRIBE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.SaleDefinition;
import io.seckill.redis.client.LuaScript;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.SaleKeys;
import io.seckill.runtime.concurrent.Futures;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two instances race for the last unit, and one is paused past its lease. */
class FencedCommitTest {
  private static final Duration LEASE_TTL = Duration.ofMinutes(1);

  @TempDir Path directory;
  private BatchProcessorFixture fixture;

  @BeforeEach
  void startEngine() throws Exception {
    fixture = new BatchProcessorFixture(directory);
  }

  @AfterEach
  void stopEngine() {
    fixture.close();
  }

  @Test
  void rejectsTheCommitOfAPausedOwner() {
    assertThat(raceForLastUnit(FencedCommit.SCRIPT)).containsExactly("bob");
    assertThat(fixture.readSale().getStock("A").sold()).isEqualTo(1);
  }

  @Test
  void oversellsWithoutTheFence() {
    assertThat(raceForLastUnit(LuaScript.of(FencedCommit.WRITE_SOURCE)))
        .containsExactlyInAnyOrder("ann", "bob");
  }

  @Test
  void discardsAnOrderCancelledBeforeItsCommit() {
    BatchProcessor processor = fixture.createProcessor("first:1");
    fixture.openSale(processor, SaleDefinition.PaymentMode.NONE, 1);
    AtomicBoolean cancelled = new AtomicBoolean();
    try (SaleCommandLoop commandLoop = new SaleCommandLoop("noon", processor)) {
      var annResult =
          commandLoop.submit(
              List.of(createOrderCommand("ann", "k", 1)), () -> cancelled.getAndSet(true));
      var bobResult = commandLoop.submit(List.of(createOrderCommand("bob", "k", 1)), () -> false);
      commandLoop.start();

      assertThat(Futures.await(bobResult).results())
          .singleElement()
          .isInstanceOf(CommandResult.OrderResult.class);
      assertThat(annResult.failed()).isTrue();
    }
  }

  @Test
  void publishesTheInvalidationEvenIfTheReplyIsLost() {
    SaleLock lock =
        new SaleLock(fixture.redis, BatchProcessorFixture.KEYS, "first:1", Duration.ofMinutes(1));
    AtomicBoolean dropReply = new AtomicBoolean();
    BatchProcessor processor =
        fixture.createProcessor(
            lock,
            new FencedCommit(fixture.redis, BatchProcessorFixture.KEYS, lock, FencedCommit.SCRIPT) {
              @Override
              boolean tryApply(
                  Head expectedHead,
                  List<RedisWriteBuilder.Write> writes,
                  boolean publishInvalidation) {
                boolean applied = super.tryApply(expectedHead, writes, publishInvalidation);
                if (dropReply.get()) {
                  throw new IllegalStateException("reply lost");
                }
                return applied;
              }
            });
    fixture.openSale(processor, SaleDefinition.PaymentMode.NONE, 1);
    var orderResult =
        (CommandResult.OrderResult)
            processor.processBatch(List.of(createOrderCommand("ann", "k", 1))).results().getFirst();
    List<String> invalidatedSaleIds = new CopyOnWriteArrayList<>();
    Futures.await(
        Futures.await(fixture.redis.connect())
            .handler(message -> invalidatedSaleIds.add(message.get(2).toString()))
            .send(RedisClient.buildRequest(SUBSCRIBE, SaleKeys.INVALIDATION_CHANNEL)));

    dropReply.set(true);
    assertThatThrownBy(
            () ->
                processor.processBatch(
                    List.of(new SaleCommand.CancelOrder("ann", orderResult.order().id()))))
        .hasMessage("reply lost");

    Awaitility.await().until(() -> invalidatedSaleIds.contains("noon"));
  }

  @Test
  void reportsTheOwnerAddressWhileTheLeaseIsHeld() {
    fixture.openSale(fixture.createProcessor("first:1"), SaleDefinition.PaymentMode.NONE, 1);
    assertThatThrownBy(
            () ->
                fixture
                    .createProcessor("second:2")
                    .processBatch(List.of(createOrderCommand("bob", "k", 1))))
        .isInstanceOfSatisfying(
            NotLockOwnerException.class, e -> assertThat(e.ownerAddress).isEqualTo("first:1"));
  }

  @Test
  void commitsMoreValuesThanLuaCanUnpackAtOnce() {
    int orderCount = 4500;
    BatchProcessor processor = fixture.createProcessor("first:1");
    fixture.openSale(processor, SaleDefinition.PaymentMode.NONE, orderCount);
    processor.processBatch(
        IntStream.range(0, orderCount)
            .<SaleCommand>mapToObj(i -> createOrderCommand("s" + i, "k", 1))
            .toList());
    assertThat(fixture.sendCommand(HLEN, BatchProcessorFixture.KEYS.ordersById()).toInteger())
        .isEqualTo(orderCount);
  }

  @Test
  void doesNotReleaseAnotherOwnersLock() {
    BatchProcessor firstProcessor = fixture.createProcessor("first:1");
    fixture.openSale(firstProcessor, SaleDefinition.PaymentMode.NONE, 1);
    fixture.sendCommand(SET, BatchProcessorFixture.KEYS.lock(), "other-owner-token");
    firstProcessor.releaseLock();
    assertThat(fixture.sendCommand(GET, BatchProcessorFixture.KEYS.lock()))
        .hasToString("other-owner-token");
  }

  /**
   * Pauses one processor before it commits ann's order, until its lease has expired and the other
   * has committed bob's. Returns the shoppers who got an order.
   */
  private List<String> raceForLastUnit(LuaScript script) {
    BatchProcessor otherProcessor = fixture.createProcessor("other:2", LEASE_TTL, script);
    SaleLock lock = new SaleLock(fixture.redis, BatchProcessorFixture.KEYS, "paused:1", LEASE_TTL);
    List<CommandResult> results = new ArrayList<>();
    BatchProcessor pausedProcessor =
        fixture.createProcessor(
            lock,
            new FencedCommit(fixture.redis, BatchProcessorFixture.KEYS, lock, script) {
              @Override
              boolean tryApply(
                  Head expectedHead,
                  List<RedisWriteBuilder.Write> writes,
                  boolean publishInvalidation) {
                if (results.isEmpty()
                    && writes.stream()
                        .anyMatch(
                            write ->
                                write
                                    .key()
                                    .equals(BatchProcessorFixture.KEYS.shopperOrderIds("ann")))) {
                  fixture.sendCommand(PEXPIRE, BatchProcessorFixture.KEYS.lock(), 1);
                  Awaitility.await()
                      .until(
                          () ->
                              !fixture
                                  .sendCommand(EXISTS, BatchProcessorFixture.KEYS.lock())
                                  .toBoolean());
                  results.addAll(
                      otherProcessor
                          .processBatch(List.of(createOrderCommand("bob", "k", 1)))
                          .results());
                  otherProcessor.releaseLock();
                }
                return super.tryApply(expectedHead, writes, publishInvalidation);
              }
            });

    BatchProcessor setupProcessor = fixture.createProcessor("setup:3");
    fixture.openSale(setupProcessor, SaleDefinition.PaymentMode.NONE, 1);
    setupProcessor.releaseLock();

    results.addAll(
        pausedProcessor.processBatch(List.of(createOrderCommand("ann", "k", 1))).results());

    assertThat(results).hasSize(2);
    return results.stream()
        .filter(CommandResult.OrderResult.class::isInstance)
        .map(result -> ((CommandResult.OrderResult) result).order().shopperId())
        .toList();
  }
}
