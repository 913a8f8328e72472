package io.seckill.gateway.waitingroom;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.seckill.domain.json.KebabCaseEnum;
import java.time.Instant;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A shopper's status in a waiting room.
 *
 * @param ticket the shopper's fixed number in the queue; absent until the shuffle
 * @param position {@code ticket} minus the number of admitted shoppers
 * @param waitSeconds an estimate; absent while nobody is being admitted
 * @param pollSeconds the suggested delay before the next request
 * @param expiresAt when the pass expires
 */
@Schema(name = "Standing")
public record WaitingRoomStatus(
    State state,
    @JsonProperty("place") @Nullable Integer ticket,
    @Nullable Integer position,
    @Nullable Long waitSeconds,
    @Nullable Long pollSeconds,
    @Nullable String pass,
    @Nullable Instant expiresAt,
    @Nullable Reason reason) {
  public enum State implements KebabCaseEnum {
    WAITING,
    ADMITTED,
    CLOSED
  }

  /** The cause of {@link State#CLOSED}. */
  public enum Reason implements KebabCaseEnum {
    SOLD_OUT,
    ENDED,
    /** The shopper's pass has expired. They may join again, at the end of the queue. */
    EXPIRED
  }

  private static final long MAX_POLL_SECONDS = 10;

  static WaitingRoomStatus ofNotStarted(long remainingSeconds) {
    return new WaitingRoomStatus(
        State.WAITING, null, null, null, computePollSeconds(remainingSeconds), null, null, null);
  }

  /**
   * {@code rateWaitSeconds} is the wait at the full admission rate; {@code headStartWaitSeconds} is
   * null if it is unknown.
   */
  static WaitingRoomStatus ofWaiting(
      int ticket, int position, long rateWaitSeconds, @Nullable Long headStartWaitSeconds) {
    Long totalWaitSeconds =
        headStartWaitSeconds == null ? null : rateWaitSeconds + headStartWaitSeconds;
    return new WaitingRoomStatus(
        State.WAITING,
        ticket,
        position,
        totalWaitSeconds,
        computePollSeconds(rateWaitSeconds),
        null,
        null,
        null);
  }

  static WaitingRoomStatus ofAdmitted(int ticket, String pass, long expiresAtMillis) {
    return new WaitingRoomStatus(
        State.ADMITTED,
        ticket,
        null,
        null,
        null,
        pass,
        Instant.ofEpochMilli(expiresAtMillis),
        null);
  }

  static WaitingRoomStatus ofClosed(Reason reason) {
    return new WaitingRoomStatus(State.CLOSED, null, null, null, null, null, null, reason);
  }

  private static long computePollSeconds(long remainingSeconds) {
    return Math.clamp(remainingSeconds / 2, 1, MAX_POLL_SECONDS);
  }
}
