package io.seckill.bench;

import io.seckill.bench.deployment.BenchEnvironment;
import io.seckill.bench.deployment.SeckillTarget;
import io.seckill.bench.statistics.AlternatingRounds;
import io.seckill.bench.statistics.MarkdownTable;
import io.seckill.bench.statistics.MetricSamples;
import io.seckill.harness.stores.KafkaServerProcess;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "queues",
    description = "How fast each queue drains into Postgres after the load ends.")
final class QueueDrainBench implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init")
  @ParentCommand
  private BenchCommand parent;

  @Override
  public Integer call() throws Exception {
    BenchEnvironment environment = parent.getEnvironment();
    String broker =
        "127.0.0.1:" + KafkaServerProcess.start(environment.getWorkspace()).awaitReady().getPort();
    List<SeckillTarget> targets =
        List.of(
            environment.getEngineTarget(),
            environment.startStack(
                "Seckill with Kafka", "kafka-stack", List.of("--kafka", broker), List.of()));
    parent.warmUp(targets);
    var results =
        AlternatingRounds.runRounds(
            targets,
            parent.getRoundCount(),
            target -> parent.runOrderRound(target, OrderRound.WriterState.HELD, 0));
    MarkdownTable table =
        new MarkdownTable(
            "From the queue into Postgres",
            "Stack",
            "Sold, orders/s",
            "Written, orders/s",
            "Ratio");
    results.forEach(
        (target, rounds) -> {
          MetricSamples orderRate = MetricSamples.of(rounds, OrderRound::getRatePerSecond);
          MetricSamples drainRate = MetricSamples.of(rounds, OrderRound::drainedPerSecond);
          table.printRow(target.name(), orderRate, drainRate, drainRate.formatRatioTo(orderRate));
        });
    return 0;
  }
}
