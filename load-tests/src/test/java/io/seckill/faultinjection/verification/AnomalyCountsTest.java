package io.seckill.faultinjection.verification;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The drill's result depends on this comparison, so each kind of anomaly has a test. */
final class AnomalyCountsTest {
  private static final ClientHistory.AcknowledgedOrder FIRST_ORDER =
      new ClientHistory.AcknowledgedOrder("ord_1", "a", "SHOE");
  private static final ClientHistory.AcknowledgedOrder SECOND_ORDER =
      new ClientHistory.AcknowledgedOrder("ord_2", "b", "SHOE");
  private static final ClientHistory.AcknowledgedOrder THIRD_ORDER =
      new ClientHistory.AcknowledgedOrder("ord_3", "c", "SHOE");

  private final ClientHistory history = new ClientHistory();

  @BeforeEach
  void recordTwoOrders() {
    history.recordOrder(FIRST_ORDER);
    history.recordOrder(SECOND_ORDER);
  }

  @Test
  void findsNoAnomalyWhenPostgresMatchesTheHistory() {
    assertThat(countAnomalies(0, Set.of(), createSoldRow(FIRST_ORDER), createSoldRow(SECOND_ORDER)))
        .isEqualTo(new AnomalyCounts(2, 0, 0, 0, 0, 0))
        .matches(AnomalyCounts::isClean);
  }

  @Test
  void countsAMissingOrderAsLostAndItsUnitAsUnsellable() {
    assertThat(countAnomalies(0, Set.of(), createSoldRow(FIRST_ORDER)))
        .isEqualTo(new AnomalyCounts(2, 1, 0, 0, 0, 1));
  }

  @Test
  void exemptsOnlyOrdersInTheLostOutbox() {
    history.recordOrder(THIRD_ORDER);

    assertThat(
            countAnomalies(
                0, Set.of("ord_2"), createSoldRow(FIRST_ORDER), createSoldRow(THIRD_ORDER)))
        .isEqualTo(new AnomalyCounts(3, 0, 1, 0, 0, 0));
    assertThat(
            countAnomalies(
                0, Set.of("ord_1"), createSoldRow(FIRST_ORDER), createSoldRow(THIRD_ORDER)))
        .isEqualTo(new AnomalyCounts(3, 1, 0, 0, 1, 0));
  }

  @Test
  void countsAnOrderAsLostIfOnlyItsCancellationWasInTheLostOutbox() {
    history.recordCancellation(SECOND_ORDER);
    AnomalyCounts.LostOutbox lostOutbox =
        new AnomalyCounts.LostOutbox(Set.of(), Set.of(SECOND_ORDER.id()));

    assertThat(
            countAnomalies(0, lostOutbox, createSoldRow(FIRST_ORDER), createSoldRow(SECOND_ORDER))
                .lost())
        .isZero();
    assertThat(countAnomalies(1, lostOutbox, createSoldRow(FIRST_ORDER)).lost()).isOne();
  }

  @Test
  void countsAMissingCancellationAsLost() {
    history.recordCancellation(SECOND_ORDER);

    assertThat(
            countAnomalies(0, Set.of(), createSoldRow(FIRST_ORDER), createSoldRow(SECOND_ORDER))
                .lost())
        .isOne();
  }

  @Test
  void countsAnOrderThatReturnedNotFoundAsLost() {
    history.recordNotFound(SECOND_ORDER);

    assertThat(
            countAnomalies(0, Set.of(), createSoldRow(FIRST_ORDER), createSoldRow(SECOND_ORDER))
                .lost())
        .isOne();
  }

  @Test
  void countsASecondOrderForOneKeyAsDuplicated() {
    assertThat(
            countAnomalies(
                    0,
                    Set.of(),
                    createSoldRow(FIRST_ORDER),
                    createSoldRow(SECOND_ORDER),
                    new PersistedOrders.Row("ord_9", "a", "SHOE", false))
                .duplicated())
        .isOne();
  }

  @Test
  void countsAUnitBothSoldAndReturnedAsOversold() {
    assertThat(
            countAnomalies(1, Set.of(), createSoldRow(FIRST_ORDER), createSoldRow(SECOND_ORDER))
                .oversold())
        .isOne();
  }

  @Test
  void countsAUnitRemainingAfterSoldOutAsUnsellable() {
    history.recordCancellation(SECOND_ORDER);

    assertThat(
            countAnomalies(
                1,
                Set.of(),
                createSoldRow(FIRST_ORDER),
                new PersistedOrders.Row("ord_2", "b", "SHOE", false)))
        .isEqualTo(new AnomalyCounts(2, 0, 0, 0, 0, 1));
  }

  @Test
  void countsAnUnacknowledgedOrderAsUnsellable() {
    history.recordCancellation(SECOND_ORDER);

    assertThat(
            countAnomalies(
                0,
                Set.of(),
                createSoldRow(FIRST_ORDER),
                new PersistedOrders.Row("ord_2", "b", "SHOE", false),
                createSoldRow(THIRD_ORDER)))
        .isEqualTo(new AnomalyCounts(2, 0, 0, 0, 0, 1));
  }

  private AnomalyCounts countAnomalies(
      long returnedUnits, Set<String> lostOrderIds, PersistedOrders.Row... rows) {
    return countAnomalies(
        returnedUnits, new AnomalyCounts.LostOutbox(lostOrderIds, Set.of()), rows);
  }

  private AnomalyCounts countAnomalies(
      long returnedUnits, AnomalyCounts.LostOutbox lostOutbox, PersistedOrders.Row... rows) {
    return AnomalyCounts.of(
        history,
        new PersistedOrders(List.of(rows), Map.of("SHOE", returnedUnits)),
        List.of(new AnomalyCounts.Item("SHOE", 2, true)),
        lostOutbox);
  }

  private static PersistedOrders.Row createSoldRow(ClientHistory.AcknowledgedOrder order) {
    return new PersistedOrders.Row(order.id(), order.key(), order.sku(), true);
  }
}
