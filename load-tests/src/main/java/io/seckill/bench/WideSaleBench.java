package io.seckill.bench;

import io.seckill.bench.deployment.BenchTarget;
import io.seckill.bench.deployment.SeckillTarget;
import io.seckill.bench.statistics.MarkdownTable;
import io.seckill.bench.statistics.ProcessCpu;
import io.seckill.bench.statistics.Stopwatch;
import io.seckill.harness.OperatorClient;
import io.seckill.harness.SaleClient;
import io.seckill.launcher.LauncherException;
import io.seckill.loadgen.LoadPlan;
import io.seckill.loadgen.RequestEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "wide",
    description = "Selling with many items in a sale, and with many sales at once.")
final class WideSaleBench implements Callable<Integer> {
  private record SaleLayout(int saleCount, int itemCount) {}

  private static final List<SaleLayout> LAYOUTS =
      List.of(
          new SaleLayout(1, 1),
          new SaleLayout(1, 100),
          new SaleLayout(1, 1000),
          new SaleLayout(20, 1),
          new SaleLayout(200, 1));

  @SuppressWarnings("NullAway.Init")
  @ParentCommand
  private BenchCommand parent;

  @Override
  public Integer call() throws Exception {
    SeckillTarget target = parent.getEnvironment().getEngineTarget();
    parent.warmUp(List.of(target));
    MarkdownTable table =
        new MarkdownTable(
            "Orders spread evenly over items and sales, with the Postgres writer running",
            "Sales",
            "Items in each",
            "ms to open one",
            "Idle CPU, % of a core",
            "Orders/s",
            "CPU µs an order",
            "Of which",
            "Sale reads/s",
            "Seconds to settle all");
    for (SaleLayout layout : LAYOUTS) {
      measureLayout(target, layout, table);
    }
    return 0;
  }

  private void measureLayout(SeckillTarget target, SaleLayout layout, MarkdownTable table)
      throws Exception {
    List<byte[]> tokens = parent.getRoundTokens();
    OperatorClient operator = target.operator();
    List<Map<String, Object>> saleRequests =
        Stream.generate(
                () ->
                    Stream.generate(() -> operator.createItem(tokens.size(), 1))
                        .limit(layout.itemCount())
                        .toList())
            .limit(layout.saleCount())
            .map(items -> OperatorClient.buildSaleRequest(items, Map.of()))
            .toList();
    List<SaleClient> sales = new ArrayList<>();
    double openSeconds =
        Stopwatch.measureSeconds(
            () -> {
              for (Map<String, Object> saleRequest : saleRequests) {
                sales.add(operator.createSale(saleRequest).awaitState("open"));
              }
            });
    ProcessCpu.awaitIdle();
    List<ProcessHandle> stack = List.of(target.stack().getLauncher().getHandle());
    double cpuMicrosBefore = ProcessCpu.readTreeMicros(stack);
    Thread.sleep(parent.getRoundDuration());
    double idleCpuShare =
        (ProcessCpu.readTreeMicros(stack) - cpuMicrosBefore)
            / (parent.getRoundDuration().toNanos() / 1e3);

    List<RequestEncoder> orders =
        sales.stream()
            .flatMap(
                sale ->
                    sale.skus().stream()
                        .map(
                            sku ->
                                new BenchTarget.TargetSale(
                                        sale.id(), SeckillTarget.toTargetSale(sale).path(), sku)
                                    .createOrderEncoder(tokens)))
            .toList();
    LoadMeasurement orderLoad =
        LoadMeasurement.measureLoad(
            target,
            new LoadPlan(
                target.getPort(),
                createRoundRobinEncoder(orders),
                tokens.size(),
                parent.getRoundDuration()));
    int soldCount = orderLoad.result().requireStatuses(201).getResponseCount();
    ProcessCpu.awaitIdle();
    List<RequestEncoder> saleReads =
        sales.stream()
            .map(sale -> RequestEncoder.forAnonymousGet(SeckillTarget.toTargetSale(sale).path()))
            .toList();
    double readRate =
        new LoadPlan(
                target.getPort(),
                createRoundRobinEncoder(saleReads),
                2 * tokens.size(),
                parent.getRoundDuration())
            .run()
            .requireStatuses(200)
            .getRatePerSecond();

    double settleSeconds =
        Stopwatch.measureSeconds(
            () -> {
              sales.forEach(sale -> sale.sendAction("end").requireSuccess());
              for (SaleClient sale : sales) {
                sale.awaitState("settled");
              }
            });
    long settledCount =
        sales.stream()
            .flatMap(sale -> sale.getAudit().path("items").valueStream())
            .mapToLong(item -> item.path("sold").asLong())
            .sum();
    if (settledCount != soldCount) {
      throw new LauncherException(
          soldCount + " orders were acknowledged, but " + settledCount + " were settled");
    }
    table.printRow(
        layout.saleCount(),
        layout.itemCount(),
        1000 * openSeconds / layout.saleCount(),
        100 * idleCpuShare,
        orderLoad.getRatePerSecond(),
        orderLoad.getCpuMicros(),
        LoadMeasurement.formatComponents(List.of(orderLoad)),
        readRate,
        settleSeconds);
  }

  private static RequestEncoder createRoundRobinEncoder(List<RequestEncoder> encoders) {
    return (requestIndex, out) ->
        encoders.get(requestIndex % encoders.size()).writeRequest(requestIndex, out);
  }
}
