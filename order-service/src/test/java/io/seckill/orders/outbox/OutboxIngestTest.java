package io.seckill.orders.outbox;

import static io.vertx.redis.client.Command.LLEN;
import static io.vertx.redis.client.Command.LPOP;
import static io.vertx.redis.client.Command.LRANGE;
import static io.vertx.redis.client.Command.RPUSH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.quarkus.test.junit.QuarkusTest;
import io.seckill.domain.event.SaleCommit;
import io.seckill.domain.json.Json;
import io.seckill.domain.order.Order;
import io.seckill.domain.sale.AuditReport;
import io.seckill.domain.sale.IngestPosition;
import io.seckill.domain.sale.StockReturns;
import io.seckill.orders.FakeSaleWriter;
import io.seckill.orders.OrderServiceTestBase;
import io.seckill.orders.ingest.CommitIngestor;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.topology.RedisTopology;
import io.seckill.redis.topology.ReplicaAckWaiter;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class OutboxIngestTest extends OrderServiceTestBase {
  @Inject RedisTopology topology;
  @Inject CommitIngestor ingestor;

  @Test
  void storesEveryFieldOfAnOrder() {
    FakeSaleWriter sale = createSale(10);
    Order minimalOrder = sale.placeHold("ann");
    Order fullOrder =
        sale.placeHold(
            "bob%20b",
            FakeSaleWriter.createAddress("Zoë \"Z\" \\ {x}, 山田 😀"),
            new Order.Line(FakeSaleWriter.HAT, 2, 100),
            new Order.Line(FakeSaleWriter.SHOE, 3, 0));
    sale.commitEvents();
    waitUntilOutboxEmpty(sale);

    assertThat(readStoredOrders(sale)).containsExactly(minimalOrder, fullOrder);
    assertThat(getJson("/internal/orders/" + fullOrder.id(), Order.class)).isEqualTo(fullOrder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\\N", "\\.", "a\tb\r\nc", "'\"\\", "NULL"})
  void storesCopyControlCharactersUnchanged(String text) {
    FakeSaleWriter sale = createSale(10);
    Order order = sale.payOrder(sale.placeHold(text), text);
    sale.commitEvents();
    waitUntilOutboxEmpty(sale);

    assertThat(readStoredOrders(sale)).containsExactly(order);
  }

  @Test
  void ignoresARedeliveredCommit() {
    FakeSaleWriter sale = createSale(10);
    Order order = sale.placeHold("ann");
    sale.moveStock("withdraw:1", -2);
    SaleCommit firstCommit = sale.commitEvents();
    sale.enqueueCommit(firstCommit);
    Order paidOrder = sale.payOrder(order, generateId("pay"));
    sale.commitEvents();
    waitUntilOutboxEmpty(sale);
    sale.enqueueCommit(firstCommit);
    waitUntilOutboxEmpty(sale);

    assertThat(readStoredOrders(sale)).containsExactly(paidOrder);
    assertThat(ingestor.getPosition(sale.id)).isEqualTo(new IngestPosition(sale.getHead(), false));
    assertThat(getJson("/internal/stock-returns", StockReturns.class).items())
        .containsOnlyOnce(new StockReturns.Entry("withdraw:1", sale.id, FakeSaleWriter.SHOE, 2));
  }

  @Test
  void appliesReleaseReallocationAndWithdrawalInOneBatch() {
    FakeSaleWriter sale = createSale(2);
    Order firstOrder = sale.placeHold("ann");
    Order secondOrder = sale.placeHold("bob");
    sale.commitEvents();
    waitUntilOutboxEmpty(sale);
    sale.expireOrder(firstOrder);
    sale.expireOrder(secondOrder);
    sale.placeHold("cid");
    sale.moveStock("withdraw:1", -1);
    sale.commitEvents();

    assertThat(auditSale(sale).postgresItems())
        .contains(new AuditReport.Item(FakeSaleWriter.SHOE, 1, 0, 1, 0));
  }

  @Test
  void rejectsAnOversellWithACheckConstraint() {
    FakeSaleWriter sale = createSale(1);
    Order expiredOrder = sale.expireOrder(sale.placeHold("ann"));
    sale.placeHold("bob");
    sale.commitEvents();
    waitUntilOutboxEmpty(sale);

    assertThatThrownBy(
            () ->
                executeSql(
                    "update sale_order set allocation = 'sold' where id = ?", expiredOrder.id()))
        .hasMessageContaining("never_oversold");
  }

  @Test
  void doesNotTrimEntriesThatItHasNotRead() {
    // Not a live sale's key, so the background relay cannot interfere.
    String outboxKey = generateId("outbox");
    sendToRedis(RPUSH, outboxKey, "read");

    new SaleOutboxForwarder(redis, topology, new ReplicaAckWaiter(redis), outboxKey)
        .forwardBatch(
            entries -> {
              // Another reader trims the same entry, and a new entry takes its index.
              sendToRedis(LPOP, outboxKey);
              sendToRedis(RPUSH, outboxKey, "unread");
            });

    assertThat(RedisClient.toStrings(sendToRedis(LRANGE, outboxKey, 0, -1)))
        .containsExactly("unread");
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void appliesDuplicatedAndReorderedCommitsExactlyOnce(long seed) {
    Random random = new Random(seed);
    FakeSaleWriter sale = createSale(1000);
    List<String> orderIds = new ArrayList<>();
    List<byte[]> entries = new ArrayList<>();
    for (int commitIndex = 0; commitIndex < 40; commitIndex++) {
      for (int eventIndex = 0; eventIndex < 5; eventIndex++) {
        Order randomOrder =
            orderIds.isEmpty()
                ? null
                : sale.getOrder(orderIds.get(random.nextInt(orderIds.size())));
        switch (randomOrder == null || randomOrder.state() != Order.State.HELD
            ? 0
            : random.nextInt(4)) {
          case 0 ->
              orderIds.add(
                  sale.placeHold(
                          "s" + random.nextInt(20),
                          FakeSaleWriter.createAddress("Ann"),
                          new Order.Line(FakeSaleWriter.HAT, 1 + random.nextInt(3), 5))
                      .id());
          case 1 -> sale.expireOrder(randomOrder);
          case 2 -> sale.payOrder(randomOrder, generateId("pay"));
          default -> sale.eraseShopper("s" + random.nextInt(20));
        }
      }
      entries.addAll(Collections.nCopies(2, Json.toBytes(sale.commitWithoutOutbox())));
    }
    Collections.shuffle(entries, random);
    IntStream.range(0, 8)
        .parallel()
        .forEach(
            batchIndex ->
                ingestor.ingestEntries(
                    sale.id, entries.subList(batchIndex * 10, batchIndex * 10 + 10)));

    waitUntilAsserted(
        () ->
            assertThat(readStoredOrders(sale))
                .isEqualTo(orderIds.stream().map(sale::getOrder).toList()));
    assertThat(auditSale(sale).differences()).isEmpty();
  }

  @Test
  void staysReadyDuringAPostgresOutageAndThenDrainsTheBacklog() throws IOException {
    FakeSaleWriter sale = createSale(100);
    sale.commitEvents();
    waitUntilOutboxEmpty(sale);
    runWithPostgresStopped(
        () -> {
          for (int i = 0; i < 50; i++) {
            sale.placeHold("s" + i);
            sale.commitEvents();
          }
          assertThat(sendRequest("GET", "/internal/stock-returns", null).statusCode())
              .isEqualTo(503);
          assertThat(
                  sendRequest("GET", "/api/admin/sales/" + sale.id + "/history", null).statusCode())
              .isEqualTo(503);
          assertThat(sendRequest("GET", "/q/health/ready", null).statusCode()).isEqualTo(200);
          assertThat(sendToRedis(LLEN, sale.keys.outbox()).toLong()).isEqualTo(50);
        });
    waitUntilOutboxEmpty(sale);

    assertThat(readStoredOrders(sale)).hasSize(50);
  }
}
