package io.seckill.inventory.decision;

import static io.seckill.inventory.decision.SaleSimulator.createOrderCommand;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.RejectionException;
import io.seckill.domain.order.Order;
import io.seckill.domain.order.OrderRequest;
import io.seckill.domain.payment.Payment;
import io.seckill.domain.payment.PaymentNotification;
import io.seckill.domain.sale.SaleDefinition;
import io.seckill.domain.sale.Stock;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Boundary cases of each rule, on a sale with two units of A and a limit of two. */
class SaleStateMachineTest {
  private static final long EXPIRY_MILLIS = SaleSimulator.HOLD_MILLIS + SaleSimulator.GRACE_MILLIS;
  private static final long ENDS_AT = SaleSimulator.START_MILLIS + 1_000_000;

  private final SaleSimulator simulator =
      new SaleSimulator(
          SaleSimulator.createDefinition(
              "noon", SaleDefinition.PaymentMode.WEBHOOK, 2, SaleSimulator.START_MILLIS, ENDS_AT),
          Map.of("A", 2L, "B", 1L));

  @Test
  void allocatesAllLinesOrNone() {
    OrderRequest twoLineRequest = new OrderRequest(Map.of("A", 1L, "B", 2L), null);
    assertThat(executeForErrorCode(new SaleCommand.PlaceOrder("ann", "k", twoLineRequest, null)))
        .isEqualTo(ErrorCode.NOT_ENOUGH);
    assertThat(simulator.sale.getStock("A").available()).isEqualTo(2);
  }

  @Test
  void replaysAnOrderAfterTheSaleHasEnded() {
    Order order = executeForOrder(createOrderCommand("ann", "k", 2));
    simulator.nowMillis = ENDS_AT;
    assertThat(executeForOrder(createOrderCommand("ann", "k", 2)).id()).isEqualTo(order.id());
    assertThat(executeForErrorCode(createOrderCommand("ann", "k", 1)))
        .isEqualTo(ErrorCode.IDEMPOTENCY_KEY_REUSED);
    assertThat(executeForErrorCode(createOrderCommand("bob", "k", 1))).isEqualTo(ErrorCode.ENDED);
  }

  @Test
  void staysEndedWhenTheClockStepsBack() {
    simulator.advanceClock(ENDS_AT - SaleSimulator.START_MILLIS);
    simulator.nowMillis = SaleSimulator.START_MILLIS + 5;
    assertThat(executeForErrorCode(createOrderCommand("ann", "k", 1))).isEqualTo(ErrorCode.ENDED);
  }

  @Test
  void expiresAHoldExactlyWhenItsGracePeriodEnds() {
    executeForOrder(createOrderCommand("ann", "k", 2));
    simulator.advanceClock(EXPIRY_MILLIS - 1);
    assertThat(executeForErrorCode(createOrderCommand("bob", "k", 1)))
        .isEqualTo(ErrorCode.ALL_HELD);
    simulator.advanceClock(1);
    assertThat(executeForOrder(createOrderCommand("bob", "k", 1)).state())
        .isEqualTo(Order.State.HELD);
  }

  @Test
  void rejectsAShopperWithFiveAbandonedHolds() {
    for (int i = 0; i < 5; i++) {
      Order order = executeForOrder(createOrderCommand("ann", "k" + i, 1));
      if (i % 2 == 0) {
        executeForOrder(new SaleCommand.CancelOrder("ann", order.id()));
      }
      simulator.advanceClock(EXPIRY_MILLIS);
    }
    assertThat(executeForErrorCode(createOrderCommand("ann", "k5", 1)))
        .isEqualTo(ErrorCode.LIMIT_REACHED);
  }

  @Test
  void confirmsALatePaymentOnlyIfUnitsAreAvailable() {
    Order firstOrder = executeForOrder(createOrderCommand("ann", "k", 1));
    Order secondOrder = executeForOrder(createOrderCommand("bob", "k", 1));
    simulator.advanceClock(EXPIRY_MILLIS);
    executeForOrder(createOrderCommand("cat", "k", 1));
    assertThat(payOrder(firstOrder).state()).isEqualTo(Order.State.CONFIRMED);
    assertThat(payOrder(secondOrder).state()).isEqualTo(Order.State.REFUND_DUE);
    assertThat(simulator.sale.getStock("A")).isEqualTo(new Stock(2, 0, 1, 1, 0, null));
  }

