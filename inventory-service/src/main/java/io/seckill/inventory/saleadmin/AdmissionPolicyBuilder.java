package io.seckill.inventory.saleadmin;

import static java.util.Objects.requireNonNullElse;

import io.seckill.domain.error.Validation;
import io.seckill.domain.sale.AdmissionPolicy;
import io.seckill.domain.sale.Raffle;
import jakarta.inject.Singleton;
import java.security.SecureRandom;
import java.time.Clock;
import java.util.HexFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts the admission fields of a {@link SaleRequest} to an {@link AdmissionPolicy}. */
@Singleton
final class AdmissionPolicyBuilder {
  private static final long DEFAULT_PER_SECOND = 100;
  private static final long DEFAULT_PASS_SECONDS = 300;
  private static final long DEFAULT_HEAD_START_SECONDS = 5;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final Clock clock;

  AdmissionPolicyBuilder(Clock clock) {
    this.clock = clock;
  }

  /**
   * Keeps the seed of {@code previousPolicy} if the mode is unchanged, since its hash may be
   * published and shoppers may be in the waiting room.
   */
  AdmissionPolicy buildPolicy(
      SaleRequest request, long startsAt, long endsAt, AdmissionPolicy previousPolicy) {
    AdmissionPolicy.Mode mode = requireNonNullElse(request.admission(), AdmissionPolicy.Mode.OPEN);
    Validation.require(
        request.queue() == null || mode == AdmissionPolicy.Mode.QUEUE,
        "queue",
        "needs \"admission\": \"queue\"");
    Validation.require(
        request.raffle() == null || mode == AdmissionPolicy.Mode.RAFFLE,
        "raffle",
        "needs \"admission\": \"raffle\"");
    AdmissionPolicy.Audience audience =
        requireNonNullElse(request.audience(), AdmissionPolicy.Audience.ANYONE);
    String seed = previousPolicy.getMode() == mode ? previousPolicy.seed() : generateSeed();
    return switch (mode) {
      case OPEN -> new AdmissionPolicy(audience, null, null, null);
      case QUEUE -> new AdmissionPolicy(audience, seed, buildWaitingRoom(request.queue()), null);
      case RAFFLE ->
          new AdmissionPolicy(
              audience, seed, null, buildRaffle(request.raffle(), startsAt, endsAt));
    };
  }

  private static AdmissionPolicy.WaitingRoom buildWaitingRoom(
      SaleRequest.@Nullable QueueRequest request) {
    SaleRequest.QueueRequest queue =
        requireNonNullElse(request, new SaleRequest.QueueRequest(null, null, null));
    long passSeconds = requireNonNullElse(queue.passSeconds(), DEFAULT_PASS_SECONDS);
    Long headStartSeconds =
        requireNonNullElse(
            queue.headStartSeconds(), Math.min(DEFAULT_HEAD_START_SECONDS, passSeconds));
    return new AdmissionPolicy.WaitingRoom(
        requireNonNullElse(queue.perSecond(), DEFAULT_PER_SECOND),
        passSeconds,
        Validation.requireInRange("queue.headStartSeconds", headStartSeconds, 0, passSeconds));
  }

  private Raffle buildRaffle(
      SaleRequest.@Nullable RaffleRequest request, long startsAt, long endsAt) {
    long entriesOpenAt = Math.max(startsAt, clock.millis());
    Validation.require(entriesOpenAt < endsAt, "endsAt", "must be in the future");
    long drawAt =
        request == null || request.drawAt() == null
            ? entriesOpenAt + (endsAt - entriesOpenAt) / 2
            : Validation.parseEpochMillis("raffle.drawAt", request.drawAt());
    Validation.require(
        entriesOpenAt < drawAt && drawAt < endsAt,
        "raffle.drawAt",
        "must be in the future, and between startsAt and endsAt");
    return new Raffle(drawAt, Raffle.Stage.ENTERING, Map.of());
  }

  private static String generateSeed() {
    byte[] seed = new byte[32];
    RANDOM.nextBytes(seed);
    return HexFormat.of().formatHex(seed);
  }
}
