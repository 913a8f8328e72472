package io.seckill.bench;

import java.util.Locale;
import picocli.CommandLine.Option;

/** The {@code --writer} option. */
final class WriterOption {
  @Option(
      names = "--writer",
      paramLabel = "STATE",
      description = "Whether the Postgres writer is held or running during a round.")
  OrderRound.WriterState state = OrderRound.WriterState.HELD;

  @Override
  public String toString() {
    return "with the Postgres writer " + state.name().toLowerCase(Locale.ROOT);
  }
}
