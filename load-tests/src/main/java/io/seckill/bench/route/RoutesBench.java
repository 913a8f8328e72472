package io.seckill.bench.route;

import static java.util.Objects.requireNonNull;

import io.seckill.bench.BenchCommand;
import io.seckill.bench.deployment.SeckillTarget;
import io.seckill.bench.statistics.MarkdownTable;
import io.seckill.bench.statistics.MetricSamples;
import io.seckill.bench.statistics.ProcessCpu;
import io.seckill.launcher.cli.SeckillCommand;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** Measures how the latency of each route and command grows with the data size. */
@Command(
    name = "routes",
    description =
        "One call of each route, page and command, at one data size and at ten times that size.")
public final class RoutesBench implements Callable<Integer> {
  private static final int WARM_UP_ROUNDS = 2;

  @SuppressWarnings("NullAway.Init")
  @ParentCommand
  private BenchCommand parent;

  @Option(
      names = "--size",
      paramLabel = "N",
      description =
          "The smaller number of products, orders, and queue, waitlist and raffle entries.")
  private int size = 10_000;

  @Override
  public Integer call() throws Exception {
    SeckillCommand.requireBetween("--size", size, 1000, 100_000);
    List<Map<String, Double>> smallSizeRounds = measureRounds(size);
    List<Map<String, Double>> largeSizeRounds = measureRounds(10 * size);
    MarkdownTable table =
        new MarkdownTable(
            "Milliseconds for one call",
            "Call",
            "At " + MetricSamples.formatRoundedValue(size),
            "At " + MetricSamples.formatRoundedValue(10 * size),
            "Ratio");
    for (String call : smallSizeRounds.getFirst().keySet()) {
      MetricSamples smallMillis =
          MetricSamples.of(smallSizeRounds, round -> requireNonNull(round.get(call)));
      MetricSamples largeMillis =
          MetricSamples.of(largeSizeRounds, round -> requireNonNull(round.get(call)));
      table.printRow(
          call,
          smallMillis.getMedian(),
          largeMillis.getMedian(),
          largeMillis.formatRatioTo(smallMillis));
    }
    return 0;
  }

  private List<Map<String, Double>> measureRounds(int scale) throws Exception {
    SeckillTarget target = parent.getEnvironment().getEngineTarget();
    RouteFixture fixture =
        RouteFixture.buildFixture(
            target,
            parent.getEnvironment().getTokens(scale),
            parent.getEnvironment().getWorkspace());
    for (int round = 0; round < WARM_UP_ROUNDS; round++) {
      new RouteTimer(fixture).timeAllCalls();
    }
    ProcessCpu.awaitIdle();
    List<Map<String, Double>> rounds = new ArrayList<>();
    for (int round = 0; round < parent.getRoundCount(); round++) {
      rounds.add(new RouteTimer(fixture).timeAllCalls());
    }
    return rounds;
  }
}
