package io.seckill.inventory.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.sale.StockReturns;
import io.seckill.inventory.InventoryTestBase;
import io.seckill.inventory.catalog.LockedProductStock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class StockTransferTest extends InventoryTestBase {
  private static final String RETURNS_URI = "/internal/stock-returns";

  @BeforeEach
  void createOpenSale() {
    createSale(createSaleBody(10));
  }

  @Test
  void addsStockOncePerIdempotencyKey() {
    assertStatus(moveStock("add", 5, "key"), 200);
    assertStatus(moveStock("add", 5, "key"), 200);
    assertRejected(moveStock("add", 6, "key"), ErrorCode.IDEMPOTENCY_KEY_REUSED);
    assertThat(getSaleStock("available")).isEqualTo(15);
    assertThat(getProductStock()).isEqualTo(85);
  }

  @Test
  void addsStockForEachRequestWithoutAKey() {
    for (int i = 0; i < 2; i++) {
      assertStatus(
          createRequest(Map.of("add", 5)).post(salePath + "/items/" + sku + "/stock"), 200);
    }
    assertThat(getSaleStock("available")).isEqualTo(20);
    assertThat(getProductStock()).isEqualTo(80);
  }

  @Test
  void leavesStockUnchangedForARejectedRequest() {
    String stockPath = salePath + "/items/" + sku + "/stock";
    assertRejected(moveStock("add", 91, "key"), ErrorCode.NOT_ENOUGH);
    assertRejected(moveStock("withdraw", 11, "key"), ErrorCode.NOT_ENOUGH);
    for (String operation : List.of("add", "withdraw")) {
      assertRejected(
          createRequest(Map.of(operation, 1)).header("If-Match", "\"0\"").post(stockPath),
          ErrorCode.STALE);
      assertRejected(
          createRequest(Map.of(operation, 1)).post(salePath + "/items/unknown/stock"),
          ErrorCode.NOT_FOUND);
      assertInvalid(moveStock(operation, 0, "key"), operation, "must be from 1 to");
    }
    assertInvalid(createRequest(Map.of()).post(stockPath), "add", "is required");
    assertInvalid(
        createRequest(Map.of("add", 1, "withdraw", 1)).post(stockPath),
        "add",
        "cannot be combined");
    assertThat(getSaleStock("available")).isEqualTo(10);
    assertThat(getProductStock()).isEqualTo(90);
  }

  @Test
  void withdrawsStockOncePerIdempotencyKey() {
    assertStatus(moveStock("withdraw", 4, "key"), 200);
    assertStatus(moveStock("withdraw", 4, "key"), 200);
    assertRejected(moveStock("withdraw", 3, "key"), ErrorCode.IDEMPOTENCY_KEY_REUSED);
    assertThat(getSaleStock("stock")).isEqualTo(6);
  }

  @Test
  void creditsAReturnOnceThoughItIsListedRepeatedly() {
    orderService.setResponse(
        RETURNS_URI,
        new StockReturns(List.of(new StockReturns.Entry("withdraw:key", saleId, sku, 4))));
    try {
      waitUntilAsserted(
          () ->
              assertThat(orderService.getRequestBodies(RETURNS_URI + "/credited"))
                  .filteredOn(body -> body.contains(saleId))
                  .hasSizeGreaterThan(1));
    } finally {
      orderService.setResponse(RETURNS_URI, new StockReturns(List.of()));
    }
    assertThat(getProductStock()).isEqualTo(94);
  }

  @Test
  void appliesATransferThatWasLeftPending() {
    insertPendingTransfer(5);
    waitUntilAsserted(
        () -> assertThat(readTransferState()).isEqualTo(StockTransferEntity.State.APPLIED));
    assertThat(getSaleStock("available")).isEqualTo(15);
  }

  @Test
  void settlementCreditsATransferThatIsPendingAfterTheSeal() {
    endSaleAndWaitForSeal();
    insertPendingTransfer(5);
    assertRejected(moveStock("add", 5, "pending"), ErrorCode.ENDED);
    setAuditResponse(true);
    drainOutbox();
    waitUntilAsserted(
        () -> assertThat(readTransferState()).isEqualTo(StockTransferEntity.State.RETURNED));
    assertThat(getProductStock()).isEqualTo(INITIAL_PRODUCT_STOCK);
  }

  /** Produces the state after a crash between the Postgres commit and the Redis commit. */
  private void insertPendingTransfer(long units) {
    QuarkusTransaction.requiringNew()
        .run(
            () -> {
              LockedProductStock.lockProducts(List.of(sku)).debitUnits(sku, units);
              StockTransferEntity transfer = new StockTransferEntity();
              transfer.saleId = saleId;
              transfer.moveId = "add:pending";
              transfer.sku = sku;
              transfer.units = units;
              transfer.state = StockTransferEntity.State.PENDING;
              transfer.persist();
            });
  }

  private StockTransferEntity.State readTransferState() {
    return QuarkusTransaction.requiringNew()
        .call(() -> StockTransferEntity.listBySale(saleId).getFirst().state);
  }
}
