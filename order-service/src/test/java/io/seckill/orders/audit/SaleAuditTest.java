package io.seckill.orders.audit;

import static io.vertx.redis.client.Command.HDEL;
import static io.vertx.redis.client.Command.HSET;
import static io.vertx.redis.client.Command.ZINCRBY;
import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.seckill.domain.json.Json;
import io.seckill.domain.order.Order;
import io.seckill.domain.sale.AuditReport;
import io.seckill.domain.sale.SalePhase;
import io.seckill.orders.FakeSaleWriter;
import io.seckill.orders.OrderServiceTestBase;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class SaleAuditTest extends OrderServiceTestBase {
  private FakeSaleWriter sale;
  private Order order;

  @BeforeEach
  void placeTwoOrders() {
    sale = createSale(100_000);
    order =
        sale.placeHold(
            "ann",
            FakeSaleWriter.createAddress("Ann"),
            new Order.Line(FakeSaleWriter.SHOE, 2, FakeSaleWriter.PRICE));
    sale.payOrder(sale.placeHold("bob"), generateId("pay"));
    sale.commitEvents();
    waitUntilOutboxEmpty(sale);
  }

  @Test
  void reportsAConsistentSaleAsBalanced() {
    List<AuditReport.Item> items =
        List.of(
            new AuditReport.Item(FakeSaleWriter.SHOE, 100_000, 99_997, 2, 1),
            new AuditReport.Item(FakeSaleWriter.HAT, 100_000, 100_000, 0, 0));

    assertThat(auditSale(sale))
        .isEqualTo(
            new AuditReport(SalePhase.OPEN, true, 0, false, items, items, List.of(), List.of()));
  }

  @Test
  void countsTheBacklogAndStillComparesAppliedOrders() {
    runWithRelayPaused(
        sale,
        () -> {
          sale.expireOrder(order);
          sale.eraseShopper("bob");
          sale.placeHold("cid");
          sale.commitEvents();
          AuditReport audit = auditSale(sale);
          assertThat(audit.differences()).isEmpty();
          assertThat(audit.backlog()).isEqualTo(4);

          executeSql("update sale_order set unit_prices = '{1}' where id = ?", order.id());
          assertThat(auditSale(sale).differences())
              .singleElement()
              .asString()
              .contains(order.id(), "lines");
        });
  }

  @Test
  void reportsNoDifferencesDuringConcurrentCommits() {
    CompletableFuture<Void> writer =
        CompletableFuture.runAsync(
            () -> {
              Order lastOrder = order;
              for (int commitIndex = 0; commitIndex < 600; commitIndex++) {
                sale.expireOrder(lastOrder);
                for (int i = 0; i < 10; i++) {
                  lastOrder = sale.placeHold("s" + i);
                }
                sale.commitEvents();
              }
            });
    do {
      assertThat(auditSale(sale).differences()).isEmpty();
    } while (!writer.isDone());
    writer.join();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      update sale_order set state = 'confirmed' where id = ?     | state
      update sale_order set shopper = 'eve' where id = ?         | shopper
      update sale_order set address = null where id = ?          | address
      update sale_order set quantities = '{1}' where id = ?      | lines
      update sale_order set version = 999 where id = ?           | version
      update sale_order set sealed_allocation = 'held', state = 'expired' where id = ? | state

      delete from sale_order where id = ?                        | not in Postgres
      """)
  void detectsAModifiedRowInPostgres(String statement, String expectedText) {
    executeSql(statement, order.id());

    AuditReport audit = auditSale(sale);
    assertThat(audit.balanced()).isFalse();
    assertThat(audit.differences())
        .anySatisfy(message -> assertThat(message).contains(order.id(), expectedText));
  }

  @Test
  void detectsAModifiedOrderInRedis() {
    Map<String, String> expectedTextByJson =
        Map.of(
            Json.toText(order.anonymize("eve")),
            "shopper",
            Json.toText(order.withState(Order.State.CONFIRMED, Order.Allocation.SOLD)),
            "state, claim",
            Json.toText(order.anonymize("eve").withVersion(999)),
            "above the head sequence",
            "{invalid",
            "cannot be read");
    expectedTextByJson.forEach(
        (json, expectedText) -> {
          sendToRedis(HSET, sale.keys.ordersById(), order.id(), json);
          assertThat(auditSale(sale).differences())
              .singleElement()
              .asString()
              .contains(order.id(), expectedText);
        });
    sendToRedis(HDEL, sale.keys.ordersById(), order.id());
    assertThat(auditSale(sale).differences())
        .singleElement()
        .asString()
        .contains(order.id(), "not in the engine");
  }

  @Test
  void detectsModifiedStockInRedis() {
    sendToRedis(ZINCRBY, sale.keys.stock(), 1, FakeSaleWriter.SHOE);
    assertThat(auditSale(sale).differences())
        .anyMatch(message -> message.contains("do not sum to the total"));

    sendToRedis(HSET, sale.keys.counts(), FakeSaleWriter.SHOE, "100000 2 0 0");
    assertThat(auditSale(sale).differences())
        .singleElement()
        .asString()
        .contains("0 sold in the engine", "1 sold in Postgres");
  }

  @Test
  void reportsASaleThatIsMissingFromRedis() {
    sale.deleteKeys();

    assertThat(auditSale(sale).differences())
        .containsExactly("The engine does not have this sale.");
    assertThat(sendRequest("GET", "/internal/sales/never/audit", null).statusCode()).isEqualTo(404);
  }
}
