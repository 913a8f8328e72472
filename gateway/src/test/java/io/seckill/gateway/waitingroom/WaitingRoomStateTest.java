package io.seckill.gateway.waitingroom;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.gateway.waitingroom.WaitingRoomLogEntry.AdmissionState;
import io.seckill.gateway.waitingroom.WaitingRoomLogEntry.SaleObservation;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class WaitingRoomStateTest {
  private static final long NANOS_PER_SECOND = 1_000_000_000;
  private static final long ADMISSIONS_PER_SECOND = 2;
  private static final long PASS_TTL_SECONDS = 60;

  private WaitingRoomState state = new WaitingRoomState(PASS_TTL_SECONDS);
  private long headStartMillis = 20_000;
  private long buyerCount;
  private long servableShoppers = 1000;

  @Test
  void shufflesEarlyShoppersUniformly() {
    int shuffleCount = 24_000;
    Map<List<Integer>, Long> counts = new HashMap<>();
    for (int seed = 0; seed < shuffleCount; seed++) {
      counts.merge(computeShuffledTickets("seed" + seed, 4), 1L, Long::sum);
    }
    assertThat(counts).hasSize(24);
    // 49.7 is the critical value for 23 degrees of freedom at p = 0.001.
    assertThat(computeChiSquared(counts.values().stream().mapToLong(n -> n).toArray()))
        .isLessThan(49.7);
  }

  @Test
  void assignsTicketsIndependentlyOfArrivalOrder() {
    int shopperCount = 50_000;
    List<Integer> tickets = computeShuffledTickets("seed", shopperCount);
    long[] countsByDecilePair = new long[100];
    for (int i = 0; i < shopperCount; i++) {
      countsByDecilePair[i * 10 / shopperCount * 10 + (tickets.get(i) - 1) * 10 / shopperCount]++;
    }
    assertThat(tickets.stream().sorted().toList())
        .isEqualTo(IntStream.rangeClosed(1, shopperCount).boxed().toList());
    // 126.1 is the critical value for 81 degrees of freedom at p = 0.001.
    assertThat(computeChiSquared(countsByDecilePair)).isLessThan(126.1);
  }

  @Test
  void assignsTicketsInArrivalOrderAfterTheStart() {
    applyEntryAt(0, AdmissionState.NOT_STARTED, 91, 93);
    assertThat(state.getTicket(91)).isEqualTo(WaitingRoomState.UNASSIGNED_TICKET);
    applyEntryAt(1, AdmissionState.OPEN, 7, 5);
    applyEntryAt(
        2, AdmissionState.NOT_STARTED, 3); // From a gateway that has not yet observed the start.
    assertThat(LongStream.of(7, 5, 3).mapToInt(state::getTicket)).containsExactly(3, 4, 5);
  }

  @Test
  void issuesOneTicketPerShopper() {
    applyEntryAt(0, AdmissionState.NOT_STARTED, 3, 3, 5);
    applyEntryAt(1, AdmissionState.OPEN, 3, 7);
    applyEntryAt(2, AdmissionState.OPEN, 7, 5, 3);
    assertThat(getSnapshotAt(2).ticketCount()).isEqualTo(3);
    assertThat(LongStream.of(3, 5, 7).mapToInt(state::getTicket)).containsExactly(1, 2, 3);
  }

  @Test
  void admitsAtTheConfiguredRate() {
    applyEntryAt(0, AdmissionState.NOT_STARTED, createHashes(100));
    assertThat(getSnapshotAt(9).admittedCount()).isZero();
    applyEntryAt(10, AdmissionState.OPEN);
    assertThat(getSnapshotAt(15).admittedCount()).isEqualTo(11);
    state.applyEntry(
        new WaitingRoomLogEntry(
            15 * NANOS_PER_SECOND,
            new SaleObservation(AdmissionState.OPEN, 10, servableShoppers, 0, headStartMillis),
            new long[0]));
    assertThat(getSnapshotAt(17).admittedCount()).isEqualTo(27);
  }

  @Test
  void delaysTheNextWaveUntilTheHeadStartElapses() {
    servableShoppers = 5;
    applyEntryAt(0, AdmissionState.OPEN, createHashes(100)); // The fifth admission is at 2 s.
    applyEntryAt(21, AdmissionState.OPEN, 1001);
    assertThat(getSnapshotAt(21).admittedCount()).isEqualTo(5);
    assertThat(state.isChangedBy(createObservation(AdmissionState.OPEN))).isFalse();
    assertThat(IntStream.of(1, 5, 6).mapToObj(state.getSnapshot()::countWavesAhead))
        .containsExactly(1L, 1L, 2L);

    getSnapshotAt(22);
    assertThat(state.isChangedBy(createObservation(AdmissionState.OPEN))).isTrue();
    servableShoppers = 2;
    applyEntryAt(22, AdmissionState.OPEN);
    applyEntryAt(23, AdmissionState.OPEN); // A second gateway appends the same observation.
    assertThat(getSnapshotAt(40).admittedCount()).isEqualTo(5 + 2 * 2);
  }

  @Test
  void endsAWaveWhenAllItsShoppersHaveOrdered() {
    servableShoppers = 3;
    applyEntryAt(0, AdmissionState.OPEN, createHashes(100));
    assertThat(getSnapshotAt(2).admittedCount()).isEqualTo(3);
    buyerCount = 2;
    assertThat(state.isChangedBy(createObservation(AdmissionState.OPEN))).isFalse();
    buyerCount = 3;
    assertThat(state.isChangedBy(createObservation(AdmissionState.OPEN))).isTrue();
    servableShoppers = 2;
    applyEntryAt(2, AdmissionState.OPEN);
    applyEntryAt(5, AdmissionState.OPEN); // The same buyers do not end the next wave as well.
    assertThat(getSnapshotAt(10).admittedCount()).isEqualTo(3 + 2 * 2);
  }

  @Test
  void doublesTheWaveSizeUntilNoUnitsAreOrderable() {
    servableShoppers = 1;
    applyEntryAt(0, AdmissionState.OPEN, createHashes(100));
    applyEntryAt(30, AdmissionState.OPEN);
    applyEntryAt(60, AdmissionState.OPEN);
    assertThat(getSnapshotAt(89).admittedCount()).isEqualTo(1 + 2 + 4);
    applyEntryAt(90, AdmissionState.NO_STOCK);
    applyEntryAt(120, AdmissionState.OPEN);
    assertThat(getSnapshotAt(130).admittedCount()).isEqualTo(1 + 2 + 4 + 1);
  }

  @Test
  void excludesAPauseFromTheHeadStart() {
    servableShoppers = 1;
    applyEntryAt(0, AdmissionState.OPEN, createHashes(100));
    applyEntryAt(10, AdmissionState.PAUSED);
    applyEntryAt(100, AdmissionState.OPEN);
    assertThat(getSnapshotAt(109).admittedCount()).isEqualTo(1);
    applyEntryAt(110, AdmissionState.OPEN);
    assertThat(getSnapshotAt(110).admittedCount()).isEqualTo(2);
  }

  @Test
  void limitsOnlyByRateWithoutAHeadStart() {
    headStartMillis = 0;
    servableShoppers = 1;
    applyEntryAt(0, AdmissionState.OPEN, createHashes(100));
    assertThat(getSnapshotAt(5).admittedCount()).isEqualTo(11);
  }

  @Test
  void doesNotAccumulateUnusedAdmissions() {
    applyEntryAt(0, AdmissionState.OPEN);
    applyEntryAt(1000, AdmissionState.OPEN, createHashes(100));
    assertThat(getSnapshotAt(1001).admittedCount()).isEqualTo(3);
  }

  @Test
  void admitsNobodyWhileNoUnitsAreOrderable() {
    applyEntryAt(0, AdmissionState.OPEN, createHashes(100));
    applyEntryAt(1, AdmissionState.NO_STOCK);
    assertThat(getSnapshotAt(50).admittedCount()).isEqualTo(3);
    applyEntryAt(50, AdmissionState.OPEN);
    assertThat(getSnapshotAt(51).admittedCount()).isEqualTo(6);
  }

  @Test
  void extendsAPassByTheDurationOfAPause() {
    applyEntryAt(0, AdmissionState.OPEN, 3);
    assertThat(getSnapshotAt(1).getPassExpiryMillis(1)).isEqualTo(PASS_TTL_SECONDS * 1000);
    applyEntryAt(10, AdmissionState.PAUSED);
    applyEntryAt(110, AdmissionState.OPEN);
    assertThat(getSnapshotAt(111).getPassExpiryMillis(1))
        .isEqualTo((PASS_TTL_SECONDS + 100) * 1000);
  }

  @Test
  void issuesANewTicketOnlyAfterThePassExpires() {
    applyEntryAt(0, AdmissionState.OPEN, 3, 5);
    applyEntryAt(PASS_TTL_SECONDS - 1, AdmissionState.OPEN, 3);
    assertThat(state.getTicket(3)).isEqualTo(1);
    applyEntryAt(PASS_TTL_SECONDS, AdmissionState.OPEN, 3);
    assertThat(state.getTicket(3)).isEqualTo(3);
  }

  @Test
  void computesTheSameStateAtAnySnapshotFrequency() {
    List<AdmissionState> admissionStates = List.of(AdmissionState.values());
    for (int seed = 0; seed < 200; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      WaitingRoomState frequentReader = new WaitingRoomState(3);
      WaitingRoomState singleReader = new WaitingRoomState(3);
      long nowNanos = 0;
      for (int step = 0; step < 100; step++) {
        frequentReader.publishSnapshot(nowNanos += random.nextLong(NANOS_PER_SECOND));
        WaitingRoomLogEntry entry =
            new WaitingRoomLogEntry(
                nowNanos += random.nextLong(NANOS_PER_SECOND),
                new SaleObservation(
                    step < 10
                        ? AdmissionState.NOT_STARTED
                        : admissionStates.get(random.nextInt(admissionStates.size())),
                    random.nextLong(1, 8),
                    random.nextLong(1, 20),
                    random.nextLong(step + 1),
                    2000),
                random.longs(3, 1, 200).map(shopperHash -> shopperHash | 1).toArray());
        frequentReader.applyEntry(entry);
        singleReader.applyEntry(entry);
      }
      frequentReader.publishSnapshot(nowNanos);
      singleReader.publishSnapshot(nowNanos);
      assertThat(frequentReader.getSnapshot().admittedCount()).isPositive();
      assertThat(frequentReader.getSnapshot())
          .as("seed %d", seed)
          .usingRecursiveComparison()
          .isEqualTo(singleReader.getSnapshot());
      assertThat(Arrays.stream(createHashes(100)))
          .allMatch(
              shopperHash ->
                  frequentReader.getTicket(shopperHash) == singleReader.getTicket(shopperHash));
    }
  }

  /** Returns the tickets of shoppers who all joined before the start, in arrival order. */
  private static List<Integer> computeShuffledTickets(String seed, int shopperCount) {
    WaitingRoomKey key = new WaitingRoomKey(seed);
    long[] shopperHashes =
        IntStream.range(0, shopperCount)
            .mapToLong(i -> key.hashShopperId("shopper-" + i))
            .toArray();
    WaitingRoomState state = new WaitingRoomState(PASS_TTL_SECONDS);
    state.applyEntry(
        new WaitingRoomLogEntry(
            0,
            new SaleObservation(AdmissionState.NOT_STARTED, ADMISSIONS_PER_SECOND, 1, 0, 0),
            shopperHashes));
    state.applyEntry(
        new WaitingRoomLogEntry(
            1,
            new SaleObservation(AdmissionState.OPEN, ADMISSIONS_PER_SECOND, 1, 0, 0),
            new long[0]));
    return Arrays.stream(shopperHashes).mapToObj(state::getTicket).toList();
  }

  private static double computeChiSquared(long[] counts) {
    double expected = Arrays.stream(counts).average().orElseThrow();
    return Arrays.stream(counts).mapToDouble(n -> Math.pow(n - expected, 2) / expected).sum();
  }

  private static long[] createHashes(int count) {
    return LongStream.range(0, count).map(i -> 2 * i + 1).toArray();
  }

  private void applyEntryAt(long seconds, AdmissionState admissionState, long... shopperHashes) {
    state.applyEntry(
        new WaitingRoomLogEntry(
            seconds * NANOS_PER_SECOND, createObservation(admissionState), shopperHashes));
  }

  private SaleObservation createObservation(AdmissionState admissionState) {
    return new SaleObservation(
        admissionState, ADMISSIONS_PER_SECOND, servableShoppers, buyerCount, headStartMillis);
  }

  private WaitingRoomState.Snapshot getSnapshotAt(long seconds) {
    state.publishSnapshot(seconds * NANOS_PER_SECOND);
    return state.getSnapshot();
  }
}
