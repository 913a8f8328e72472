package io.seckill.bench;

import static java.util.Objects.requireNonNull;

import io.seckill.bench.deployment.BaselineDeployment.Design;
import io.seckill.bench.deployment.BenchEnvironment;
import io.seckill.bench.deployment.BenchTarget;
import io.seckill.bench.statistics.AlternatingRounds;
import io.seckill.bench.statistics.MarkdownTable;
import io.seckill.bench.statistics.MetricSamples;
import io.seckill.bench.statistics.SvgBarChart;
import io.seckill.launcher.LauncherException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(name = "orders", description = "Winning orders a second at one hot item, in each design.")
final class OrderRateBench implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init")
  @ParentCommand
  private BenchCommand parent;

  @Option(
      names = "--against",
      paramLabel = "DESIGN",
      split = ",",
      description = "Of: redis (Seckill on it), gateway, lua, lock, row, none.")
  private List<String> baselineNames = List.of("redis", "gateway", "lua", "lock", "row");

  @Mixin private WriterOption writer = new WriterOption();

  @Option(names = "--chart", paramLabel = "FILE", description = "Draw the rates, as SVG.")
  private @Nullable Path chartFile;

  @Override
  public Integer call() throws Exception {
    List<BenchTarget> targets = startTargets();
    parent.warmUp(targets);
    Map<BenchTarget, List<OrderRound>> roundsByTarget =
        AlternatingRounds.runRounds(
            targets,
            parent.getRoundCount(),
            target -> parent.runOrderRound(target, writer.state, 0));
    MetricSamples seckillRate =
        MetricSamples.of(
            requireNonNull(roundsByTarget.get(targets.getFirst())), OrderRound::getRatePerSecond);
    Map<String, MetricSamples> rates = new LinkedHashMap<>();
    MarkdownTable table =
        new MarkdownTable(
            "Winning orders, " + writer,
            "Design",
            "Orders/s",
            "Seckill's lead",
            "p99 ms",
            "CPU µs an order",
            "Of which",
            "Then into Postgres, orders/s");
    for (BenchTarget target : targets) {
      List<OrderRound> rounds = requireNonNull(roundsByTarget.get(target));
      List<LoadMeasurement> measurements = rounds.stream().map(OrderRound::measurement).toList();
      MetricSamples rate = MetricSamples.of(rounds, OrderRound::getRatePerSecond);
      boolean hasDrainPhase =
          writer.state == OrderRound.WriterState.HELD && !target.getWriters().isEmpty();
      table.printRow(
          target.name(),
          rate,
          seckillRate.formatRatioTo(rate),
          MetricSamples.of(measurements, round -> round.result().getLatencyMillis(0.99))
              .getMedian(),
          MetricSamples.of(measurements, LoadMeasurement::getCpuMicros).getMedian(),
          LoadMeasurement.formatComponents(measurements),
          hasDrainPhase ? MetricSamples.of(rounds, OrderRound::drainedPerSecond) : "");
      rates.put(target.name(), rate);
    }
    if (chartFile != null) {
      SvgBarChart.writeChart(chartFile, "Winning orders a second, at one hot item", rates);
    }
    return 0;
  }

  private List<BenchTarget> startTargets() throws IOException, InterruptedException {
    BenchEnvironment environment = parent.getEnvironment();
    List<BenchTarget> targets = new ArrayList<>(List.of(environment.getEngineTarget()));
    for (String name : baselineNames) {
      switch (name) {
        case "none" -> {}
        case "redis" -> targets.add(environment.getRedisTarget());
        case "gateway", "lua", "lock", "row" ->
            targets.add(
                environment
                    .getBaselines()
                    .getTarget(Design.valueOf(name.toUpperCase(Locale.ROOT))));
        default ->
            throw new LauncherException("--against has " + name + ", which is not a known design");
      }
    }
    return targets;
  }
}
