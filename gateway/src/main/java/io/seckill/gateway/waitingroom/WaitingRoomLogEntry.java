package io.seckill.gateway.waitingroom;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.concurrent.TimeUnit;

/**
 * An entry of a waiting room's log, stored as {@code SECONDS MICROSECONDS STATE RATE
 * SERVABLE_SHOPPERS BUYER_COUNT HEAD_START_MILLIS HASHES}. Redis writes the time. A gateway writes
 * the rest: its observation of the sale, and the hashes of the shoppers who joined through it.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or modified.
record WaitingRoomLogEntry(long timeNanos, SaleObservation observation, long[] shopperHashes) {
  /**
   * The sale's state as one gateway observed it.
   *
   * @param servableShoppers how many shoppers the orderable units could serve
   * @param buyerCount how many shoppers have ever ordered
   */
  record SaleObservation(
      AdmissionState admissionState,
      long admissionsPerSecond,
      long servableShoppers,
      long buyerCount,
      long headStartMillis) {}

  enum AdmissionState {
    /** The sale has not started. Shoppers who join in this state are shuffled. */
    NOT_STARTED("shut"),
    OPEN("open"),
    /** No units are orderable, so nobody is admitted. */
    NO_STOCK("holding"),
    /** Nobody is admitted, and the expiry of passes is suspended. */
    PAUSED("paused");

    private final String storedName;

    AdmissionState(String storedName) {
      this.storedName = storedName;
    }

    static AdmissionState parse(String storedName) {
      for (AdmissionState state : values()) {
        if (state.storedName.equals(storedName)) {
          return state;
        }
      }
      throw new IllegalArgumentException("Unknown admission state in the log: " + storedName);
    }
  }

  static WaitingRoomLogEntry parse(String text) {
    String[] fields = text.split(" ", 8);
    ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(fields[7]));
    long[] shopperHashes = new long[bytes.remaining() / Long.BYTES];
    bytes.asLongBuffer().get(shopperHashes);
    return new WaitingRoomLogEntry(
        toEpochNanos(Long.parseLong(fields[0]), Long.parseLong(fields[1])),
        new SaleObservation(
            AdmissionState.parse(fields[2]),
            Long.parseLong(fields[3]),
            Long.parseLong(fields[4]),
            Long.parseLong(fields[5]),
            Long.parseLong(fields[6])),
        shopperHashes);
  }

  /** Formats the fields after the time. */
  static String formatBody(SaleObservation observation, long[] shopperHashes) {
    ByteBuffer bytes = ByteBuffer.allocate(shopperHashes.length * Long.BYTES);
    bytes.asLongBuffer().put(shopperHashes);
    return observation.admissionState().storedName
        + " "
        + observation.admissionsPerSecond()
        + " "
        + observation.servableShoppers()
        + " "
        + observation.buyerCount()
        + " "
        + observation.headStartMillis()
        + " "
        + Base64.getEncoder().encodeToString(bytes.array());
  }

  static long toEpochNanos(long seconds, long microseconds) {
    return TimeUnit.SECONDS.toNanos(seconds) + TimeUnit.MICROSECONDS.toNanos(microseconds);
  }

  /** Formats this entry without {@code shopperHash}. */
  String formatWithoutShopper(long shopperHash) {
    long micros = TimeUnit.NANOSECONDS.toMicros(timeNanos);
    return micros / 1_000_000
        + " "
        + micros % 1_000_000
        + " "
        + formatBody(
            observation,
            Arrays.stream(shopperHashes).filter(otherHash -> otherHash != shopperHash).toArray());
  }
}
