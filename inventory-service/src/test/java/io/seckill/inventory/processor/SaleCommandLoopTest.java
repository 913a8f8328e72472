package io.seckill.inventory.processor;

import static io.seckill.inventory.decision.SaleSimulator.createOrderCommand;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.domain.command.CommandBatch;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.RejectionException;
import io.seckill.domain.sale.SaleDefinition;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.core.Future;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The future of each submitted batch completes, even on overflow, an error or shutdown. */
@Timeout(60)
class SaleCommandLoopTest {
  @TempDir Path directory;
  private BatchProcessorFixture fixture;
  private SaleCommandLoop commandLoop;

  @BeforeEach
  void createCommandLoop() throws Exception {
    fixture = new BatchProcessorFixture(directory);
    BatchProcessor processor = fixture.createProcessor("first:1");
    fixture.openSale(
        processor, SaleDefinition.PaymentMode.NONE, 2L * SaleCommandLoop.MAX_PENDING_BATCHES);
    commandLoop = new SaleCommandLoop("noon", processor);
  }

  @AfterEach
  void closeCommandLoop() {
    commandLoop.close();
    fixture.close();
  }

  @Test
  void rejectsABatchWhenTheQueueIsFullAndCommitsTheQueuedBatches() {
    List<Future<CommandBatch.Result>> queuedResults =
        IntStream.range(0, SaleCommandLoop.MAX_PENDING_BATCHES)
            .mapToObj(i -> submitOrder("s" + i))
            .toList();

    assertUnavailable(submitOrder("ann"), "batches queued");
    commandLoop.start();
    Futures.awaitAll(queuedResults);
    assertThat(fixture.readSale().getStock("A").sold())
        .isEqualTo(SaleCommandLoop.MAX_PENDING_BATCHES);
  }

  @Test
  void failsABatchOnAnErrorAndProcessesTheNextBatch() {
    Future<CommandBatch.Result> failedResult =
        commandLoop.submit(
            List.of(createOrderCommand("ann", "k", 1)),
            () -> {
              throw new StackOverflowError("simulated");
            });
    commandLoop.start();

    assertUnavailable(failedResult, "The command loop of sale noon");
    Futures.await(submitOrder("bob"));
    assertThat(fixture.readSale().getStock("A").sold()).isEqualTo(1);
  }

  @Test
  void failsQueuedAndNewBatchesAfterClose() {
    Future<CommandBatch.Result> queuedResult = submitOrder("ann");
    commandLoop.close();

    assertUnavailable(queuedResult, "has stopped");
    assertUnavailable(submitOrder("bob"), "has stopped");
  }

  private Future<CommandBatch.Result> submitOrder(String shopperId) {
    return commandLoop.submit(List.of(createOrderCommand(shopperId, "k", 1)), () -> false);
  }

  private static void assertUnavailable(
      Future<CommandBatch.Result> result, String expectedMessage) {
    assertThatThrownBy(() -> Futures.await(result))
        .hasMessageContaining(expectedMessage)
        .isInstanceOfSatisfying(
            RejectionException.class,
            e -> assertThat(e.getRejection().code()).isEqualTo(ErrorCode.UNAVAILABLE));
  }
}
