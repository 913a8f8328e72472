package io.seckill.gateway.waitingroom;

import io.seckill.gateway.waitingroom.WaitingRoomLogEntry.AdmissionState;
import io.seckill.gateway.waitingroom.WaitingRoomLogEntry.SaleObservation;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/**
 * The state machine of a waiting room. Tickets and admissions depend only on the log and on Redis
 * time, so all gateways compute the same ones. It does no I/O and reads no clock.
 *
 * <p>Admitted shoppers compete for stock, and bots are faster, so admission is in waves. The first
 * wave is as large as the stock can serve. The next starts when this one has ordered or its head
 * start has elapsed, and admits twice as many shoppers per remaining unit.
 *
 * <p>One thread at a time may call {@link #applyEntry} and {@link #publishSnapshot}. Any thread may
 * call the other methods.
 */
final class WaitingRoomState {
  /** The ticket of a shopper who joined before the sale's start, until the shuffle. */
  static final int UNASSIGNED_TICKET = -1;

  /**
   * The state at {@code nowMillis}.
   *
   * @param ticketCount how many tickets have been issued
   * @param admittedCount the highest ticket that has been admitted
   * @param remainingAdmissions how many more shoppers the current wave admits
   */
  @SuppressWarnings("ArrayRecordComponent") // Elements below admittedCount never change.
  record Snapshot(
      long nowMillis,
      int ticketCount,
      int admittedCount,
      long remainingAdmissions,
      long waveSize,
      long[] passExpiryNanos,
      long pausedNanos) {
    /**
     * Returns the number of waves before {@code position} is admitted, at the current wave size.
     */
    long countWavesAhead(int position) {
      return Math.ceilDiv(Math.max(0, position - remainingAdmissions), Math.max(1, waveSize));
    }

    /** Returns when the pass of an admitted {@code ticket} expires, in epoch milliseconds. */
    long getPassExpiryMillis(int ticket) {
      return TimeUnit.NANOSECONDS.toMillis(passExpiryNanos[ticket - 1] + pausedNanos);
    }
  }

  private static final long MAX_WAVE_MULTIPLIER = 1 << 24;

  private final long passTtlNanos;
  private final TicketIndex tickets = new TicketIndex();
  private AdmissionState admissionState = AdmissionState.NOT_STARTED;
  private long admissionsPerSecond = 1;
  private int ticketCount;
  private int admittedCount;
  private long remainingAdmissions;
  private long waveSize;
  private long headStartNanos;
  private int admittedBeforeWave;
  private long buyersBeforeWave;

  /** Admissions in this wave per servable shopper; reset to 0 when no units are orderable. */
  private long waveMultiplier;

  private long nowNanos;
  private long nextAdmissionNanos;
  private long pausedNanos;

  /** By admitted ticket, on a clock that excludes the time for which the sale was paused. */
  private long[] passExpiryNanos = new long[16];

  private volatile Snapshot snapshot = new Snapshot(0, 0, 0, 0, 0, passExpiryNanos, 0);

  WaitingRoomState(long passTtlSeconds) {
    passTtlNanos = TimeUnit.SECONDS.toNanos(passTtlSeconds);
  }

  Snapshot getSnapshot() {
    return snapshot;
  }

  /** Returns the one-based ticket, {@link TicketIndex#NONE} or {@link #UNASSIGNED_TICKET}. */
  int getTicket(long shopperHash) {
    return tickets.getTicket(shopperHash);
  }

  /** Whether {@code observation} would change this state, and so must be appended to the log. */
  boolean isChangedBy(SaleObservation observation) {
    boolean isWaveDue =
        observation.admissionState() == AdmissionState.OPEN
            && remainingAdmissions == 0
            && admittedCount < ticketCount
            && isWaveComplete(observation);
    return isWaveDue
        || (observation.admissionState() != AdmissionState.NOT_STARTED
            && (observation.admissionState() != admissionState
                || observation.admissionsPerSecond() != admissionsPerSecond));
  }

