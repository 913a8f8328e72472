package io.seckill.inventory.decision;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.domain.command.CommandResult;
import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.crypto.Sha256;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.order.Order;
import io.seckill.domain.order.OrderRequest;
import io.seckill.domain.order.WaitlistEntry;
import io.seckill.domain.sale.AdmissionPolicy;
import io.seckill.domain.sale.Raffle;
import io.seckill.domain.sale.SaleDefinition;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Admission control and raffle draws. */
class AdmissionRulesTest {
  private static final long DRAW_AT = SaleSimulator.START_MILLIS + 5000;
  private static final long ENDS_AT = SaleSimulator.START_MILLIS + 1_000_000;
  private static final long EXPIRY_MILLIS = SaleSimulator.HOLD_MILLIS + SaleSimulator.GRACE_MILLIS;

  @Test
  void requiresAdmissionForNewOrdersAndWaitlistEntriesButNotRetries() {
    SaleSimulator simulator =
        createSimulator(
            new AdmissionPolicy(
                AdmissionPolicy.Audience.ANYONE,
                "seed",
                new AdmissionPolicy.WaitingRoom(1, 1, 0),
                null),
            1);
    assertThat(
            getErrorCode(simulator.executeBatch(SaleSimulator.createOrderCommand("ann", "k", 1))))
        .isEqualTo(ErrorCode.NOT_ADMITTED);
    CommandResult orderResult =
        simulator.executeBatch(createAdmittedOrder("ann", 1)).throwIfRejected();
    assertThat(simulator.executeBatch(SaleSimulator.createOrderCommand("ann", "k", 1)))
        .isEqualTo(orderResult);
    assertThat(
            getErrorCode(
                simulator.executeBatch(SaleSimulator.createOrderCommand("ann", "other", 1))))
        .isEqualTo(ErrorCode.NOT_ADMITTED);
    assertThat(
            getErrorCode(
                simulator.executeBatch(
                    new SaleCommand.JoinWaitlist(SaleSimulator.createOrderCommand("bob", "k", 1)))))
        .isEqualTo(ErrorCode.NOT_ADMITTED);
    simulator.advanceClock(ENDS_AT);
    assertThat(
            getErrorCode(simulator.executeBatch(SaleSimulator.createOrderCommand("bob", "k", 1))))
        .isEqualTo(ErrorCode.ENDED);
  }

  @Test
  void rejectsOrdersBeforeTheDrawAndSellsRemainingUnitsAfterIt() {
    SaleSimulator simulator = createRaffle("seed", 5, 1);
    simulator.executeBatch(new SaleCommand.MoveStock("more", "A", 1, null));
    simulator.advanceClock(0);
    assertThat(simulator.getRecords(RecordType.ORDERS)).isEmpty();
    assertThat(
            getErrorCode(
                simulator.executeBatch(new SaleCommand.JoinWaitlist(createAdmittedOrder("s0", 1)))))
        .isEqualTo(ErrorCode.NOT_ADMITTED);
    assertThat(getErrorCode(simulator.executeBatch(createAdmittedOrder("bob", 1))))
        .isEqualTo(ErrorCode.NOT_ADMITTED);
    simulator.advanceClock(DRAW_AT - SaleSimulator.START_MILLIS);
    assertThat(simulator.executeBatch(createAdmittedOrder("cy", 1)))
        .isInstanceOf(CommandResult.OrderResult.class);
    assertThat(
            getErrorCode(
                simulator.executeBatch(new SaleCommand.EnterRaffle(createAdmittedOrder("bob", 1)))))
        .isEqualTo(ErrorCode.ENTRIES_CLOSED);
    assertThat(simulator.executeBatch(new SaleCommand.EnterRaffle(createAdmittedOrder("s0", 1))))
        .isEqualTo(new CommandResult.OrderResult(simulator.listOrders("s0").getFirst()));
  }

