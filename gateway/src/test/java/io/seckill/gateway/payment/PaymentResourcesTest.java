package io.seckill.gateway.payment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.equalTo;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.json.Json;
import io.seckill.domain.order.Order;
import io.seckill.domain.payment.PaymentNotification;
import io.seckill.domain.sale.AdmissionPolicy;
import io.seckill.domain.sale.SaleDefinition;
import io.seckill.gateway.GatewayTestBase;
import io.seckill.gateway.sale.LiveSaleFixture;
import io.seckill.runtime.webhook.WebhookSigner;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
class PaymentResourcesTest extends GatewayTestBase {
  private static final String UNMATCHED_PAYMENTS_PATH = "/internal/payments";

  private final String shopperId = generateId("shopper");

  @Test
  void submitsASignedEventToTheOrdersSale() {
    LiveSaleFixture sale = new LiveSaleFixture(redis);
    Order order = sale.addOrder(shopperId);
    sale.stubCommands(inventoryService, new CommandResult.OrderResult(order));

    sendEvent(order.id(), Instant.now()).then().statusCode(204);

    assertThat(sale.getCommands(inventoryService))
        .containsExactly(new SaleCommand.ApplyPayment(createNotification(order.id(), "pay_1")));
  }

  @Test
  void storesAPaymentForAnUnknownSaleOrOrder() {
    LiveSaleFixture sale = new LiveSaleFixture(redis);
    String unknownOrderId = sale.createOrder(shopperId).id();
    sale.stubCommands(
        inventoryService, new CommandResult.Rejected(ErrorCode.NOT_FOUND.toRejection()));
    orderService.stubRoute("POST", UNMATCHED_PAYMENTS_PATH, request -> null);

    sendEvent("unknown", Instant.now()).then().statusCode(204);
    sendEvent(unknownOrderId, Instant.now()).then().statusCode(204);

    assertThat(orderService.getRequests(UNMATCHED_PAYMENTS_PATH))
        .map(request -> request.parseBody(PaymentNotification.class))
        .containsExactly(
            createNotification("unknown", "pay_1"), createNotification(unknownOrderId, "pay_1"));
  }

  @Test
  void doesNotAcknowledgeAPaymentThatWasNotStored() {
    orderService.stubRoute(
        "POST", UNMATCHED_PAYMENTS_PATH, request -> ErrorCode.UNAVAILABLE.toRejection());

    sendEvent("unknown", Instant.now()).then().statusCode(503);
  }

  @Test
  void rejectsAnInvalidSignatureOrAnOldTimestamp() {
    givenAnonymous()
        .headers(
            "webhook-id",
            "msg_1",
            "webhook-timestamp",
            Instant.now().getEpochSecond(),
            "webhook-signature",
            "v1,AAAA")
        .body("{}")
        .post("/api/payments/webhook")
        .then()
        .statusCode(401);
    sendEvent("unknown", Instant.now().minusSeconds(600)).then().statusCode(401);

    assertThat(orderService.getRequests(UNMATCHED_PAYMENTS_PATH)).isEmpty();
  }

  @Test
  void acceptsATestPaymentOnlyFromTheOrdersShopper() {
    LiveSaleFixture sale =
        new LiveSaleFixture(redis, AdmissionPolicy.OPEN, SaleDefinition.PaymentMode.TEST);
    Order order = sale.addOrder(shopperId);
    sale.stubCommands(inventoryService, new CommandResult.OrderResult(order));
    String payPath = "/api/orders/" + order.id() + "/pay";

    givenShopper(generateId("other")).post(payPath).then().statusCode(404);
    givenShopper(shopperId).post(payPath).then().statusCode(200).body("id", equalTo(order.id()));

    assertThat(sale.getCommands(inventoryService))
        .containsExactly(
            new SaleCommand.ApplyPayment(createNotification(order.id(), "test_" + order.id())));
  }

  @Test
  void rejectsATestPaymentInAWebhookSale() {
    LiveSaleFixture sale =
        new LiveSaleFixture(redis, AdmissionPolicy.OPEN, SaleDefinition.PaymentMode.WEBHOOK);

    givenShopper(shopperId)
        .post("/api/orders/" + sale.addOrder(shopperId).id() + "/pay")
        .then()
        .statusCode(404);

    assertThat(sale.getCommands(inventoryService)).isEmpty();
  }

  private Response sendEvent(String orderId, Instant sentAt) {
    byte[] body =
        Json.toBytes(
            Map.of(
                "type",
                "payment.succeeded",
                "data",
                Map.of(
                    "orderId", orderId, "paymentId", "pay_1", "amount", 100, "currency", "eur")));
    String timestamp = String.valueOf(sentAt.getEpochSecond());
    String signature =
        new WebhookSigner(config.paymentSecret().getFirst()).sign("msg_1", timestamp, body);
    return givenAnonymous()
        .headers(
            "webhook-id", "msg_1", "webhook-timestamp", timestamp, "webhook-signature", signature)
        .body(body)
        .post("/api/payments/webhook");
  }

  private static PaymentNotification createNotification(String orderId, String paymentId) {
    return new PaymentNotification(
        PaymentNotification.Kind.SUCCEEDED, orderId, paymentId, 100, "EUR");
  }
}
