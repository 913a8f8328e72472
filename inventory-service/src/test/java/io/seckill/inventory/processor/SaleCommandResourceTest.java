package io.seckill.inventory.processor;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.seckill.domain.command.CommandBatch;
import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.json.Json;
import io.seckill.domain.order.Order;
import io.seckill.domain.sale.Head;
import io.seckill.inventory.InventoryTestBase;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.redis.client.Command;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class SaleCommandResourceTest extends InventoryTestBase {
  @BeforeEach
  void createOneUnitSale() {
    createSale(createSaleBody(1));
  }

  @Test
  void returnsResultsInCommandOrderAndReplaysARetry() {
    List<CommandResult> results =
        executeCommands(createOrderCommand("ann"), createOrderCommand("bob"));
    assertThat(results)
        .containsExactly(
            new CommandResult.OrderResult(placeOrder("ann")),
            new CommandResult.Rejected(ErrorCode.SOLD_OUT.withDetail(sku + " is sold out")));
    assertThat(getSaleStock("sold")).isEqualTo(1);
  }

  @Test
  void sellsTheUnitOfACancelledOrderAgain() {
    executeCommands(new SaleCommand.CancelOrder("ann", placeOrder("ann").id()))
        .getFirst()
        .throwIfRejected();
    assertThat(placeOrder("bob").state()).isEqualTo(Order.State.CONFIRMED);
  }

  @Test
  void rejectsAnOversizedBatch() {
    CommandBatch batch =
        new CommandBatch(
            Collections.nCopies(CommandBatch.MAX_COMMANDS + 1, createOrderCommand("ann")));
    assertInvalid(
        createRequest(batch).post(CommandBatch.getPath(saleId)),
        "commands",
        "must have at most 512");
  }

  @Test
  void forwardsABatchToTheLockOwnerOnlyOnce() {
    String forwardedUri = CommandBatch.getPath(saleId) + "?forwarded=true";
    CommandBatch batch = new CommandBatch(List.of(createOrderCommand("ann")));
    orderService.setResponse(
        forwardedUri, new CommandBatch.Result(Head.NONE, List.of(new CommandResult.Success())));
    setLockOwner(orderService.getAddress() + " token", Duration.ofMinutes(1));
    try {
      assertThat(executeCommands(createOrderCommand("ann")))
          .containsExactly(new CommandResult.Success());
      assertRejected(createRequest(batch).post(forwardedUri), ErrorCode.UNAVAILABLE);
      assertThat(orderService.getRequestBodies(forwardedUri)).containsOnlyOnce(Json.toText(batch));
      assertThat(getSaleStock("sold")).isZero();
    } finally {
      Futures.await(redis.send(Command.DEL, keys.lock()));
    }
  }

  @Test
  void acquiresTheLockOnceAnUnreachableOwnersLeaseExpires() {
    setLockOwner("token-without-address", Duration.ofMillis(300));
    assertThat(placeOrder("ann").state()).isEqualTo(Order.State.CONFIRMED);
  }

  private void setLockOwner(String token, Duration ttl) {
    Futures.await(redis.send(Command.SET, keys.lock(), token, "PX", ttl.toMillis()));
  }
}