  @Test
  void keepsNumberAndRankWhenAnEntryIsReplaced() {
    SaleSimulator simulator = createRaffle("seed", 5, 1);
    WaitlistEntry originalEntry = simulator.getRecords(RecordType.WAITLIST_ENTRIES).get("s0");
    SaleCommand.PlaceOrder largerOrder = createAdmittedOrder("s0", 2);
    assertThat(getErrorCode(simulator.executeBatch(new SaleCommand.EnterRaffle(largerOrder))))
        .isEqualTo(ErrorCode.IDEMPOTENCY_KEY_REUSED);
    simulator
        .executeBatch(
            new SaleCommand.EnterRaffle(
                new SaleCommand.PlaceOrder("s0", "other", largerOrder.request(), null, true)))
        .throwIfRejected();
    assertThat(simulator.getRecords(RecordType.WAITLIST_ENTRIES).values())
        .singleElement()
        .satisfies(
            replacedEntry -> {
              assertThat(replacedEntry.request().units()).containsEntry("A", 2L);
              assertThat(replacedEntry.ticket()).isEqualTo(originalEntry.ticket());
              assertThat(replacedEntry.rank()).isEqualTo(originalEntry.rank());
            });
  }

  @Test
  void drawsAndReoffersInRankOrderAcrossPages() {
    int units = BatchInput.PAGE_SIZE + 100;
    SaleSimulator simulator = createRaffle("seed", units, 3 * BatchInput.PAGE_SIZE);
    List<String> rankedShopperIds =
        simulator.getRecords(RecordType.WAITLIST_ENTRIES).entrySet().stream()
            .sorted(
                Comparator.comparing(
                    entry -> Sha256.digestToHex("seed:" + entry.getValue().ticket())))
            .map(Map.Entry::getKey)
            .toList();
    simulator.advanceClock(DRAW_AT - SaleSimulator.START_MILLIS);
    assertThat(listWinners(simulator)).isEqualTo(rankedShopperIds.subList(0, units));
    simulator.advanceClock(EXPIRY_MILLIS);
    assertThat(listWinners(simulator)).isEqualTo(rankedShopperIds.subList(0, 2 * units));
  }

  @Test
  void rejectsStockMovesDuringADrawAndCompletesIt() {
    SaleSimulator simulator =
        createRaffle("seed", 2 * BatchInput.PAGE_SIZE, 3 * BatchInput.PAGE_SIZE);
    simulator.nowMillis = DRAW_AT;
    assertThat(
            getErrorCode(simulator.executeBatch(new SaleCommand.MoveStock("less", "A", -1, null))))
        .isEqualTo(ErrorCode.UNAVAILABLE);
    simulator
        .executeBatch(new SaleCommand.ChangeLifecycle(SaleCommand.LifecycleAction.END, null))
        .throwIfRejected();
    simulator.advanceClock(0);
    assertThat(listWinners(simulator)).hasSize(2 * BatchInput.PAGE_SIZE);
  }

  @Test
  void ranksWaitlistEntriesAfterRaffleEntries() {
    SaleSimulator simulator = createRaffle("seed", 1, 2);
    simulator.advanceClock(DRAW_AT - SaleSimulator.START_MILLIS);
    simulator
        .executeBatch(new SaleCommand.JoinWaitlist(createAdmittedOrder("bob", 1)))
        .throwIfRejected();
    simulator.advanceClock(EXPIRY_MILLIS);
    assertThat(listWinners(simulator)).containsExactlyInAnyOrder("s0", "s1");
    simulator.advanceClock(EXPIRY_MILLIS);
    assertThat(listWinners(simulator)).hasSize(3).endsWith("bob");
    RaffleInvariants.assertInvariants(simulator);
  }

  @Test
  void drawsBeforeTheSealWhenEndedEarly() {
    SaleSimulator simulator = createRaffle("seed", 2, 5);
    simulator.executeBatch(
        List.of(
            createLifecycleCommand(SaleCommand.LifecycleAction.END),
            createLifecycleCommand(SaleCommand.LifecycleAction.SEAL)));
    simulator.advanceClock(0);
    assertThat(listWinners(simulator)).hasSize(2);
  }

