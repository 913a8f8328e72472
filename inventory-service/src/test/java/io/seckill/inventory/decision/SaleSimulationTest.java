package io.seckill.inventory.decision;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.order.Order;
import io.seckill.domain.payment.Payment;
import io.seckill.domain.sale.AdmissionPolicy;
import io.seckill.domain.sale.DrawPage;
import io.seckill.domain.sale.Raffle;
import io.seckill.domain.sale.SaleDefinition;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Simulates whole sales. A failure reports its seed, which reproduces it. */
class SaleSimulationTest {
  private static final Map<String, Long> INITIAL_STOCK = Map.of("A", 9L, "B", 5L);
  private static final int STEP_COUNT = 250;

  private final Set<Object> outcomes = new HashSet<>();

  @Test
  void conservesStockAndEnforcesLimitsAfterEveryStep() {
    for (long seed = 0; seed < Long.getLong("seeds", 90); seed++) {
      try {
        simulateSale(seed);
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("Seed " + seed, e);
      }
    }
    assertThat(outcomes)
        .as("the sales reach every outcome")
        .contains((Object[]) Order.State.values())
        .contains(
            ErrorCode.SOLD_OUT,
            ErrorCode.ALL_HELD,
            ErrorCode.NOT_ENOUGH,
            ErrorCode.LIMIT_REACHED,
            ErrorCode.NOT_STARTED,
            ErrorCode.PAUSED,
            ErrorCode.ENDED,
            ErrorCode.IDEMPOTENCY_KEY_REUSED,
            ErrorCode.NOT_CANCELLABLE,
            ErrorCode.NOT_ADMITTED,
            ErrorCode.ENTRIES_CLOSED)
        .contains((Object[]) DrawPage.Outcome.values())
        .contains(
            Payment.RefundReason.TOO_LATE,
            Payment.RefundReason.ALREADY_PAID,
            Payment.RefundReason.WRONG_AMOUNT,
            Payment.RefundReason.ORDER_CANCELLED)
        .contains(
            SaleEvent.WaitlistOfferAdvanced.class,
            SaleEvent.ShopperErased.class,
            SaleEvent.StockMoved.class);
  }

  @Test
  void producesTheSameEventsForTheSameSeed() {
    assertThat(simulateSale(7).events)
        .isEqualTo(simulateSale(7).events)
        .isNotEqualTo(simulateSale(9).events);
  }

  private SaleSimulator simulateSale(long seed) {
    SaleDefinition.PaymentMode payment =
        seed % 4 == 0 ? SaleDefinition.PaymentMode.NONE : SaleDefinition.PaymentMode.WEBHOOK;
    AdmissionPolicy admission = createAdmissionPolicy(seed);
    SaleSimulator simulator =
        new SaleSimulator(
            SaleSimulator.createDefinition(
                    "noon",
                    payment,
                    2 + seed % 3,
                    SaleSimulator.START_MILLIS + 1000,
                    SaleSimulator.START_MILLIS + 190_000)
                .withAdmission(admission),
            INITIAL_STOCK);
    SaleCommandGenerator generator = new SaleCommandGenerator(seed, admission.getMode());
    for (int step = 0; step < STEP_COUNT; step++) {
      int previousEventCount = simulator.events.size();
      List<SaleCommand> batch = generator.generateBatch();
      Map<String, String> orderIdsByKey =
          Map.copyOf(simulator.getRecords(RecordType.IDEMPOTENCY_KEYS));
      List<CommandResult> results = simulator.executeBatch(batch);
      if (batch.size() == 1 && batch.getFirst() instanceof SaleCommand.PlaceOrder placeOrder) {
        assertOrderResult(
            simulator,
            placeOrder,
            orderIdsByKey.get(
                RecordType.formatIdempotencyField(
                    placeOrder.shopperId(), placeOrder.idempotencyKey())),
            results.getFirst());
      }
      SaleInvariants.assertInvariants(simulator, INITIAL_STOCK);
      if (step % 5 == 0) {
        simulator.advanceClock(0);
        SaleInvariants.assertInvariants(simulator, INITIAL_STOCK);
        SaleInvariants.assertIdleInvariants(simulator);
      }
      simulator.nowMillis += generator.generateDelayMillis();
      generator.recordEvents(simulator.events.subList(previousEventCount, simulator.events.size()));
      recordOutcomes(
          results, simulator.events.subList(previousEventCount, simulator.events.size()));
    }
    endAndSealSale(simulator);
    if (admission.raffle() != null) {
      RaffleInvariants.assertInvariants(simulator);
    }
    return simulator;
  }

