package io.seckill.bench;

import io.seckill.bench.deployment.BenchEnvironment;
import io.seckill.bench.deployment.BenchTarget;
import io.seckill.bench.engine.CommandFamilyBench;
import io.seckill.bench.engine.EngineBench;
import io.seckill.bench.engine.EngineSizeBench;
import io.seckill.bench.route.RoutesBench;
import io.seckill.bench.statistics.AlternatingRounds;
import io.seckill.bench.waitingroom.WaitingRoomBench;
import io.seckill.harness.TestWorkspace;
import io.seckill.launcher.cli.SeckillCommand;
import io.seckill.launcher.cli.ShutdownHook;
import io.seckill.loadgen.LoadPlan;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** {@code seckill bench}: the options and the environment that all benchmarks share. */
@Command(
    name = "seckill bench",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    showDefaultValues = true,
    sortOptions = false,
    subcommandsRepeatable = true,
    description =
        "Measures temporary stacks and baseline designs. Name one benchmark or several, and keep the machine free of other work. The baselines need redis-server.",
    subcommands = {
      OrderRateBench.class,
      LatencyBench.class,
      CachedResponseBench.class,
      ColdStartBench.class,
      HoldExpiryBench.class,
      QueueDrainBench.class,
      LargeSaleBench.class,
      WideSaleBench.class,
      RoutesBench.class,
      EngineBench.class,
      EngineSizeBench.class,
      CommandFamilyBench.class,
      WaitingRoomBench.class
    })
public final class BenchCommand {
  /** Exceeds the order rate of every design, so that a round never runs out of tokens. */
  private static final int MAX_ORDERS_PER_SECOND = 80_000;

  @Option(names = "--rounds", paramLabel = "N", description = "How often each design is measured.")
  private int roundCount = 5;

  @Option(names = "--seconds", paramLabel = "N", description = "The length of a round.")
  private int roundSeconds = 3;

  @Option(names = "--warm-up", paramLabel = "N", description = "Unmeasured rounds to run first.")
  private int warmUpRounds = 8;

  private final BenchEnvironment environment;
  private final Set<Object> warmedUpCandidates = new HashSet<>();

  private BenchCommand(BenchEnvironment environment) {
    this.environment = environment;
  }

  @SuppressWarnings("try") // The hook is registered while it is open.
  public static void main(String[] args) throws IOException {
    int status;
    try (TestWorkspace workspace = new TestWorkspace("bench");
        ShutdownHook shutdownHook =
            new ShutdownHook(workspace, ShutdownHook.INTERRUPTED_EXIT_STATUS)) {
      status =
          SeckillCommand.executeCommand(new BenchCommand(new BenchEnvironment(workspace)), args);
    }
    System.exit(status);
  }

  public BenchEnvironment getEnvironment() {
    return environment;
  }

  public int getRoundCount() {
    SeckillCommand.requireBetween("--rounds", roundCount, 1, 100);
    return roundCount;
  }

  Duration getRoundDuration() {
    SeckillCommand.requireBetween("--seconds", roundSeconds, 1, 10);
    return Duration.ofSeconds(roundSeconds);
  }

  /** Returns enough shopper tokens for one round. */
  List<byte[]> getRoundTokens() throws IOException, InterruptedException {
    return environment.getTokens((int) getRoundDuration().toSeconds() * MAX_ORDERS_PER_SECOND);
  }

  /** Runs one round of successful orders, in a closed loop if {@code requestsPerSecond} is 0. */
  OrderRound runOrderRound(
      BenchTarget target, OrderRound.WriterState writerState, double requestsPerSecond)
      throws Exception {
    List<byte[]> tokens = getRoundTokens();
    int port = target.getPort();
    return OrderRound.runRound(
        target,
        tokens,
        writerState,
        orders ->
            new LoadPlan(port, orders, tokens.size(), getRoundDuration())
                .withRate(requestsPerSecond));
  }

  /** Runs the unmeasured rounds of {@code candidate}, once per process. */
  <S> void warmUp(S candidate, AlternatingRounds.Measurer<S, ?> measurer) throws Exception {
    if (warmedUpCandidates.add(candidate)) {
      AlternatingRounds.runRounds(List.of(candidate), warmUpRounds, measurer);
    }
  }

  void warmUp(List<? extends BenchTarget> targets) throws Exception {
    for (BenchTarget target : targets) {
      warmUp(target, candidate -> runOrderRound(candidate, OrderRound.WriterState.HELD, 0));
    }
  }
}