  @Test
  void ignoresTheWaitlistForALatePaymentAfterTheEnd() {
    Order order = executeForOrder(createOrderCommand("ann", "k", 2));
    simulator.executeBatch(new SaleCommand.JoinWaitlist(createOrderCommand("bob", "k", 1)));
    simulator.executeBatch(new SaleCommand.ChangeLifecycle(SaleCommand.LifecycleAction.END, null));
    simulator.advanceClock(EXPIRY_MILLIS);
    assertThat(payOrder(order).state()).isEqualTo(Order.State.CONFIRMED);
  }

  @Test
  void appliesARefundResentWithTheCorrectOrderId() {
    Order paidOrder = payOrder(executeForOrder(createOrderCommand("ann", "k", 1)));
    Order otherOrder = executeForOrder(createOrderCommand("bob", "k", 1));
    assertThat(
            Stream.of(otherOrder, paidOrder)
                .map(
                    referencedOrder ->
                        new PaymentNotification(
                            PaymentNotification.Kind.REFUNDED,
                            referencedOrder.id(),
                            paidOrder.paymentId(),
                            paidOrder.getTotal(),
                            "EUR"))
                .map(refund -> executeForOrder(new SaleCommand.ApplyPayment(refund)).state()))
        .containsExactly(Order.State.HELD, Order.State.REFUNDED);
  }

  @Test
  void limitsReleasedOrdersPerShopper() {
    for (int i = 0; i < PurchaseHandler.MAX_RELEASED_ORDERS; i++) {
      executeForOrder(
          new SaleCommand.RevokeOrder(
              executeForOrder(createOrderCommand("ann", "k" + i, 1)).id(), true));
    }
    assertThat(executeForErrorCode(createOrderCommand("ann", "more", 1)))
        .isEqualTo(ErrorCode.LIMIT_REACHED);
  }

  @Test
  void rejectsAWaitlistKeyReusedForAnotherRequest() {
    executeForOrder(createOrderCommand("ann", "k", 2));
    simulator.executeBatch(new SaleCommand.JoinWaitlist(createOrderCommand("bob", "k", 1)));
    assertThat(executeForErrorCode(new SaleCommand.JoinWaitlist(createOrderCommand("bob", "k", 2))))
        .isEqualTo(ErrorCode.IDEMPOTENCY_KEY_REUSED);
  }

  @Test
  void reservesReleasedUnitsForTheWaitlistInOrder() {
    Order heldOrder = executeForOrder(createOrderCommand("ann", "k", 1));
    payOrder(executeForOrder(createOrderCommand("bob", "k", 1)));
    simulator.executeBatch(
        new SaleCommand.JoinWaitlist(createOrderCommand("requests-two", "k", 2)));
    simulator.executeBatch(new SaleCommand.JoinWaitlist(createOrderCommand("first", "k", 1)));
    simulator.executeBatch(new SaleCommand.JoinWaitlist(createOrderCommand("second", "k", 1)));

    List<CommandResult> results =
        simulator.executeBatch(
            List.of(
                new SaleCommand.CancelOrder("ann", heldOrder.id()),
                createOrderCommand("not-waitlisted", "k", 1)));
    assertThat(((CommandResult.Rejected) results.getLast()).rejection().code())
        .isEqualTo(ErrorCode.ALL_HELD);
    simulator.advanceClock(0);
    assertThat(simulator.listOrders("first"))
        .extracting(Order::state)
        .containsExactly(Order.State.HELD);
    assertThat(simulator.getRecords(RecordType.WAITLIST_ENTRIES))
        .containsOnlyKeys("requests-two", "second");

    simulator.advanceClock(EXPIRY_MILLIS);
    assertThat(simulator.listOrders("second"))
        .extracting(Order::state)
        .containsExactly(Order.State.HELD);
  }

  @Test
  void promotesInOrderAcrossWaitlistPages() {
    executeForOrder(createOrderCommand("ann", "k", 2));
    List<String> shopperIds =
        IntStream.range(0, 3 * BatchInput.PAGE_SIZE).mapToObj(i -> "s" + i).toList();
    simulator.executeBatch(
        shopperIds.stream()
            .<SaleCommand>map(
                shopperId -> new SaleCommand.JoinWaitlist(createOrderCommand(shopperId, "k", 1)))
            .toList());
    int addedUnits = 2 * BatchInput.PAGE_SIZE + 7;
    simulator.executeBatch(new SaleCommand.MoveStock("more", "A", addedUnits, null));
    simulator.advanceClock(0);
    assertThat(
            simulator.getRecords(RecordType.ORDERS).values().stream().skip(1).map(Order::shopperId))
        .isEqualTo(shopperIds.subList(0, addedUnits));
  }

