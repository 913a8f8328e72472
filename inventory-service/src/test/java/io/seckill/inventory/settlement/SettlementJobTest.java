package io.seckill.inventory.settlement;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.order.Order;
import io.seckill.domain.payment.PaymentNotification;
import io.seckill.inventory.InventoryTestBase;
import io.seckill.redis.keys.SaleKeys;
import io.seckill.redis.sale.SaleIndexReader;
import io.seckill.redis.sale.SaleReader;
import io.seckill.runtime.concurrent.Futures;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
class SettlementJobTest extends InventoryTestBase {
  @Test
  void creditsUnsoldUnitsAndReplacesTheKeysWithAPage() {
    createSale(createSaleBody(10));
    assertStatus(moveStock("add", 5, "key"), 200);
    placeOrder("ann");
    endSaleAndWaitForSeal();
    settleSale();
    assertThat(getProductStock()).isEqualTo(99);
    assertThat(getSaleStock("sold")).isEqualTo(1);
    assertThat(Futures.await(new SaleIndexReader(redis).isSettled(saleId))).isTrue();
    assertThat(hasKey(keys.shopperOrderIds("ann"))).isFalse();
    assertThat(createRequest().get(salePath + "/audit").<String>path("state")).isEqualTo("settled");
    assertThat(executeCommands(createOrderCommand("bob")))
        .containsExactly(new CommandResult.SaleSealed());
  }

  @Test
  void revokesEveryOrderOfACancelledSale() {
    Map<String, Object> body = createSaleBody(10);
    body.put("payment", "webhook");
    createSale(body);
    Order heldOrder = placeOrder("ann");
    Order paidOrder = placeOrder("bob");
    executeCommands(
        new SaleCommand.ApplyPayment(
            new PaymentNotification(
                PaymentNotification.Kind.SUCCEEDED, paidOrder.id(), "pay-1", 1000, "EUR")));
    assertStatus(createRequest().post(salePath + "/cancel"), 200);
    waitForSeal();
    SaleReader saleReader = new SaleReader(redis, saleId);
    assertThat(Futures.await(saleReader.readOrder(heldOrder.id())).state())
        .isEqualTo(Order.State.CANCELLED);
    assertThat(Futures.await(saleReader.readOrder(paidOrder.id())).state())
        .isEqualTo(Order.State.REFUND_DUE);
    settleSale();
    assertThat(getProductStock()).isEqualTo(INITIAL_PRODUCT_STOCK);
    assertStatus(createRequest().post(salePath + "/cancel"), 200);
  }

  @Test
  void expiresHoldsWithoutARequestBeforeTheSeal() {
    Map<String, Object> body = createSaleBody(10);
    body.putAll(Map.of("payment", "webhook", "holdSeconds", 2, "graceSeconds", 0));
    createSale(body);
    Order order = placeOrder("ann");
    endSaleAndWaitForSeal();
    assertThat(Futures.await(new SaleReader(redis, saleId).readOrder(order.id())).state())
        .isEqualTo(Order.State.EXPIRED);
    settleSale();
    assertThat(getProductStock()).isEqualTo(INITIAL_PRODUCT_STOCK);
  }

  @Test
  void doesNotSettleUntilTheAuditBalances() {
    createSale(createSaleBody(10));
    endSaleAndWaitForSeal();
    setAuditResponse(false);
    drainOutbox();
    // A second audit proves that the first was fully processed. The clock skips the retry delay.
    waitUntilAsserted(
        () -> {
          advanceClockPastRetryDelay();
          assertThat(orderService.getRequestBodies("/internal/sales/" + saleId + "/audit"))
              .hasSizeGreaterThan(1);
        });
    assertThat(getSale().<String>path("state")).isEqualTo("ended");
    assertThat(getProductStock()).isEqualTo(90);
    setAuditResponse(true);
    waitUntilAsserted(
        () -> {
          advanceClockPastRetryDelay();
          assertThat(getProductStock()).isEqualTo(INITIAL_PRODUCT_STOCK);
        });
  }

  @Test
  void releasesAgainWithoutCreditingIfRedisLosesTheFinalPage() {
    createSale(createSaleBody(10));
    endSaleAndWaitForSeal();
    settleSale();
    Futures.await(redis.send(io.vertx.redis.client.Command.HDEL, SaleKeys.SETTLED_SALES, saleId));
    waitUntilAsserted(
        () -> assertThat(Futures.await(new SaleIndexReader(redis).isSettled(saleId))).isTrue());
    assertThat(getProductStock()).isEqualTo(INITIAL_PRODUCT_STOCK);
  }

  @Test
  void forwardsTheAuditOfALiveSale() {
    createSale(createSaleBody(10));
    orderService.setResponse(
        "/internal/sales/" + saleId + "/audit", ErrorCode.UNAVAILABLE.toRejection());
    assertRejected(createRequest().get(salePath + "/audit"), ErrorCode.UNAVAILABLE);
    setAuditResponse(false);
    assertThat(createRequest().get(salePath + "/audit").<Boolean>path("balanced")).isFalse();
  }

  private void advanceClockPastRetryDelay() {
    clock.setOffset(Duration.between(Instant.now(), clock.instant()).plusSeconds(11));
  }

  private void settleSale() {
    setAuditResponse(true);
    drainOutbox();
    waitUntilAsserted(() -> assertThat(hasKey(keys.head())).isFalse());
    assertThat(getSale().<String>path("state")).isEqualTo("settled");
  }
}
