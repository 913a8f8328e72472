package io.seckill.orders.sealedsale;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.test.junit.QuarkusTest;
import io.seckill.domain.command.CommandBatch;
import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.order.Order;
import io.seckill.domain.order.OrderIds;
import io.seckill.domain.order.OrderRequest;
import io.seckill.domain.payment.PaymentNotification;
import io.seckill.domain.sale.AuditReport;
import io.seckill.domain.sale.StockReturns;
import io.seckill.orders.FakeSaleWriter;
import io.seckill.orders.OrderServiceTestBase;
import io.seckill.orders.repository.OrderRepository;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class SealedSaleTest extends OrderServiceTestBase {
  private static final OrderRequest ONE_SHOE =
      new OrderRequest(Map.of(FakeSaleWriter.SHOE, 1L), null);
  private static final CommandResult ENDED =
      new CommandResult.Rejected(ErrorCode.ENDED.toRejection());

  private FakeSaleWriter sale;
  private Order paidOrder;
  private Order expiredOrder;

  @BeforeEach
  void placeOrders() {
    sale = createSale(10);
    paidOrder = sale.payOrder(sale.placeHold("ann"), generateId("pay"));
    expiredOrder = sale.expireOrder(sale.placeHold("bob"));
    sale.commitEvents();
  }

  @Test
  void returns503UntilPostgresHasTheSeal() {
    waitUntilOutboxEmpty(sale);
    runWithRelayPaused(
        sale,
        () -> {
          Order unappliedOrder = sale.expireOrder(sale.placeHold("cid"));
          sale.sealSale();
          assertThat(
                  sendRequest(
                          "POST",
                          CommandBatch.getPath(sale.id),
                          new CommandBatch(List.of(new SaleCommand.LeaveWaitlist("ann"))))
                      .statusCode())
              .isEqualTo(503);
          assertThat(
                  sendRequest(
                          "POST",
                          "/internal/payments",
                          createNotification(
                              PaymentNotification.Kind.SUCCEEDED,
                              unappliedOrder.id(),
                              generateId("pay")))
                      .statusCode())
              .isEqualTo(503);
        });
  }

  @Test
  void replaysRetriesAndRejectsNewOrdersAsEnded() {
    sale.sealSale();
    SaleCommand.PlaceOrder retryCommand =
        new SaleCommand.PlaceOrder("ann", paidOrder.idempotencyKey(), ONE_SHOE, null);

    assertThat(
            submitCommands(
                retryCommand,
                new SaleCommand.JoinWaitlist(retryCommand),
                new SaleCommand.PlaceOrder(
                    "ann",
                    paidOrder.idempotencyKey(),
                    new OrderRequest(Map.of(FakeSaleWriter.SHOE, 2L), null),
                    null),
                new SaleCommand.PlaceOrder("bob", paidOrder.idempotencyKey(), ONE_SHOE, null),
                new SaleCommand.JoinWaitlist(new SaleCommand.PlaceOrder("ann", "", ONE_SHOE, null)),
                new SaleCommand.LeaveWaitlist("ann")))
        .containsExactly(
            new CommandResult.OrderResult(paidOrder),
            new CommandResult.OrderResult(paidOrder),
            new CommandResult.Rejected(ErrorCode.IDEMPOTENCY_KEY_REUSED.toRejection()),
            ENDED,
            ENDED,
            new CommandResult.Success());
  }

  @Test
  void rejectsCancellationOfAPaidOrderOrAnotherShoppersOrder() {
    sale.sealSale();

    assertThat(
            submitCommands(
                new SaleCommand.CancelOrder("ann", paidOrder.id()),
                new SaleCommand.CancelOrder("ann", expiredOrder.id()),
                new SaleCommand.CancelOrder("bob", expiredOrder.id())))
        .containsExactly(
            new CommandResult.Rejected(paidOrder.checkCancellation(true)),
            new CommandResult.Rejected(OrderRepository.createNotFoundRejection()),
            new CommandResult.OrderResult(expiredOrder));
  }

  @Test
  void revocationCreatesARefundDueAndRestocksAtMostOnce() {
    sale.sealSale();
    submitCommands(new SaleCommand.RevokeOrder(paidOrder.id(), false));
    assertThat(getOrderState(paidOrder)).isEqualTo("refund-due");
    assertThat(getRefundReasons(paidOrder.id())).containsExactly("order-cancelled");
    assertThat(getStockReturns()).isEmpty();

    submitCommands(
        new SaleCommand.RevokeOrder(paidOrder.id(), true),
        new SaleCommand.RevokeOrder(paidOrder.id(), true));
    assertThat(getStockReturns())
        .containsExactly(
            new StockReturns.Entry("restock:" + paidOrder.id(), sale.id, FakeSaleWriter.SHOE, 1));
    postJson("/internal/stock-returns/credited", new StockReturns(getStockReturns()));
    submitCommands(new SaleCommand.RevokeOrder(paidOrder.id(), true));
    assertThat(getStockReturns()).isEmpty();

    AuditReport audit = auditSale(sale);
    assertThat(audit.differences()).isEmpty();
    assertThat(audit.sealed()).isTrue();
    assertThat(audit.postgresItems())
        .contains(new AuditReport.Item(FakeSaleWriter.SHOE, 10, 9, 0, 1));
  }

  @Test
  void listsALatePaymentAsDueUntilItIsRefunded() {
    sale.sealSale();
    waitUntilOutboxEmpty(sale);
    sale.deleteKeys();
    String paymentId = generateId("pay");
    for (int deliveryIndex = 0; deliveryIndex < 2; deliveryIndex++) {
      assertThat(
              sendRequest(
                      "POST",
                      "/internal/payments",
                      createNotification(
                          PaymentNotification.Kind.SUCCEEDED, expiredOrder.id(), paymentId))
                  .statusCode())
          .isEqualTo(204);
    }
    assertThat(getOrderState(expiredOrder)).isEqualTo("refund-due");
    assertThat(getRefundReasons(expiredOrder.id())).containsExactly("too-late");

    submitCommands(
        new SaleCommand.ApplyPayment(
            createNotification(PaymentNotification.Kind.REFUNDED, expiredOrder.id(), paymentId)));
    assertThat(getOrderState(expiredOrder)).isEqualTo("refunded");
    assertThat(getRefundReasons(expiredOrder.id())).isEmpty();
  }

  @Test
  void listsASecondPaymentAsDueWithoutChangingTheOrder() {
    sale.payOrder(paidOrder, generateId("pay"));
    sale.sealSale();
    postJson(
        "/internal/payments",
        createNotification(PaymentNotification.Kind.SUCCEEDED, paidOrder.id(), generateId("pay")));

    JsonNode order = getJson("/api/admin/orders/" + paidOrder.id());
    assertThat(order.get("state").asText()).isEqualTo("confirmed");
    assertThat(order.get("shopper").asText()).isEqualTo("ann");
    assertThat(order.get("payments")).hasSize(3);
    assertThat(getRefundReasons(paidOrder.id())).containsExactly("already-paid", "already-paid");
  }

  @Test
  void listsAPaymentForAnyUnknownOrderIdAsDue() {
    for (String orderId :
        List.of(
            generateId("nonsense"),
            OrderIds.format(sale.id, 1, 999),
            OrderIds.format(generateId("never"), 1, 1))) {
      String paymentId = generateId("pay");
      postJson(
          "/internal/payments",
          createNotification(PaymentNotification.Kind.FAILED, orderId, paymentId));
      assertThat(getRefundReasons(orderId)).isEmpty();
      postJson(
          "/internal/payments",
          createNotification(PaymentNotification.Kind.SUCCEEDED, orderId, paymentId));
      assertThat(getRefundReasons(orderId)).containsExactly("unknown-order");
      postJson(
          "/internal/payments",
          createNotification(PaymentNotification.Kind.REFUNDED, orderId, paymentId));
      assertThat(getRefundReasons(orderId)).isEmpty();
    }
  }

  @Test
  void rejectsUnknownOrdersInvalidRequestsAndOtherCommands() {
    sale.sealSale();
    String unknownOrderId = OrderIds.format(sale.id, 1, 999);
    CommandResult notFoundResult =
        new CommandResult.Rejected(OrderRepository.createNotFoundRejection());

    assertThat(
            submitCommands(
                new SaleCommand.CancelOrder("ann", unknownOrderId),
                new SaleCommand.RevokeOrder(unknownOrderId, true),
                new SaleCommand.RevokeOrder(OrderIds.format("other", 1, 1), true),
                new SaleCommand.EnterRaffle(
                    new SaleCommand.PlaceOrder("ann", paidOrder.idempotencyKey(), ONE_SHOE, null)),
                new SaleCommand.EraseShopper("cid", "erased:1"),
                new SaleCommand.SetAdmissionRate(5, null)))
        .containsExactly(
            notFoundResult,
            notFoundResult,
            notFoundResult,
            new CommandResult.OrderResult(paidOrder),
            new CommandResult.Success(),
            ENDED);
    assertThat(
            submitCommands(
                new SaleCommand.PlaceOrder(
                    "ann", "key", new OrderRequest(Map.of("UNKNOWN", 1L), null), null)))
        .singleElement()
        .isInstanceOf(CommandResult.Rejected.class)
        .isNotEqualTo(ENDED);
  }

  @Test
  void appliesAPaymentAndItsRefundInOneBatch() {
    sale.sealSale();
    String paymentId = generateId("pay");

    submitCommands(
        new SaleCommand.ApplyPayment(
            createNotification(PaymentNotification.Kind.SUCCEEDED, expiredOrder.id(), paymentId)),
        new SaleCommand.ApplyPayment(
            createNotification(PaymentNotification.Kind.REFUNDED, expiredOrder.id(), paymentId)));

    JsonNode order = getJson("/api/admin/orders/" + expiredOrder.id());
    assertThat(order.get("state").asText()).isEqualTo("refunded");
    assertThat(order.at("/payments/0/heard")).hasSize(2);
    assertThat(getRefundReasons(expiredOrder.id())).isEmpty();
  }

  @Test
  void listsALatePaymentWithTheWrongAmountAsDue() {
    sale.sealSale();

    postJson(
        "/internal/payments",
        new PaymentNotification(
            PaymentNotification.Kind.SUCCEEDED, expiredOrder.id(), generateId("pay"), 1, "EUR"));

    assertThat(getOrderState(expiredOrder)).isEqualTo("expired");
    assertThat(getRefundReasons(expiredOrder.id())).containsExactly("wrong-amount");
  }

  @Test
  void returns503ForAPaymentOfAnOrderThatOnlyPostgresHas() {
    waitUntilOutboxEmpty(sale);
    sale.deleteKeys();

    assertThat(
            sendRequest(
                    "POST",
                    "/internal/payments",
                    createNotification(
                        PaymentNotification.Kind.SUCCEEDED, expiredOrder.id(), generateId("pay")))
                .statusCode())
        .isEqualTo(503);
    assertThat(getRefundReasons(expiredOrder.id())).isEmpty();
  }

  @Test
  void listsAPaymentWithTwoRowsOnceAndAcceptsARefundInEither() {
    sale.sealSale();
    String paymentId = generateId("pay");
    String unknownOrderId = OrderIds.format(sale.id, 1, 999);

    postJson(
        "/internal/payments",
        createNotification(PaymentNotification.Kind.SUCCEEDED, unknownOrderId, paymentId));
    assertThat(getRefundReasons(unknownOrderId)).containsExactly("unknown-order");

    postJson(
        "/internal/payments",
        createNotification(PaymentNotification.Kind.SUCCEEDED, expiredOrder.id(), paymentId));
    assertThat(getRefundReasons(unknownOrderId)).isEmpty();
    assertThat(getRefundReasons(expiredOrder.id())).containsExactly("too-late");

    postJson(
        "/internal/payments",
        createNotification(PaymentNotification.Kind.REFUNDED, unknownOrderId, paymentId));
    assertThat(getRefundReasons(expiredOrder.id())).isEmpty();
  }

  private List<CommandResult> submitCommands(SaleCommand... commands) {
    return sendExpectingSuccess(
            "POST",
            CommandBatch.getPath(sale.id),
            new CommandBatch(List.of(commands)),
            CommandBatch.Result.class)
        .results();
  }

  private List<StockReturns.Entry> getStockReturns() {
    return getJson("/internal/stock-returns", StockReturns.class).items().stream()
        .filter(entry -> entry.saleId().equals(sale.id))
        .toList();
  }

  private static PaymentNotification createNotification(
      PaymentNotification.Kind kind, String orderId, String paymentId) {
    return new PaymentNotification(kind, orderId, paymentId, FakeSaleWriter.PRICE, "EUR");
  }

  private static String getOrderState(Order order) {
    return getJson("/api/admin/orders/" + order.id()).get("state").asText();
  }
}
