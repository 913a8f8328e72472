package io.seckill.bench;

import io.seckill.bench.deployment.SeckillTarget;
import io.seckill.bench.statistics.MarkdownTable;
import io.seckill.bench.statistics.MetricSamples;
import io.seckill.bench.statistics.Stopwatch;
import io.seckill.harness.ProcessResult;
import io.seckill.harness.SaleClient;
import io.seckill.launcher.cli.SeckillCommand;
import io.seckill.loadgen.LoadPlan;
import io.seckill.loadgen.LoadResult;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(name = "million", description = "Speed and memory of one stack over a very large sale.")
final class LargeSaleBench implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init")
  @ParentCommand
  private BenchCommand parent;

  @Option(names = "--orders", paramLabel = "N", description = "The size of the sale.")
  private int orderCount = 1_000_000;

  @Override
  public Integer call() throws Exception {
    SeckillCommand.requireBetween("--orders", orderCount, 1000, 5_000_000);
    List<byte[]> tokens = parent.getEnvironment().getTokens(orderCount);
    SeckillTarget target =
        parent.getEnvironment().startStack("Seckill", "million", List.of(), List.of());
    parent.warmUp(List.of(target));
    OrderRound round =
        OrderRound.runRound(
            target,
            tokens,
            OrderRound.WriterState.RUNNING,
            requests ->
                new LoadPlan(target.getPort(), requests, orderCount, Duration.ofMinutes(10)));
    LoadResult result = round.measurement().result();
    Map<String, Long> megabytesByComponent = new LinkedHashMap<>();
    for (var component : target.getProcesses().entrySet()) {
      megabytesByComponent.put(component.getKey(), readResidentMegabytes(component.getValue()));
    }
    int decileSize = orderCount / 10;
    new MarkdownTable(
            MetricSamples.formatRoundedValue(orderCount)
                + " orders in one sale, with the Postgres writer running",
            "Orders/s",
            "First tenth",
            "Last tenth",
            "Max latency, ms",
            "Resident MB",
            "Of which")
        .printRow(
            result.getRatePerSecond(),
            result.getRatePerSecond(0, decileSize),
            result.getRatePerSecond(orderCount - decileSize, orderCount),
            result.getLatencyMillis(1),
            megabytesByComponent.values().stream().mapToLong(Long::longValue).sum(),
            megabytesByComponent);
    SaleClient sale = new SaleClient(target.operator(), round.saleId(), List.of());
    new MarkdownTable("Seconds afterwards", "Audit", "Export", "Settle")
        .printRow(
            Stopwatch.measureSeconds(sale::getAudit),
            Stopwatch.measureSeconds(
                () ->
                    target
                        .operator()
                        .api()
                        .send("GET " + sale.getAdminPath() + "/orders.csv")
                        .requireSuccess()),
            Stopwatch.measureSeconds(sale::settle));
    target.stack().getLauncher().stop();
    return 0;
  }

  /** Overestimates Postgres, whose shared buffers count once per process. */
  private static long readResidentMegabytes(List<ProcessHandle> processes)
      throws IOException, InterruptedException {
    String pids =
        processes.stream()
            .flatMap(process -> Stream.concat(Stream.of(process), process.descendants()))
            .map(process -> String.valueOf(process.pid()))
            .collect(Collectors.joining(","));
    return ProcessResult.runCommand(Map.of(), "ps", "-o", "rss=", "-p", pids)
            .requireSuccess()
            .lines()
            .mapToLong(kilobytes -> Long.parseLong(kilobytes.strip()))
            .sum()
        / 1000;
  }
}