  private static AdmissionPolicy createAdmissionPolicy(long seed) {
    return switch ((int) (seed % 5)) {
      case 1 ->
          new AdmissionPolicy(
              AdmissionPolicy.Audience.ANYONE,
              "seed" + seed,
              null,
              new Raffle(SaleSimulator.START_MILLIS + 40_000, Raffle.Stage.ENTERING, Map.of()));
      case 3 ->
          new AdmissionPolicy(
              AdmissionPolicy.Audience.ANYONE,
              "seed" + seed,
              new AdmissionPolicy.WaitingRoom(10, 60, 20),
              null);
      default -> AdmissionPolicy.OPEN;
    };
  }

  private static void assertOrderResult(
      SaleSimulator simulator,
      SaleCommand.PlaceOrder placeOrder,
      String existingOrderId,
      CommandResult result) {
    if (result instanceof CommandResult.OrderResult orderResult) {
      assertThat(orderResult.order().getUnitsBySku()).isEqualTo(placeOrder.request().units());
      assertThat(
              existingOrderId != null
                  || placeOrder.admitted()
                  || !simulator.sale.definition().admission().isRestricted())
          .as("a new order was admitted")
          .isTrue();
      assertThat(existingOrderId)
          .as("a retry gives the same order")
          .isIn(null, orderResult.order().id());
      return;
    }
    ErrorCode code = ((CommandResult.Rejected) result).rejection().code();
    assertThat(existingOrderId == null || code == ErrorCode.IDEMPOTENCY_KEY_REUSED)
        .as("a retry is never rejected")
        .isTrue();
    if (code == ErrorCode.SOLD_OUT) {
      assertThat(placeOrder.request().units().keySet())
          .as("no false sold-out")
          .anyMatch(
              sku -> simulator.sale.getStock(sku).sold() == simulator.sale.getStock(sku).total());
    }
  }

  private static void endAndSealSale(SaleSimulator simulator) {
    simulator.executeBatch(new SaleCommand.ChangeLifecycle(SaleCommand.LifecycleAction.END, null));
    simulator.advanceClock(SaleSimulator.HOLD_MILLIS + SaleSimulator.GRACE_MILLIS);
    assertThat(
            simulator.executeBatch(
                new SaleCommand.ChangeLifecycle(SaleCommand.LifecycleAction.SEAL, null)))
        .isEqualTo(new CommandResult.Success());
    int eventCount = simulator.events.size();
    assertThat(simulator.executeBatch(SaleSimulator.createOrderCommand("late", "key", 1)))
        .isEqualTo(new CommandResult.SaleSealed());
    assertThat(simulator.events).hasSize(eventCount);
    SaleInvariants.assertInvariants(simulator, INITIAL_STOCK);
  }

  private void recordOutcomes(List<CommandResult> results, List<SaleEvent> events) {
    results.forEach(
        result ->
            outcomes.add(
                result instanceof CommandResult.Rejected rejected
                    ? rejected.rejection().code()
                    : result.getClass()));
    for (SaleEvent event : events) {
      outcomes.add(
          switch (event) {
            case SaleEvent.OrderChanged changed -> changed.order().state();
            case SaleEvent.PaymentChanged changed ->
                Objects.requireNonNullElse(changed.payment().refundReason(), "no-refund");
            case SaleEvent.RaffleEntryChanged changed -> changed.outcome();
            default -> event.getClass();
          });
    }
  }
}