  @Test
  void drawsAfterAPausePastTheEndTime() {
    SaleSimulator simulator = createRaffle("seed", 2, 5);
    simulator
        .executeBatch(createLifecycleCommand(SaleCommand.LifecycleAction.PAUSE))
        .throwIfRejected();
    simulator.advanceClock(ENDS_AT);
    assertThat(listWinners(simulator)).hasSize(2);
  }

  @Test
  void publishesTheSeedOfACancelledRaffleWithoutDrawing() {
    SaleSimulator simulator = createRaffle("seed", 2, 5);
    assertThat(Raffle.PublicView.of(simulator.sale).seed()).isNull();
    simulator
        .executeBatch(createLifecycleCommand(SaleCommand.LifecycleAction.CANCEL))
        .throwIfRejected();
    simulator.advanceClock(ENDS_AT);
    assertThat(listWinners(simulator)).isEmpty();
    assertThat(Raffle.PublicView.of(simulator.sale).seed()).isEqualTo("seed");
  }

  @Test
  void drawsAfterAnOutagePastTheEndTime() {
    SaleSimulator simulator = createRaffle("seed", 2, 5);
    simulator.advanceClock(ENDS_AT);
    assertThat(listWinners(simulator)).hasSize(2);
  }

  @Test
  void drawsPermutationsUniformly() {
    int drawCount = 4800;
    Map<List<String>, Long> countsByPermutation = new HashMap<>();
    for (int seed = 0; seed < drawCount; seed++) {
      SaleSimulator simulator = createRaffle("seed" + seed, 4, 4);
      simulator.advanceClock(DRAW_AT - SaleSimulator.START_MILLIS);
      countsByPermutation.merge(listWinners(simulator), 1L, Long::sum);
    }
    double expectedCount = drawCount / 24.0;
    assertThat(countsByPermutation).hasSize(24);
    // With 23 degrees of freedom, chi-squared exceeds 49.7 with probability 0.001. Seeds are fixed.
    assertThat(
            countsByPermutation.values().stream()
                .mapToDouble(count -> Math.pow(count - expectedCount, 2) / expectedCount)
                .sum())
        .isLessThan(49.7);
  }

  @Test
  void rejectsAnEndTimeBeforeTheDraw() {
    SaleSimulator simulator = createRaffle("seed", 1, 1);

    assertThat(getErrorCode(simulator.executeBatch(new SaleCommand.SetEndTime(DRAW_AT, null))))
        .isEqualTo(ErrorCode.INVALID);
  }

  private static SaleSimulator createRaffle(String seed, long units, int entryCount) {
    SaleSimulator simulator =
        createSimulator(
            new AdmissionPolicy(
                AdmissionPolicy.Audience.ANYONE,
                seed,
                null,
                new Raffle(DRAW_AT, Raffle.Stage.ENTERING, Map.of())),
            units);
    simulator.executeBatch(
        IntStream.range(0, entryCount)
            .<SaleCommand>mapToObj(
                i -> new SaleCommand.EnterRaffle(createAdmittedOrder("s" + i, 1)))
            .toList());
    return simulator;
  }

  private static SaleSimulator createSimulator(AdmissionPolicy admission, long units) {
    return new SaleSimulator(
        SaleSimulator.createDefinition(
                "noon", SaleDefinition.PaymentMode.WEBHOOK, 2, SaleSimulator.START_MILLIS, ENDS_AT)
            .withAdmission(admission),
        Map.of("A", units, "B", 1L));
  }

  private static SaleCommand createLifecycleCommand(SaleCommand.LifecycleAction action) {
    return new SaleCommand.ChangeLifecycle(action, null);
  }

  private static SaleCommand.PlaceOrder createAdmittedOrder(String shopperId, long units) {
    return new SaleCommand.PlaceOrder(
        shopperId, "k", new OrderRequest(Map.of("A", units), null), null, true);
  }

  private static List<String> listWinners(SaleSimulator simulator) {
    return simulator.getRecords(RecordType.ORDERS).values().stream().map(Order::shopperId).toList();
  }

  private static ErrorCode getErrorCode(CommandResult result) {
    return ((CommandResult.Rejected) result).rejection().code();
  }
}
