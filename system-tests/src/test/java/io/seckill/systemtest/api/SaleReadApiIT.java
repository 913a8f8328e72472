package io.seckill.systemtest.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.harness.ApiClient;
import io.seckill.harness.ApiResponse;
import io.seckill.harness.SaleClient;
import io.seckill.harness.SaleEventStreamClient;
import java.net.URI;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

final class SaleReadApiIT extends AbstractSharedStackTest {
  private static final String CACHE_CONTROL = "cache-control";

  @Test
  void returnsNotModifiedUntilTheSaleChanges() throws Exception {
    SaleClient sale = openSale(5, 1);
    String route = "GET /api/sales/" + sale.id();
    ApiResponse firstResponse = operator.createAnonymousClient().send(route).requireSuccess();
    assertThat(firstResponse.getHeader(CACHE_CONTROL)).isEqualTo("public, max-age=0, s-maxage=1");
    assertThat(firstResponse.getHeader("set-cookie")).isEmpty();
    assertThat(
            operator
                .createAnonymousClient()
                .send("GET /api/sales")
                .requireSuccess()
                .getHeader(CACHE_CONTROL))
        .isEqualTo(firstResponse.getHeader(CACHE_CONTROL));

    ApiClient conditionalClient =
        operator
            .createAnonymousClient()
            .withHeader("If-None-Match", "W/" + firstResponse.getHeader("etag"));
    ApiResponse notModified = conditionalClient.send(route);
    assertThat(notModified.status()).isEqualTo(304);
    assertThat(notModified.getHeader(CACHE_CONTROL))
        .isEqualTo(firstResponse.getHeader(CACHE_CONTROL));

    ann.buyOneUnit(sale);
    assertThat(
            conditionalClient
                .send(route)
                .requireSuccess()
                .getJson()
                .at("/items/0/available")
                .asInt())
        .isEqualTo(4);
  }

  @Test
  void marksPrivateResponsesAndRejectionsAsNoStore() throws Exception {
    SaleClient sale = openSale(5, 1);
    ApiResponse order = ann.placeOrder(sale, 1).requireSuccess();
    assertThat(
            List.of(
                order,
                ann.placeOrder(sale, 1),
                ann.getOrder(order.getField("id")),
                ann.api().send("GET /api/orders"),
                ann.api().send("GET /api/addresses"),
                ann.api().send("GET /api/sales/" + sale.id() + "/waitlist"),
                ann.getQueueStatus(sale),
                admin.send("GET " + sale.getAdminPath()),
                operator.createAnonymousClient().send("GET /api/orders"),
                operator.createAnonymousClient().send("GET /api/time"),
                operator.createAnonymousClient().send("GET /api/sales/not-yet-made")))
        .allSatisfy(
            response ->
                assertThat(response.getHeader(CACHE_CONTROL))
                    .as("%s", response)
                    .isEqualTo("no-store"));
  }

  @Test
  void addsJitterToTheTtlOfCachedProducts() throws Exception {
    SaleClient sale =
        createSale(Stream.generate(() -> operator.createItem(1, 1)).limit(8).toList(), Map.of())
            .awaitState("open");
    try (Jedis redis = new Jedis(URI.create(stack.readStatus().path("redis").asText()))) {
      LongSummaryStatistics ttlSeconds =
          sale.skus().stream()
              .mapToLong(sku -> redis.ttl("sale:{" + sale.id() + "}:product:" + sku))
              .summaryStatistics();
      assertThat(ttlSeconds.getMin()).isPositive();
      // The server picks each TTL from a 30-minute range; 8 fall within 60 s with probability below
      // 1e-9.
      assertThat(ttlSeconds.getMax() - ttlSeconds.getMin()).isGreaterThan(60);
    }
  }

  @Test
  void streamsStockAndStateUntilTheSaleSettles() throws Exception {
    SaleClient sale = openSale(5, 2);
    String availablePointer = "/items/" + sale.getFirstSku() + "/available";
    try (SaleEventStreamClient events =
        new SaleEventStreamClient(operator.createAnonymousClient(), sale)) {
      assertThat(events.awaitEvent(any -> true).at(availablePointer).asInt()).isEqualTo(5);
      ann.placeOrder(sale, 2).requireSuccess();
      events.awaitEvent(event -> event.at(availablePointer).asInt() == 3);
      sale.sendAction("pause").requireSuccess();
      events.awaitEvent(event -> event.path("state").asText().equals("paused"));
      sale.settle();
      assertThat(events.readRemaining()).contains("\"state\":\"settled\"");
    }
    assertThat(
            operator
                .createAnonymousClient()
                .send("GET /api/sales/" + sale.id() + "/events")
                .status())
        .isEqualTo(204);
    assertThat(operator.createAnonymousClient().send("GET /api/sales/unknown/events").getOutcome())
        .isEqualTo("404 not-found");
  }
}