  @Test
  void appliesBackpressureOnlyToNewOrders() {
    Order order = executeForOrder(createOrderCommand("ann", "k", 1));
    simulator.outboxFull = true;
    assertThat(executeForErrorCode(createOrderCommand("bob", "k", 1)))
        .isEqualTo(ErrorCode.UNAVAILABLE);
    assertThat(executeForErrorCode(createOrderCommand("bob", "k", 2)))
        .isEqualTo(ErrorCode.NOT_ENOUGH);
    assertThat(executeForOrder(createOrderCommand("ann", "k", 1))).isEqualTo(order);
    assertThat(payOrder(order).state()).isEqualTo(Order.State.CONFIRMED);
  }

  @Test
  void rejectsAStaleRevision() {
    long revision = simulator.sale.status().revision();
    simulator.executeBatch(
        new SaleCommand.ChangeLifecycle(SaleCommand.LifecycleAction.PAUSE, revision));
    assertThat(executeForErrorCode(new SaleCommand.SetEndTime(ENDS_AT + 1, revision)))
        .isEqualTo(ErrorCode.STALE);
  }

  @Test
  void rejectsCommandsForAnUnknownOrder() {
    String orderId = "ord_noon_1_999";
    assertThat(
            Stream.of(
                    new SaleCommand.CancelOrder("ann", orderId),
                    new SaleCommand.RevokeOrder(orderId, true),
                    new SaleCommand.ApplyPayment(
                        new PaymentNotification(
                            PaymentNotification.Kind.SUCCEEDED, orderId, "pay", 1, "EUR")))
                .map(this::executeForErrorCode))
        .containsOnly(ErrorCode.NOT_FOUND);
  }

  @Test
  void appliesBackpressureToANewWaitlistEntry() {
    executeForOrder(createOrderCommand("ann", "k", 2));
    simulator.outboxFull = true;
    assertThat(executeForErrorCode(new SaleCommand.JoinWaitlist(createOrderCommand("bob", "k", 1))))
        .isEqualTo(ErrorCode.UNAVAILABLE);
  }

  @Test
  void rejectsAnUnknownSkuOrAddress() {
    assertThat(
            Stream.of(
                    new OrderRequest(Map.of("C", 1L), null),
                    new OrderRequest(Map.of("A", 1L), "unknown"))
                .map(
                    request ->
                        executeForErrorCode(new SaleCommand.PlaceOrder("ann", "k", request, null))))
        .containsOnly(ErrorCode.INVALID);
    assertThat(simulator.sale.getStock("A").available()).isEqualTo(2);
  }

  @Test
  void createsSeparateOrdersForAnEmptyIdempotencyKey() {
    assertThat(executeForOrder(createOrderCommand("ann", "", 1)).id())
        .isNotEqualTo(executeForOrder(createOrderCommand("ann", "", 1)).id());
  }

  @Test
  void refundsPaymentsForHeldAndExpiredOrdersOfACancelledSale() {
    Order expiredOrder = executeForOrder(createOrderCommand("ann", "k", 1));
    simulator.advanceClock(EXPIRY_MILLIS);
    Order heldOrder = executeForOrder(createOrderCommand("bob", "k", 1));
    simulator.executeBatch(
        new SaleCommand.ChangeLifecycle(SaleCommand.LifecycleAction.CANCEL, null));
    assertThat(payOrder(expiredOrder).state()).isEqualTo(Order.State.REFUND_DUE);
    assertThat(payOrder(heldOrder).state()).isEqualTo(Order.State.REFUND_DUE);
    assertThat(simulator.getRecords(RecordType.PAYMENTS).values())
        .extracting(Payment::refundReason)
        .containsExactly(Payment.RefundReason.TOO_LATE, Payment.RefundReason.ORDER_CANCELLED);
    assertThat(simulator.sale.getStock("A").available()).isEqualTo(2);
  }

  @Test
  void refundsALatePaymentThatWouldExceedTheLimit() {
    simulator.executeBatch(new SaleCommand.MoveStock("more", "A", 2, null));
    Order expiredOrder = executeForOrder(createOrderCommand("ann", "first", 2));
    simulator.advanceClock(EXPIRY_MILLIS);
    executeForOrder(createOrderCommand("ann", "second", 1));
    assertThat(payOrder(expiredOrder).state()).isEqualTo(Order.State.REFUND_DUE);
  }

