package io.seckill.orders.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.test.junit.QuarkusTest;
import io.seckill.domain.order.Order;
import io.seckill.orders.FakeSaleWriter;
import io.seckill.orders.OrderServiceTestBase;
import io.seckill.runtime.webhook.WebhookSigner;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class WebhookDeliveryTest extends OrderServiceTestBase {
  private static final String WEBHOOKS_PATH = "/api/admin/webhooks";
  private final MockWebhookReceiver receiver = new MockWebhookReceiver();

  @AfterEach
  void removeEndpoints() {
    getJson(WEBHOOKS_PATH)
        .get("items")
        .forEach(
            endpoint ->
                sendExpectingSuccess("DELETE", getEndpointPath(endpoint), null, Void.class));
    receiver.close();
  }

  @Test
  void sendsASignedEventForEachOrderChange() {
    JsonNode endpoint = postJson(WEBHOOKS_PATH, Map.of("url", receiver.getUrl() + "/hook?shop=é"));
    FakeSaleWriter sale = createSale(10);
    Order order =
        sale.payOrder(
            sale.placeHold(
                "zo%C3%AB",
                FakeSaleWriter.createAddress("Zoë"), new Order.Line(FakeSaleWriter.SHOE, 2, 100)),
            "pay-1");
    sale.enqueueCommit(sale.commitEvents());

    waitUntilAsserted(() -> assertThat(getDeliveries(endpoint, "&state=delivered")).hasSize(3));
    Map<String, JsonNode> dataByType =
        receiver.requests.stream()
            .map(MockWebhookReceiver.ReceivedRequest::parseBody)
            .collect(Collectors.toMap(body -> body.get("type").asText(), body -> body.get("data")));
    assertThat(dataByType).containsOnlyKeys("sale.opened", "order.held", "order.confirmed");
    assertThat(dataByType.get("sale.opened").get("id").asText()).isEqualTo(sale.id);
    assertThat(dataByType.get("order.held").get("state").asText()).isEqualTo("held");
    assertThat(dataByType.get("order.held").has("paymentId")).isFalse();
    assertThat(
            Stream.of("/id", "/shopper", "/total", "/paymentId", "/address/name")
                .map(field -> dataByType.get("order.confirmed").at(field).asText()))
        .containsExactly(order.id(), "zoë", "200", "pay-1", "Zoë");
    WebhookSigner signer = new WebhookSigner(endpoint.get("secret").asText());
    assertThat(receiver.requests)
        .allSatisfy(
            request -> {
              assertThat(
                      signer.verify(
                          request.getMessageId(),
                          request.headers().getFirst("webhook-timestamp"),
                          request.body().getBytes(UTF_8),
                          request.headers().getFirst("webhook-signature")))
                  .isTrue();
              assertThat("http://" + request.headers().getFirst("Host") + request.target())
                  .isEqualTo(receiver.getUrl() + "/hook?shop=%C3%A9");
            });
    assertThat(getJson(getEndpointPath(endpoint)).has("secret")).isFalse();
  }

  @Test
  void treatsARedirectAsAFailureAndRetriesWithTheSameId() {
    receiver.statusSupplier = () -> receiver.requests.size() == 1 ? 307 : 200;
    JsonNode endpoint = subscribeToHeldOrders(receiver);
    commitHeldOrder("ann");

    waitUntilAsserted(() -> assertThat(getDeliveries(endpoint, "&state=delivered")).hasSize(1));
    JsonNode delivery = getDeliveries(endpoint, "").getFirst();
    assertThat(delivery.get("attempts").findValuesAsText("status")).containsExactly("307", "200");
    assertThat(receiver.requests)
        .extracting(MockWebhookReceiver.ReceivedRequest::target)
        .containsExactly("/", "/");
    assertThat(receiver.requests)
        .extracting(MockWebhookReceiver.ReceivedRequest::getMessageId)
        .containsOnly(delivery.get("id").asText());
  }

  @Test
  void redeliversAFailedDeliveryWithoutErasedData() {
    receiver.statusSupplier = () -> 500;
    JsonNode endpoint = subscribeToHeldOrders(receiver);
    String shopperId = generateId("ann");
    FakeSaleWriter sale = commitHeldOrder(shopperId);
    waitUntilAsserted(
        () -> {
          executeSql(
              "update webhook_delivery set failure_count = ? where failure_count > 0 and endpoint = ?",
              WebhookDeliveryRepository.RETRY_DELAYS.size(),
              endpoint.get("id").asText());
          assertThat(getDeliveries(endpoint, "&state=failed")).hasSize(1);
        });
    sale.eraseShopper(shopperId);
    sale.commitEvents();
    sendExpectingSuccess("DELETE", "/internal/shoppers?shopper=" + shopperId, null, Void.class);
    receiver.requests.clear();
    receiver.statusSupplier = () -> 200;

    assertThat(
            postJson(getEndpointPath(endpoint) + "/deliveries/redeliver", null)
                .get("queued")
                .asInt())
        .isOne();
    waitUntilAsserted(() -> assertThat(getDeliveries(endpoint, "&state=delivered")).hasSize(1));
    postJson(
        getEndpointPath(endpoint)
            + "/deliveries/"
            + receiver.requests.getFirst().getMessageId()
            + "/redeliver",
        null);
    waitUntilAsserted(() -> assertThat(receiver.requests).hasSize(2));
    assertThat(receiver.requests)
        .allSatisfy(
            request ->
                assertThat(request.body())
                    .contains("erased:")
                    .doesNotContain(shopperId, "Orléans"));
  }

  @Test
  void isolatesABlockedReceiverFromOtherEndpointsAndIngest() {
    CompletableFuture<Integer> responseStatus = new CompletableFuture<>();
    try (MockWebhookReceiver blockedReceiver = new MockWebhookReceiver()) {
      blockedReceiver.statusSupplier = responseStatus::join;
      JsonNode blockedEndpoint = subscribeToHeldOrders(blockedReceiver);
      subscribeToHeldOrders(receiver);
      FakeSaleWriter sale = createSale(200);
      IntStream.range(0, 200).forEach(i -> sale.placeHold("s" + i));
      sale.commitEvents();

      waitUntilAsserted(() -> assertThat(receiver.requests).hasSize(200));
      assertThat(readStoredOrders(sale)).hasSize(200);
      assertThat(getDeliveries(blockedEndpoint, "&state=pending"))
          .hasSize(200)
          .allMatch(delivery -> delivery.get("attempts").isEmpty());
      responseStatus.complete(200);
      waitUntilAsserted(
          () -> assertThat(getDeliveries(blockedEndpoint, "&state=delivered")).hasSize(200));
    }
  }

  @Test
  void sendsPendingDeliveriesToAnUpdatedUrl() {
    JsonNode endpoint;
    try (MockWebhookReceiver oldReceiver = new MockWebhookReceiver()) {
      oldReceiver.statusSupplier = () -> 410;
      endpoint = subscribeToHeldOrders(oldReceiver);
      commitHeldOrder("ann");
      waitUntilAsserted(() -> assertThat(oldReceiver.requests).isNotEmpty());
      sendExpectingSuccess(
          "PUT", getEndpointPath(endpoint), Map.of("url", receiver.getUrl()), JsonNode.class);
    }

    waitUntilAsserted(() -> assertThat(receiver.requests).hasSize(1));
  }

  @Test
  void rejectsAnInvalidEndpointAndNamesTheField() {
    Map<Map<String, ?>, String> invalidFieldByBody =
        Map.of(
            Map.of(), "url",
            Map.of("url", receiver.getUrl().replace("http", "ftp")), "url",
            Map.of("url", receiver.getUrl().replace("//", "//me:pw@")), "url",
            Map.of("url", receiver.getUrl(), "events", List.of("order.shipped")), "events",
            Map.of("url", receiver.getUrl(), "events", List.of()), "events",
            Map.of("url", receiver.getUrl(), "secret", "whsec_AAAA"), "secret");
    invalidFieldByBody.forEach(
        (body, field) -> {
          HttpResponse<String> response = sendRequest("POST", WEBHOOKS_PATH, body);
          assertThat(response.statusCode()).isEqualTo(422);
          assertThat(response.body()).contains("\"field\":\"" + field);
        });
    assertThat(sendRequest("GET", WEBHOOKS_PATH + "/wh_0/deliveries", null).statusCode())
        .isEqualTo(404);
  }

  private FakeSaleWriter commitHeldOrder(String shopperId) {
    FakeSaleWriter sale = createSale(10);
    sale.placeHold(
        shopperId, FakeSaleWriter.createAddress("Ann"), new Order.Line(FakeSaleWriter.SHOE, 1, 1));
    sale.commitEvents();
    return sale;
  }

  private static JsonNode subscribeToHeldOrders(MockWebhookReceiver receiver) {
    return postJson(
        WEBHOOKS_PATH, Map.of("url", receiver.getUrl(), "events", List.of("order.held")));
  }

  private static List<JsonNode> getDeliveries(JsonNode endpoint, String filter) {
    return getAllItems(getEndpointPath(endpoint) + "/deliveries?limit=150" + filter);
  }

  private static String getEndpointPath(JsonNode endpoint) {
    return WEBHOOKS_PATH + "/" + endpoint.get("id").asText();
  }
}
