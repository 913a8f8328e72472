package io.seckill.orders.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.seckill.domain.command.CommandBatch;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.event.SaleCommit;
import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.json.Json;
import io.seckill.domain.order.Order;
import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.IngestPosition;
import io.seckill.domain.sale.SaleState;
import io.seckill.orders.FakeSaleWriter;
import io.seckill.orders.OrderServiceTestBase;
import io.seckill.redis.keys.SaleKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class SaleRebuildResourceTest extends OrderServiceTestBase {

  @Test
  void restoresEveryRecordOfALostSale() {
    FakeSaleWriter sale = createSale(3000);
    List<SaleEvent> expectedEvents = new ArrayList<>();
    for (int commitIndex = 0; commitIndex < 5; commitIndex++) {
      IntStream.range(0, 500)
          .forEach(i -> expectedEvents.add(new SaleEvent.OrderChanged(sale.placeHold("s" + i))));
      sale.commitEvents();
    }
    Order paidOrder = sale.payOrder(sale.placeHold("ann"), generateId("pay"));
    expectedEvents.add(new SaleEvent.OrderChanged(paidOrder));
    expectedEvents.add(sale.joinWaitlist("bob", FakeSaleWriter.createAddress("Bob")));
    sale.moveStock("add:1", 5);
    expectedEvents.add(new SaleEvent.StockMoved("add:1", FakeSaleWriter.SHOE, 5));
    sale.commitEvents().events().stream()
        .filter(SaleEvent.PaymentChanged.class::isInstance)
        .forEach(expectedEvents::add);
    waitUntilOutboxEmpty(sale);
    sale.deleteKeys();

    SaleState state = rebuildSale(sale, 1);
    assertThat(state.head().epoch()).isEqualTo(2);
    assertThat(state.head().sequence()).isEqualTo(sale.getHead().sequence());
    assertThat(state.stock()).isEqualTo(sale.getStock());
    assertThat(rebuildSale(sale, 1)).isEqualTo(state);
    assertThat(getIngestPosition(sale)).isEqualTo(new IngestPosition(state.head(), false));
    assertThat(Set.copyOf(readRestoreEvents(sale))).isEqualTo(Set.copyOf(expectedEvents));
    assertThat(readRestoreEvents(sale)).hasSameSizeAs(expectedEvents);
  }

  @Test
  void rejectsAForkAndReportsItsEventsAsUnrecovered() {
    FakeSaleWriter sale = createSale(10);
    Order firstOrder = sale.placeHold("ann");
    Head forkPoint = sale.commitEvents().head();
    Order secondOrder = sale.placeHold("bob");
    Head lastAppliedHead = sale.commitEvents().head();
    waitUntilOutboxEmpty(sale);

    sale.resetHead(forkPoint);
    sale.expireOrder(firstOrder);
    Order unrecoveredOrder = sale.payOrder(sale.placeHold("cid"), generateId("pay"));
    sale.commitEvents();
    Order delayedOrder = sale.placeHold("dan");
    SaleCommit delayedCommit = sale.commitWithoutOutbox();
    waitUntilOutboxEmpty(sale);
    assertThat(getIngestPosition(sale)).isEqualTo(new IngestPosition(lastAppliedHead, true));
    assertThat(auditSale(sale).differences()).singleElement().asString().contains("has lost data");

    Head rebuiltHead = rebuildSale(sale, 1).head();
    sale.enqueueCommit(delayedCommit);
    sale.resetHead(rebuiltHead);
    Order orderAfterRebuild = sale.placeHold("eve");
    sale.commitEvents();
    waitUntilOutboxEmpty(sale);

    assertThat(readStoredOrders(sale)).containsExactly(firstOrder, secondOrder, orderAfterRebuild);
    assertThat(getIngestPosition(sale)).isEqualTo(new IngestPosition(sale.getHead(), false));
    assertThat(auditSale(sale).rebuilds())
        .singleElement()
        .satisfies(
            rebuild -> {
              assertThat(rebuild.afterSequence()).isEqualTo(lastAppliedHead.sequence());
              assertThat(rebuild.unrecoveredEvents()).isEqualTo(5);
              assertThat(rebuild.unrecoveredOrders())
                  .containsExactlyInAnyOrder(
                      firstOrder.id(), unrecoveredOrder.id(), delayedOrder.id());
              assertThat(rebuild.summary()).contains("after event " + lastAppliedHead.sequence());
            });
    assertThat(getRefundReasons(unrecoveredOrder.id())).containsExactly("unknown-order");
  }

  @Test
  void drainsTheOutboxAndDiscardsCommitsAfterAGap() {
    FakeSaleWriter sale = createSale(10);
    sendToRedis(io.vertx.redis.client.Command.SREM, SaleKeys.LIVE_SALES, sale.id);
    Order queuedOrder = sale.placeHold("ann");
    sale.commitEvents();
    sale.placeHold("bob");
    sale.commitWithoutOutbox();
    Order orderAfterGap = sale.placeHold("cid");
    sale.commitEvents();

    assertThat(rebuildSale(sale, 1).getStock(FakeSaleWriter.SHOE).held()).isOne();
    assertThat(readRestoreEvents(sale)).containsExactly(new SaleEvent.OrderChanged(queuedOrder));
    assertThat(auditSale(sale).rebuilds().getFirst().unrecoveredOrders())
        .containsExactly(orderAfterGap.id());
  }

  @Test
  void rejectsARebuildUntilFailedCommitsAreDiscarded() {
    FakeSaleWriter sale = createSale(10);
    sale.commitEvents();
    addShopperConstraint("trudy");
    Order parkedOrder = sale.placeHold("trudy");
    sale.commitEvents();
    waitUntilOutboxEmpty(sale);

    assertThat(
            sendRequest("POST", "/internal/sales/" + sale.id + "/rebuild?epoch=1", null)
                .statusCode())
        .isEqualTo(503);
    assertThat(sendRequest("DELETE", "/api/admin/parked/" + sale.id, null).statusCode())
        .isEqualTo(204);
    assertThat(getIngestPosition(sale).forked()).isTrue();
    assertThat(rebuildSale(sale, 1).getStock(FakeSaleWriter.SHOE).held()).isZero();
    assertThat(auditSale(sale).rebuilds().getFirst().unrecoveredOrders())
        .containsExactly(parkedOrder.id());
  }

  @Test
  void restoresUnitsRestockedAfterTheSealAsSold() {
    FakeSaleWriter sale = createSale(10);
    Order paidOrder = sale.payOrder(sale.placeHold("ann"), generateId("pay"));
    sale.sealSale();
    postJson(
        CommandBatch.getPath(sale.id),
        new CommandBatch(List.of(new SaleCommand.RevokeOrder(paidOrder.id(), true))));

    assertThat(rebuildSale(sale, 1).stock()).isEqualTo(sale.getStock());
    assertThat(((SaleEvent.OrderChanged) readRestoreEvents(sale).getFirst()).order().allocation())
        .isEqualTo(Order.Allocation.SOLD);
  }

  @Test
  void returns404ForASaleWithoutAppliedEvents() {
    FakeSaleWriter sale = createSale(10);

    assertThat(getIngestPosition(sale)).isEqualTo(new IngestPosition(Head.NONE, false));
    assertThat(
            sendRequest("POST", "/internal/sales/" + sale.id + "/rebuild?epoch=1", null)
                .statusCode())
        .isEqualTo(404);
    assertThat(sendRequest("GET", "/internal/sales/" + sale.id + "/restore", null).statusCode())
        .isEqualTo(404);
  }

  @Test
  void resetsASaleWhoseFirstCommitWasLost() {
    FakeSaleWriter sale = createSale(10);
    sale.commitWithoutOutbox();
    sale.placeHold("ann");
    sale.commitEvents();

    assertThat(
            sendRequest("POST", "/internal/sales/" + sale.id + "/rebuild?epoch=1", null)
                .statusCode())
        .isEqualTo(404);
    assertThat(getIngestPosition(sale)).isEqualTo(new IngestPosition(Head.NONE, false));
  }

  private static SaleState rebuildSale(FakeSaleWriter sale, long epoch) {
    return sendExpectingSuccess(
        "POST", "/internal/sales/" + sale.id + "/rebuild?epoch=" + epoch, null, SaleState.class);
  }

  private static IngestPosition getIngestPosition(FakeSaleWriter sale) {
    return getJson("/internal/sales/" + sale.id + "/progress", IngestPosition.class);
  }

  private static List<SaleEvent> readRestoreEvents(FakeSaleWriter sale) {
    return getAllItems("/internal/sales/" + sale.id + "/restore?").stream()
        .map(event -> Json.MAPPER.convertValue(event, SaleEvent.class))
        .toList();
  }
}
