package io.seckill.faultinjection;

import java.util.ArrayList;
import java.util.List;

/**
 * A mechanism that the drill can disable from outside the product, to show that it detects the
 * resulting anomalies. The names are values of {@code --without}.
 */
enum Safeguard {
  /** Disabled by removing the lock and head checks from the commit script. */
  FENCE(FaultType.PAUSE_LOCK_HOLDER),
  /** Disabled by not counting the engine's syncs as durable in {@link PowerLossSimulator}. */
  SYNC(FaultType.POWER_CUT),
  /** Disabled by redirecting a commit's idempotency records to a key that is never read. */
  IDEMPOTENCY(FaultType.CUT_ENGINE_REPLY);

  /** The last segment of the key of a sale's idempotency records. */
  static final String IDEMPOTENCY_KEY_NAME = "replays";

  /** Causes a NOSCRIPT error, after which the client sends the script's source. */
  private static final String UNKNOWN_DIGEST = "f".repeat(40);

  private final FaultType exposingFault;

  Safeguard(FaultType exposingFault) {
    this.exposingFault = exposingFault;
  }

  FaultType getExposingFault() {
    return exposingFault;
  }

  /** Returns {@code command}, rewritten to disable this safeguard if it is a commit. */
  List<String> rewriteCommit(List<String> command) {
    if (!isCommit(String.join(" ", command))) {
      return command;
    }
    List<String> arguments = new ArrayList<>(command);
    if (this == FENCE) {
      boolean isEvalSha = arguments.getFirst().equalsIgnoreCase("EVALSHA");
      arguments.set(
          1,
          isEvalSha ? UNKNOWN_DIGEST : arguments.get(1).replace("then return 0 end", "then end"));
    } else if (this == IDEMPOTENCY) {
      arguments.replaceAll(
          argument ->
              argument.endsWith("}:" + IDEMPOTENCY_KEY_NAME) ? argument + "-unread" : argument);
    }
    return arguments;
  }

  /** Whether {@code command} is a sale's commit with events. */
  static boolean isCommit(String command) {
    return command.contains("}:lock")
        && command.contains("}:outbox")
        && !command.contains(UNKNOWN_DIGEST);
  }
}
