package io.seckill.inventory.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.order.Order;
import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.SaleState;
import io.seckill.inventory.InventoryTestBase;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.redis.client.Command;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
class PostgresRecoverySourceTest extends InventoryTestBase {
  /**
   * Unlike the generic {@code Page}, it keeps the element type, which Jackson needs to write type
   * tags.
   */
  record EventPage(List<SaleEvent> items, String next) {}

  private final String internalPath = "/internal/sales/" + saleId;

  @Test
  void rebuildsFromAllPagesAndReappliesALostTransfer() {
    createSale(createSaleBody(10));
    Order firstOrder = placeOrder("ann");
    Order secondOrder = placeOrder("bob");
    SaleState storedState = readState();
    assertStatus(moveStock("add", 5, "key"), 200);
    orderService.setResponse(
        internalPath + "/rebuild?epoch=1",
        new SaleState(
            new Head(2, storedState.head().sequence(), "rebuilt"),
            storedState.definition(),
            storedState.status(),
            storedState.stock()));
    orderService.setResponse(
        internalPath + "/restore",
        new EventPage(List.of(new SaleEvent.OrderChanged(firstOrder)), "page2"));
    orderService.setResponse(
        internalPath + "/restore?cursor=page2",
        new EventPage(List.of(new SaleEvent.OrderChanged(secondOrder)), null));
    Futures.await(redis.send(Command.DEL, keys.head()));
    assertThat(placeOrder("ann")).isEqualTo(firstOrder);
    assertThat(placeOrder("bob")).isEqualTo(secondOrder);
    assertThat(readState().head().epoch()).isEqualTo(2);
    waitUntilAsserted(() -> assertThat(getSaleStock("available")).isEqualTo(13));
    assertThat(getProductStock()).isEqualTo(85);
  }

  @Test
  void recreatesAnIdleSaleThatOrderServiceNeverStored() {
    createSale(createSaleBody(10));
    setAuditResponse(true);
    Futures.await(redis.send(Command.DEL, keys.head(), keys.verifiedRunId()));
    waitUntilAsserted(() -> assertThat(getSale().<String>path("state")).isEqualTo("open"));
    assertThat(getSaleStock("available")).isEqualTo(10);
    assertThat(getProductStock()).isEqualTo(90);
    assertThat(createRequest().get(salePath + "/audit").jsonPath().getList("rebuilds")).hasSize(1);
  }
}
