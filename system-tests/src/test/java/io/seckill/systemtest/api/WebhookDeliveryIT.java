package io.seckill.systemtest.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.harness.ApiResponse;
import io.seckill.harness.SaleClient;
import io.seckill.systemtest.support.MockPaymentProvider;
import io.seckill.systemtest.support.MockWebhookEndpoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** Isolated, because an endpoint receives the events of every sale. */
@Isolated
final class WebhookDeliveryIT extends AbstractSharedStackTest {
  private final List<String> endpointPaths = new ArrayList<>();

  @AfterEach
  void deleteEndpoints() {
    endpointPaths.forEach(path -> admin.send("DELETE " + path).requireSuccess());
  }

  @Test
  void deliversASignedEventWithTheOrdersAddress() throws Exception {
    try (MockWebhookEndpoint receiver = new MockWebhookEndpoint(() -> 204)) {
      String secret = addEndpoint(receiver, "order.confirmed", "sale.paused").getField("secret");
      SaleClient sale = openSale(1, 1, LONG_HOLDS);
      String orderId =
          ann.placeOrder(sale, "k", buildShippedOrderRequest(ann, sale))
              .requireSuccess()
              .getField("id");
      paymentProvider.payOrder(orderId);
      sale.sendAction("pause").requireSuccess();

      waitUntilAsserted(() -> assertThat(receiver.findDeliveries(sale.id())).hasSize(1));
      waitUntilAsserted(() -> assertThat(receiver.findDeliveries(orderId)).hasSize(1));
      MockWebhookEndpoint.ReceivedWebhook delivery = receiver.findDeliveries(orderId).getFirst();
      assertThat(delivery.signature())
          .isEqualTo(
              MockPaymentProvider.computeSignature(
                  secret, delivery.id(), delivery.timestamp(), delivery.body()));
      assertThat(
              Stream.of("/type", "/data/shopper", "/data/address/name")
                  .map(field -> delivery.parseBody().at(field).asText()))
          .containsExactly("order.confirmed", ann.id(), "Zoë Müller");
    }
  }

  @Test
  void treatsARedirectAsAFailureThenRetriesAndRedelivers() throws Exception {
    AtomicInteger status = new AtomicInteger(307);
    try (MockWebhookEndpoint receiver = new MockWebhookEndpoint(status::get)) {
      addEndpoint(receiver, "order.confirmed");
      String deliveriesPath = endpointPaths.getFirst() + "/deliveries";
      String orderId = ann.buyOneUnit(openSale(1, 1));
      Supplier<JsonNode> findLogEntry =
          () ->
              operator.listAll(deliveriesPath).stream()
                  .filter(entry -> entry.path("subject").asText().equals(orderId))
                  .findAny()
                  .orElseThrow();

      waitUntilAsserted(() -> assertThat(receiver.findDeliveries(orderId)).isNotEmpty());
      status.set(200);
      waitUntilAsserted(
          () -> assertThat(findLogEntry.get().path("state").asText()).isEqualTo("delivered"));
      assertThat(findLogEntry.get().findValuesAsText("status")).contains("307", "200");

      int deliveryCount = receiver.findDeliveries(orderId).size();
      admin
          .send(
              "POST "
                  + deliveriesPath
                  + "/"
                  + findLogEntry.get().path("id").asText()
                  + "/redeliver")
          .requireSuccess();
      waitUntilAsserted(
          () -> assertThat(receiver.findDeliveries(orderId)).hasSize(deliveryCount + 1));
      assertThat(receiver.findDeliveries(orderId))
          .extracting(MockWebhookEndpoint.ReceivedWebhook::id)
          .containsOnly(findLogEntry.get().path("id").asText());
      assertThat(receiver.getDeliveries())
          .extracting(MockWebhookEndpoint.ReceivedWebhook::path)
          .containsOnly("/hook");
    }
  }

  @Test
  void isolatesABlockedEndpointFromOthersAndFromIngestion() throws Exception {
    CompletableFuture<Integer> blockedStatus = new CompletableFuture<>();
    try (MockWebhookEndpoint blockedReceiver = new MockWebhookEndpoint(blockedStatus::join);
        MockWebhookEndpoint responsiveReceiver = new MockWebhookEndpoint(() -> 204)) {
      addEndpoint(blockedReceiver, "order.confirmed");
      addEndpoint(responsiveReceiver, "order.confirmed");
      SaleClient sale = openSale(100, 100);
      List<String> orderIds = Stream.generate(() -> ann.buyOneUnit(sale)).limit(100).toList();

      waitUntilAsserted(
          () ->
              assertThat(orderIds)
                  .allMatch(orderId -> responsiveReceiver.findDeliveries(orderId).size() == 1));
      assertThat(sale.exportRows()).hasSize(100);
      assertThat(blockedReceiver.getDeliveries()).isEmpty();
    } finally {
      blockedStatus.complete(204);
    }
  }

  private ApiResponse addEndpoint(MockWebhookEndpoint receiver, String... events) {
    ApiResponse endpoint =
        admin
            .send("POST /api/admin/webhooks", Map.of("url", receiver.getUrl(), "events", events))
            .requireSuccess();
    endpointPaths.add("/api/admin/webhooks/" + endpoint.getField("id"));
    return endpoint;
  }
}
