package io.seckill.bench;

import io.seckill.bench.deployment.BaselineDeployment;
import io.seckill.bench.deployment.BenchTarget;
import io.seckill.bench.statistics.AlternatingRounds;
import io.seckill.bench.statistics.MarkdownTable;
import io.seckill.bench.statistics.MetricSamples;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "latency",
    description = "Latency in an open loop, at half of the peak of Lua behind a gateway.")
final class LatencyBench implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init")
  @ParentCommand
  private BenchCommand parent;

  @Override
  public Integer call() throws Exception {
    BenchTarget baseline =
        parent.getEnvironment().getBaselines().getTarget(BaselineDeployment.Design.GATEWAY);
    List<BenchTarget> targets = List.of(parent.getEnvironment().getEngineTarget(), baseline);
    parent.warmUp(targets);
    AlternatingRounds.Measurer<BenchTarget, Double> peakRate =
        target -> parent.runOrderRound(target, OrderRound.WriterState.HELD, 0).getRatePerSecond();
    double rate =
        AlternatingRounds.collectSamples(List.of(baseline), parent.getRoundCount(), peakRate)
                .getFirst()
                .getMedian()
            / 2;
    var results =
        AlternatingRounds.runRounds(
            targets,
            parent.getRoundCount(),
            target ->
                parent.runOrderRound(target, OrderRound.WriterState.HELD, rate).measurement());
    MarkdownTable table =
        new MarkdownTable(
            "Latency at " + MetricSamples.formatRoundedValue(rate) + " orders a second",
            "Design",
            "p50 ms",
            "p99 ms",
            "CPU µs an order");
    results.forEach(
        (target, rounds) ->
            table.printRow(
                target.name(),
                MetricSamples.of(rounds, round -> round.result().getLatencyMillis(0.5)),
                MetricSamples.of(rounds, round -> round.result().getLatencyMillis(0.99)),
                MetricSamples.of(rounds, LoadMeasurement::getCpuMicros).getMedian()));
    return 0;
  }
}