  void applyEntry(WaitingRoomLogEntry entry) {
    advanceClockTo(entry.timeNanos());
    SaleObservation observation = entry.observation();
    // An entry from a gateway that has not yet observed the start must not revert it.
    if (observation.admissionState() != AdmissionState.NOT_STARTED) {
      if (admissionState == AdmissionState.NOT_STARTED) {
        shuffleTickets();
      }
      admissionState = observation.admissionState();
      admissionsPerSecond = observation.admissionsPerSecond();
      if (admissionState == AdmissionState.NO_STOCK) {
        waveMultiplier = 0;
      } else if (admissionState == AdmissionState.OPEN && isWaveComplete(observation)) {
        startWave(observation);
      }
    }
    // Unused admissions do not accumulate into a burst.
    nextAdmissionNanos = Math.max(nextAdmissionNanos, nowNanos);
    for (long shopperHash : entry.shopperHashes()) {
      int ticket = tickets.getTicket(shopperHash);
      if (ticket == TicketIndex.NONE || hasExpiredPass(ticket)) {
        ticketCount++;
        tickets.putTicket(
            shopperHash,
            admissionState == AdmissionState.NOT_STARTED ? UNASSIGNED_TICKET : ticketCount);
      }
    }
  }

  /** Requires that all entries up to {@code timeNanos} have been applied. */
  void publishSnapshot(long timeNanos) {
    advanceClockTo(timeNanos);
    snapshot =
        new Snapshot(
            TimeUnit.NANOSECONDS.toMillis(nowNanos),
            ticketCount,
            admittedCount,
            remainingAdmissions,
            waveSize,
            passExpiryNanos,
            pausedNanos);
  }

  private boolean isWaveComplete(SaleObservation observation) {
    return admittedCount == admittedBeforeWave
        || observation.buyerCount() - buyersBeforeWave >= admittedCount - admittedBeforeWave
        || passExpiryNanos[admittedCount - 1] - passTtlNanos + headStartNanos
            <= nowNanos - pausedNanos;
  }

  private void startWave(SaleObservation observation) {
    waveMultiplier =
        Math.clamp(
            remainingAdmissions == 0 ? 2 * waveMultiplier : waveMultiplier, 1, MAX_WAVE_MULTIPLIER);
    headStartNanos = TimeUnit.MILLISECONDS.toNanos(observation.headStartMillis());
    waveSize =
        headStartNanos == 0
            ? Integer.MAX_VALUE
            : Math.min(observation.servableShoppers(), Integer.MAX_VALUE) * waveMultiplier;
    remainingAdmissions = waveSize;
    admittedBeforeWave = admittedCount;
    // One gateway's buyer count may lag behind another's.
    buyersBeforeWave = Math.max(buyersBeforeWave, observation.buyerCount());
  }

  private boolean hasExpiredPass(int ticket) {
    return ticket > 0
        && ticket <= admittedCount
        && TimeUnit.NANOSECONDS.toMillis(passExpiryNanos[ticket - 1] + pausedNanos)
            <= TimeUnit.NANOSECONDS.toMillis(nowNanos);
  }

  /**
   * Hashes are uniformly random, so sorting them is a fair shuffle, independent of arrival order.
   */
  private void shuffleTickets() {
    long[] shopperHashes = tickets.streamHashes().toArray();
    Arrays.sort(shopperHashes);
    for (int i = 0; i < shopperHashes.length; i++) {
      tickets.putTicket(shopperHashes[i], i + 1);
    }
  }

  private void advanceClockTo(long timeNanos) {
    long elapsedNanos = Math.max(0, timeNanos - nowNanos);
    nowNanos += elapsedNanos;
    if (admissionState == AdmissionState.PAUSED) {
      pausedNanos += elapsedNanos;
    }
    while (admissionState == AdmissionState.OPEN
        && remainingAdmissions > 0
        && admittedCount < ticketCount
        && nextAdmissionNanos <= nowNanos) {
      remainingAdmissions--;
      if (admittedCount == passExpiryNanos.length) {
        passExpiryNanos = Arrays.copyOf(passExpiryNanos, 2 * admittedCount);
      }
      passExpiryNanos[admittedCount++] = nextAdmissionNanos - pausedNanos + passTtlNanos;
      nextAdmissionNanos += TimeUnit.SECONDS.toNanos(1) / admissionsPerSecond;
    }
  }
}
