package io.seckill.bench;

import io.seckill.bench.deployment.BenchTarget;
import io.seckill.bench.deployment.SeckillTarget;
import io.seckill.bench.statistics.MarkdownTable;
import io.seckill.bench.statistics.MetricSamples;
import io.seckill.harness.ProcessResult;
import io.seckill.harness.SaleClient;
import io.seckill.launcher.LauncherException;
import io.seckill.launcher.cli.SeckillCommand;
import io.seckill.loadgen.LoadPlan;
import io.seckill.loadgen.LoadResult;
import io.seckill.runtime.concurrent.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(name = "lapse", description = "Order latency while many holds expire at once.")
final class HoldExpiryBench implements Callable<Integer> {
  private static final int ORDERS_PER_SECOND = 1000;
  private static final int LOAD_SECONDS = 8;
  private static final int HOLDS_PER_SECOND = 8000;
  private static final Duration RELEASE_TIMEOUT = Duration.ofMinutes(2);
  private static final Duration POLL_INTERVAL = Duration.ofMillis(20);

  @SuppressWarnings("NullAway.Init")
  @ParentCommand
  private BenchCommand parent;

  @Option(names = "--holds", paramLabel = "N", description = "How many holds expire.")
  private int holdCount = 100_000;

  @Override
  public Integer call() throws Exception {
    SeckillCommand.requireBetween("--holds", holdCount, 1, 400_000);
    SeckillTarget target = parent.getEnvironment().getEngineTarget();
    int buyerCount = ORDERS_PER_SECOND * LOAD_SECONDS;
    List<byte[]> tokens = parent.getEnvironment().getTokens(holdCount + buyerCount);
    parent.warmUp(List.of(target));
    // Long enough that no hold expires while the holds are placed or the measured load runs.
    Duration holdDuration =
        Duration.ofSeconds(Math.max(LOAD_SECONDS + 2, holdCount / HOLDS_PER_SECOND));
    SaleClient sale =
        target
            .createSale(
                holdCount + buyerCount,
                Map.of(
                    "payment", "test", "holdSeconds", holdDuration.toSeconds(), "graceSeconds", 0))
            .awaitState("open");
    BenchTarget.TargetSale targetSale = SeckillTarget.toTargetSale(sale);
    if (new LoadPlan(
                target.getPort(),
                targetSale.createOrderEncoder(tokens),
                holdCount,
                holdDuration.minusSeconds(1))
            .run()
            .requireStatuses(201)
            .getResponseCount()
        < holdCount) {
      throw new LauncherException("could not place " + holdCount + " holds within " + holdDuration);
    }
    // The deadlines differ, so suspend inventory-service until all of them have passed.
    List<ProcessHandle> inventory = target.stack().findProcesses("inventory-service");
    ProcessResult.sendSignal("STOP", inventory);
    try {
      Thread.sleep(holdDuration);
    } finally {
      ProcessResult.sendSignal("CONT", inventory);
    }
    CompletableFuture<Double> releaseSeconds = measureReleaseSeconds(sale);
    LoadResult result =
        new LoadPlan(
                target.getPort(),
                targetSale.createOrderEncoder(tokens.subList(holdCount, holdCount + buyerCount)),
                buyerCount,
                Duration.ofSeconds(LOAD_SECONDS))
            .withRate(ORDERS_PER_SECOND)
            .run()
            .requireStatuses(201);
    new MarkdownTable(
            MetricSamples.formatRoundedValue(holdCount)
                + " holds expire at once, while "
                + MetricSamples.formatRoundedValue(ORDERS_PER_SECOND)
                + " shoppers a second buy",
            "Seconds until all are on sale",
            "Buyers' p50 ms",
            "p99 ms",
            "Slowest, ms")
        .printRow(
            releaseSeconds.get(),
            result.getLatencyMillis(0.5),
            result.getLatencyMillis(0.99),
            result.getLatencyMillis(1));
    return 0;
  }

  /**
   * Measures the time until {@code holdCount} units are available; the measured orders use
   * additional stock.
   */
  private CompletableFuture<Double> measureReleaseSeconds(SaleClient sale) {
    long startNanos = System.nanoTime();
    return CompletableFuture.supplyAsync(
        () -> {
          if (!Deadline.after(RELEASE_TIMEOUT)
              .waitUntil(POLL_INTERVAL, () -> readAvailableUnits(sale) >= holdCount)) {
            throw new LauncherException(
                holdCount + " holds were not released within " + RELEASE_TIMEOUT);
          }
          return (System.nanoTime() - startNanos) / 1e9;
        });
  }

  private static long readAvailableUnits(SaleClient sale) {
    return sale.operator()
        .createAnonymousClient()
        .send("GET /api/sales/" + sale.id())
        .getJson()
        .at("/items/0/available")
        .asLong();
  }
}
