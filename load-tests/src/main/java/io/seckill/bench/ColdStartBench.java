package io.seckill.bench;

import io.seckill.bench.deployment.SeckillTarget;
import io.seckill.bench.statistics.MarkdownTable;
import io.seckill.bench.statistics.MetricSamples;
import io.seckill.bench.statistics.ProcessCpu;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "cold",
    description =
        "The first second of the first sale after a restart, compared with the warm rate.")
final class ColdStartBench implements Callable<Integer> {
  private record StartSample(double readySeconds, double firstSecondOrders, double warmPerSecond) {}

  @SuppressWarnings("NullAway.Init")
  @ParentCommand
  private BenchCommand parent;

  @Mixin private WriterOption writer = new WriterOption();

  @Override
  public Integer call() throws Exception {
    SeckillTarget warmTarget = parent.getEnvironment().getEngineTarget();
    parent.warmUp(List.of(warmTarget));
    List<StartSample> samples = new ArrayList<>();
    for (int round = 0; round < parent.getRoundCount(); round++) {
      double warmRate = parent.runOrderRound(warmTarget, writer.state, 0).getRatePerSecond();
      ProcessCpu.awaitIdle();
      long startNanos = System.nanoTime();
      SeckillTarget coldTarget =
          parent.getEnvironment().startStack("Seckill", "cold", List.of(), List.of());
      double readySeconds = (System.nanoTime() - startNanos) / 1e9;
      samples.add(
          new StartSample(
              readySeconds,
              (double)
                  parent
                      .runOrderRound(coldTarget, writer.state, 0)
                      .measurement()
                      .result()
                      .countInFirstSecond(),
              warmRate));
      coldTarget.stack().getLauncher().stop();
    }
    MetricSamples firstSecondOrders = MetricSamples.of(samples, StartSample::firstSecondOrders);
    MetricSamples rate = MetricSamples.of(samples, StartSample::warmPerSecond);
    new MarkdownTable(
            "After a restart, " + writer,
            "Seconds until ready",
            "Orders in the first second",
            "Warm, orders/s",
            "Share")
        .printRow(
            MetricSamples.of(samples, StartSample::readySeconds),
            firstSecondOrders,
            rate,
            firstSecondOrders.formatRatioTo(rate));
    return 0;
  }
}