  @Test
  void refundsALatePaymentAfterTheEndIfItsUnitsAreSold() {
    Order expiredOrder = executeForOrder(createOrderCommand("ann", "k", 2));
    simulator.advanceClock(EXPIRY_MILLIS);
    payOrder(executeForOrder(createOrderCommand("bob", "k", 1)));
    simulator.executeBatch(new SaleCommand.ChangeLifecycle(SaleCommand.LifecycleAction.END, null));
    assertThat(payOrder(expiredOrder).state()).isEqualTo(Order.State.REFUND_DUE);
  }

  @Test
  void rejectsTheSealWhileTheSaleIsOpenOrHasHolds() {
    SaleCommand seal = new SaleCommand.ChangeLifecycle(SaleCommand.LifecycleAction.SEAL, null);
    assertThat(executeForErrorCode(seal)).isEqualTo(ErrorCode.CONFLICT);
    executeForOrder(createOrderCommand("ann", "k", 1));
    simulator.executeBatch(new SaleCommand.ChangeLifecycle(SaleCommand.LifecycleAction.END, null));
    assertThat(executeForErrorCode(seal)).isEqualTo(ErrorCode.CONFLICT);
  }

  @Test
  void doesNotCloseOrOverwriteASaleThatHasOpened() {
    assertThat(
            executeForErrorCode(
                new SaleCommand.ChangeLifecycle(SaleCommand.LifecycleAction.CLOSE, null)))
        .isEqualTo(ErrorCode.ALREADY_OPENED);
    assertThat(
            executeForErrorCode(
                new SaleCommand.Prewarm(
                    simulator.sale.definition(),
                    Map.of("A", 9L),
                    simulator.sale.status().revision())))
        .isEqualTo(ErrorCode.STALE);
  }

  @Test
  void createsAMissingSaleOnlyForPrewarm() {
    SaleSimulator emptySimulator = new SaleSimulator((input, decision) -> {});
    assertThatThrownBy(() -> emptySimulator.executeBatch(createOrderCommand("ann", "k", 1)))
        .isInstanceOf(RejectionException.class)
        .hasMessageContaining("does not have this sale");
  }

  @Test
  void movesTheEndTimeOnlyUntilTheSaleHasEnded() {
    long revision = simulator.sale.status().revision();
    simulator.executeBatch(new SaleCommand.SetEndTime(ENDS_AT, null)).throwIfRejected();
    assertThat(simulator.sale.status().revision())
        .as("revision after a repeat")
        .isEqualTo(revision);

    simulator.executeBatch(new SaleCommand.ChangeLifecycle(SaleCommand.LifecycleAction.END, null));
    assertThat(executeForErrorCode(new SaleCommand.SetEndTime(ENDS_AT + 1, null)))
        .isEqualTo(ErrorCode.ENDED);
  }

  @Test
  void rejectsOperatorCommandsDuringPrewarm() {
    SaleSimulator closedSimulator = new SaleSimulator((input, decision) -> {});
    closedSimulator
        .executeBatch(
            new SaleCommand.Prewarm(simulator.sale.definition(), Map.of("A", 2L, "B", 1L), 0))
        .throwIfRejected();

    assertThat(
            Stream.of(
                    new SaleCommand.MoveStock("more", "A", 1, null),
                    new SaleCommand.SetAdmissionRate(1, null),
                    new SaleCommand.ChangeLifecycle(SaleCommand.LifecycleAction.PAUSE, null))
                .map(
                    command ->
                        ((CommandResult.Rejected) closedSimulator.executeBatch(command))
                            .rejection()
                            .code()))
        .containsOnly(ErrorCode.UNAVAILABLE);
    assertThat(closedSimulator.sale.getStock("A").total()).isEqualTo(2);
  }

  private Order payOrder(Order order) {
    return executeForOrder(
        new SaleCommand.ApplyPayment(
            new PaymentNotification(
                PaymentNotification.Kind.SUCCEEDED,
                order.id(),
                "pay-" + order.id(),
                order.getTotal(),
                "EUR")));
  }

  private Order executeForOrder(SaleCommand command) {
    return ((CommandResult.OrderResult) simulator.executeBatch(command).throwIfRejected()).order();
  }

  private ErrorCode executeForErrorCode(SaleCommand command) {
    return ((CommandResult.Rejected) simulator.executeBatch(command)).rejection().code();
  }
}
