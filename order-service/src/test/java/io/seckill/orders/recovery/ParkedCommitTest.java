package io.seckill.orders.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.test.junit.QuarkusTest;
import io.seckill.domain.event.SaleCommit;
import io.seckill.domain.json.Json;
import io.seckill.domain.order.Order;
import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.IngestPosition;
import io.seckill.orders.FakeSaleWriter;
import io.seckill.orders.OrderServiceTestBase;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class ParkedCommitTest extends OrderServiceTestBase {
  @Test
  void parksARejectedCommitAndItsSuccessorsUntilReplay() {
    FakeSaleWriter sale = createSale(10);
    FakeSaleWriter otherSale = createSale(10);
    addShopperConstraint("mallory");
    List<Order> orders = new ArrayList<>();
    runWithRelayPaused(
        sale,
        () -> {
          for (String shopperId : List.of("ann", "bob", "cid", "mallory", "dan", "eve")) {
            orders.add(sale.placeHold(shopperId));
            sale.commitEvents();
          }
        });
    otherSale.placeHold("ann");
    otherSale.commitEvents();
    waitUntilOutboxEmpty(sale);
    waitUntilOutboxEmpty(otherSale);

    assertThat(readStoredOrders(sale)).isEqualTo(orders.subList(0, 3));
    assertThat(readStoredOrders(otherSale)).hasSize(1);
    JsonNode parkedSummary = findParkedSummary(sale).orElseThrow();
    assertThat(parkedSummary.get("events").asLong()).isEqualTo(3);
    assertThat(parkedSummary.get("reason").asText())
        .contains("rejected_shopper")
        .doesNotContain("Failing row");
    assertThat(parkedSummary.at("/orders/0").asText()).isEqualTo(orders.get(3).id());
    assertThat(auditSale(sale).differences()).singleElement().asString().contains("parked");
    assertThat(getJson("/internal/sales/" + sale.id + "/progress", IngestPosition.class))
        .isEqualTo(new IngestPosition(sale.getHead(), false));
    assertThat(replayParkedCommits(sale).get("applied").asLong()).isZero();
    String exportPath = "/api/admin/sales/" + sale.id + "/orders.csv";
    assertThat(sendRequest("GET", exportPath, null).statusCode()).isEqualTo(503);
    assertThat(sendRequest("GET", exportPath + "?partial=true", null).statusCode()).isEqualTo(200);
    assertThat(sendRequest("GET", "/api/admin/orders/" + orders.getLast().id(), null).statusCode())
        .isEqualTo(503);

    dropShopperConstraint();
    assertThat(replayParkedCommits(sale).has("parked")).isFalse();
    assertThat(readStoredOrders(sale)).isEqualTo(orders);
    assertThat(auditSale(sale).differences()).isEmpty();
  }

  @Test
  void parksACommitThatOversells() {
    FakeSaleWriter sale = createSale(1);
    sale.placeHold("ann");
    sale.commitEvents();
    sale.placeHold("bob");
    sale.commitEvents();
    waitUntilOutboxEmpty(sale);

    assertThat(readStoredOrders(sale)).hasSize(1);
    assertThat(findParkedSummary(sale).orElseThrow().get("reason").asText())
        .contains("never_oversold");
  }

  @Test
  void parksACommitWithAnIncompleteOrder() {
    FakeSaleWriter sale = createSale(10);
    sale.placeHold("ann");
    String corruptedJson = Json.toText(sale.commitWithoutOutbox()).replace("\"lines\"", "\"lost\"");
    sendToRedis(io.vertx.redis.client.Command.RPUSH, sale.keys.outbox(), corruptedJson);
    waitUntilOutboxEmpty(sale);

    assertThat(findParkedSummary(sale).orElseThrow().get("commits").asLong()).isOne();
  }

  @Test
  void appliesParkedCommitsOnceASequenceGapCloses() {
    FakeSaleWriter sale = createSale(10);
    sale.commitEvents();
    sale.placeHold("ann");
    SaleCommit missingCommit = sale.commitWithoutOutbox();
    sale.placeHold("bob");
    sale.commitEvents();
    waitUntilOutboxEmpty(sale);
    assertThat(replayParkedCommits(sale).at("/parked/reason").asText()).contains("has not arrived");
    assertThat(readStoredOrders(sale)).isEmpty();

    sale.enqueueCommit(missingCommit);
    waitUntilAsserted(() -> assertThat(readStoredOrders(sale)).hasSize(2));
    assertThat(findParkedSummary(sale)).isEmpty();
  }

  @Test
  void parksAnUpdateOfAnOrderThatPostgresLacks() {
    FakeSaleWriter sale = createSale(10);
    Order order = sale.placeHold("ann");
    sale.commitEvents();
    waitUntilOutboxEmpty(sale);
    executeSql("delete from sale_order where id = ?", order.id());
    sale.expireOrder(order);
    sale.commitEvents();
    waitUntilOutboxEmpty(sale);

    assertThat(findParkedSummary(sale).orElseThrow().get("reason").asText())
        .contains("only 0 of the 1 orders");
  }

  @Test
  void listsThePaymentsOfDiscardedCommitsAsDue() {
    FakeSaleWriter sale = createSale(10);
    sale.commitEvents();
    sale.placeHold("ann");
    sale.commitWithoutOutbox();
    // Postgres cannot store this payment id, which must not prevent recording the next payment.
    Order unstorableOrder = sale.payOrder(sale.placeHold("bob"), "pay\0");
    Order paidOrder = sale.payOrder(sale.placeHold("cid"), generateId("pay"));
    sale.commitEvents();
    waitUntilOutboxEmpty(sale);

    assertThat(sendRequest("DELETE", "/api/admin/parked/" + sale.id, null).statusCode())
        .isEqualTo(204);

    assertThat(getRefundReasons(paidOrder.id())).containsExactly("unknown-order");
    assertThat(getRefundReasons(unstorableOrder.id())).isEmpty();
    assertThat(sendRequest("DELETE", "/api/admin/parked/" + sale.id, null).statusCode())
        .isEqualTo(404);
  }

  @Test
  void treatsACommitThatOverlapsAParkedOneAsAFork() {
    FakeSaleWriter sale = createSale(10);
    sale.commitEvents();
    sale.placeHold("ann");
    Head missingHead = sale.commitWithoutOutbox().head();
    sale.placeHold("bob");
    Head parkedHead = sale.commitEvents().head();
    sale.resetHead(missingHead);
    sale.placeHold("cid");
    sale.commitEvents();
    waitUntilOutboxEmpty(sale);

    assertThat(getJson("/internal/sales/" + sale.id + "/progress", IngestPosition.class))
        .isEqualTo(new IngestPosition(parkedHead, true));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "oops", "null", "{}", "[1]", "{\"sale\":\"other\"}"})
  void parksAnUnreadableEntryWithoutBlockingLaterCommits(String entry) {
    FakeSaleWriter sale = createSale(10);
    sale.commitEvents();
    sendToRedis(io.vertx.redis.client.Command.RPUSH, sale.keys.outbox(), entry);
    sale.placeHold("ann");
    sale.commitEvents();
    waitUntilOutboxEmpty(sale);

    assertThat(readStoredOrders(sale)).hasSize(1);
    assertThat(findParkedSummary(sale).orElseThrow().get("reason").asText())
        .contains("not a readable commit");
    assertThat(replayParkedCommits(sale).has("parked")).isFalse();
  }

  private static Optional<JsonNode> findParkedSummary(FakeSaleWriter sale) {
    return getAllItems("/api/admin/parked?limit=2").stream()
        .filter(parkedSummary -> parkedSummary.get("sale").asText().equals(sale.id))
        .findAny();
  }

  private static JsonNode replayParkedCommits(FakeSaleWriter sale) {
    return postJson("/api/admin/parked/" + sale.id + "/replay", null);
  }
}
