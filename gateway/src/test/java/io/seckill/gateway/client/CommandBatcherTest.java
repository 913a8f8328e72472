package io.seckill.gateway.client;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.domain.command.CommandBatch;
import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.RejectionException;
import io.seckill.domain.sale.Head;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CommandBatcherTest {
  private final List<CommandBatch> sentBatches = new ArrayList<>();
  private final List<Promise<CommandBatch.Result>> batchResults = new ArrayList<>();
  private final CommandBatcher batcher =
      new CommandBatcher(
          batch -> {
            sentBatches.add(batch);
            batchResults.add(Promise.promise());
            return batchResults.getLast().future();
          });

  @Test
  void sendsTheFirstCommandImmediatelyAndBatchesTheRest() {
    List<Future<CommandResult>> results = submitCommands(3);
    assertThat(sentBatches).hasSize(1);
    completeBatch(0);
    assertThat(sentBatches.getLast().commands()).hasSize(2);
    completeBatch(1);
    assertThat(results)
        .extracting(result -> ((CommandResult.Rejected) result.result()).rejection().detail())
        .containsExactly("s0", "s1", "s2");
  }

  @Test
  void dropsACancelledCommand() {
    submitCommands(1);
    Future<CommandResult> dropped =
        batcher.submitCommand(new SaleCommand.LeaveWaitlist("disconnected"), () -> true);
    completeBatch(0);
    assertThat(dropped.failed()).isTrue();
    assertThat(sentBatches).hasSize(1);
    submitCommands(1);
    assertThat(sentBatches).hasSize(2);
  }

  @Test
  void rejectsOverflowImmediatelyAndBoundsTheBatchSize() {
    List<Future<CommandResult>> results = submitCommands(CommandBatcher.MAX_PENDING_COMMANDS + 2);
    assertThat(results.stream().filter(Future::isComplete)).containsExactly(results.getLast());
    assertThat(((RejectionException) results.getLast().cause()).getRejection().code())
        .isEqualTo(ErrorCode.UNAVAILABLE);
    completeBatch(0);
    assertThat(sentBatches.getLast().commands()).hasSize(CommandBatch.MAX_COMMANDS);
  }

  @Test
  void failsAllPendingCommandsAndThenAcceptsNewOnes() {
    List<Future<CommandResult>> results = submitCommands(1000);
    batchResults.getFirst().fail("connection closed");
    assertThat(results).allMatch(Future::failed);
    submitCommands(1);
    assertThat(sentBatches).hasSize(2);
  }

  private List<Future<CommandResult>> submitCommands(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> batcher.submitCommand(new SaleCommand.LeaveWaitlist("s" + i)))
        .toList();
  }

  /** Completes the batch with rejections whose detail is the shopper id of the command. */
  private void completeBatch(int batchIndex) {
    batchResults
        .get(batchIndex)
        .complete(
            new CommandBatch.Result(
                Head.NONE,
                sentBatches.get(batchIndex).commands().stream()
                    .<CommandResult>map(
                        command ->
                            new CommandResult.Rejected(
                                ErrorCode.ENDED.withDetail(
                                    ((SaleCommand.LeaveWaitlist) command).shopperId())))
                    .toList()));
  }
}
