package io.seckill.domain.sale;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Rejection;
import io.seckill.domain.json.KebabCaseEnum;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Who may order in a sale, and in which sequence.
 *
 * @param seed the secret for the waiting room's shuffle and passes, or for the raffle's draw
 * @param waitingRoom null unless the sale has a waiting room
 * @param raffle null unless the sale has a raffle
 */
public record AdmissionPolicy(
    Audience audience,
    @Nullable String seed,
    @JsonProperty("queue") @Nullable WaitingRoom waitingRoom,
    @Nullable Raffle raffle) {
  public static final AdmissionPolicy OPEN = new AdmissionPolicy(Audience.ANYONE, null, null, null);

  private static final Rejection RAFFLE_ENTRIES_ONLY =
      ErrorCode.NOT_ADMITTED.withDetail("Until its draw, this sale takes only raffle entries");

  public enum Mode implements KebabCaseEnum {
    OPEN,
    QUEUE,
    RAFFLE
  }

  public enum Audience implements KebabCaseEnum {
    ANYONE,
    /** Shoppers in {@link #OWN}, and accounts whose e-mail address is confirmed. */
    CONFIRMED,
    /** Shoppers authenticated by a minted token or by the shop's OpenID provider. */
    OWN
  }

  /**
   * How many shoppers are admitted per second, and how long an admission pass is valid.
   *
   * @param headStartSeconds how long admission pauses once there are as many passes as units; 0 for
   *     no pause
   */
  @Schema(name = "AdmissionQueue")
  public record WaitingRoom(long perSecond, long passSeconds, long headStartSeconds) {}

  public Mode getMode() {
    if (waitingRoom != null) {
      return Mode.QUEUE;
    }
    return raffle == null ? Mode.OPEN : Mode.RAFFLE;
  }

  /** Whether an order requires the gateway to have verified the shopper's admission. */
  public boolean isRestricted() {
    return audience != Audience.ANYONE || getMode() != Mode.OPEN;
  }

  public boolean isRaffleAtStage(Raffle.Stage stage) {
    return raffle != null && raffle.stage() == stage;
  }

  /**
   * Returns a rejection while a raffle is not yet drawn. Units left after the draw are sold as in
   * any sale.
   */
  public @Nullable Rejection checkRaffleDrawn() {
    return raffle == null || isRaffleAtStage(Raffle.Stage.DRAWN) ? null : RAFFLE_ENTRIES_ONLY;
  }

  public AdmissionPolicy with(WaitingRoom newWaitingRoom) {
    return new AdmissionPolicy(audience, seed, newWaitingRoom, raffle);
  }

  public AdmissionPolicy with(Raffle newRaffle) {
    return new AdmissionPolicy(audience, seed, waitingRoom, newRaffle);
  }
}
