package io.seckill.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import io.seckill.bench.deployment.BaselineDeployment;
import io.seckill.bench.deployment.BenchTarget;
import io.seckill.bench.deployment.SeckillTarget;
import io.seckill.bench.statistics.AlternatingRounds;
import io.seckill.bench.statistics.MarkdownTable;
import io.seckill.bench.statistics.MetricSamples;
import io.seckill.bench.statistics.ProcessCpu;
import io.seckill.bench.statistics.Stopwatch;
import io.seckill.harness.ApiClient;
import io.seckill.harness.SaleClient;
import io.seckill.loadgen.LoadPlan;
import io.seckill.loadgen.LoadResult;
import io.seckill.loadgen.RequestEncoder;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;
import redis.clients.jedis.Jedis;

@Command(
    name = "losers",
    description =
        "Responses from the gateway's cache, compared with the same routes with no store.")
final class CachedResponseBench implements Callable<Integer> {
  private static final int MAX_REQUESTS = 2_000_000;
  private static final int SHOPPER_COUNT = 100_000;
  private static final int UNIT_COUNT = 1000;
  private static final Duration TIMEOUT = Duration.ofMinutes(2);

  private record Workload(BenchTarget target, RequestEncoder requests) {}

  @SuppressWarnings("NullAway.Init")
  @ParentCommand
  private BenchCommand parent;

  @Override
  public Integer call() throws Exception {
    SeckillTarget seckill = parent.getEnvironment().getEngineTarget();
    BenchTarget noStore =
        parent.getEnvironment().getBaselines().getTarget(BaselineDeployment.Design.CEILING);
    List<byte[]> tokens = parent.getEnvironment().getTokens(SHOPPER_COUNT);
    parent.warmUp(List.of(seckill));
    MarkdownTable table =
        new MarkdownTable(
            "Responses from memory",
            "Route",
            "Seckill, answers/s",
            "Ceiling, answers/s",
            "Share",
            "CPU µs an answer",
            "The ceiling's",
            "Engine commands/s",
            "At rest");

    BenchTarget.TargetSale soldOutSale = seckill.openSale(UNIT_COUNT);
    new LoadPlan(seckill.getPort(), soldOutSale.createOrderEncoder(tokens), UNIT_COUNT, TIMEOUT)
        .run()
        .requireStatuses(201);
    List<byte[]> rejectedTokens = tokens.subList(UNIT_COUNT, SHOPPER_COUNT);
    compareRoute(
        table,
        "Sold out",
        409,
        new Workload(seckill, soldOutSale.createOrderEncoder(rejectedTokens)),
        new Workload(noStore, noStore.openSale(0).createOrderEncoder(rejectedTokens)));

    ApiClient anonymous = seckill.operator().createAnonymousClient();
    copyResponseToBaseline(anonymous, soldOutSale.path());
    compareRoute(
        table,
        "Sale",
        200,
        new Workload(seckill, RequestEncoder.forAnonymousGet(soldOutSale.path())),
        new Workload(
            noStore, RequestEncoder.forAnonymousGet("/api/ceiling/" + soldOutSale.saleId())));

    SaleClient queueSale =
        seckill
            .createSale(UNIT_COUNT, Map.of("admission", "queue", "queue", Map.of("perSecond", 1)))
            .awaitState("open");
    String queuePath = SeckillTarget.toTargetSale(queueSale).path() + "/queue";
    new LoadPlan(
            seckill.getPort(),
            RequestEncoder.forShoppers("POST " + queuePath, "", tokens),
            SHOPPER_COUNT,
            TIMEOUT)
        .run()
        .requireStatuses(200);
    copyResponseToBaseline(anonymous.withToken(new String(tokens.getLast(), US_ASCII)), queuePath);
    compareRoute(
        table,
        "Queue position",
        200,
        new Workload(seckill, RequestEncoder.forShoppers("GET " + queuePath, "", tokens)),
        new Workload(
            noStore,
            RequestEncoder.forShoppers(
                "GET /api/ceiling/" + queueSale.id() + "/queue", "", tokens)));

    measureWholeSale(seckill, noStore, tokens);
    return 0;
  }

  private void copyResponseToBaseline(ApiClient client, String path)
      throws IOException, InterruptedException {
    parent
        .getEnvironment()
        .getBaselines()
        .createClient()
        .send("PUT /api/ceiling", client.send("GET " + path).requireSuccess().text())
        .requireSuccess();
  }

  private void compareRoute(
      MarkdownTable table, String route, int expectedStatus, Workload seckill, Workload noStore)
      throws Exception {
    AlternatingRounds.Measurer<Workload, LoadMeasurement> measurer =
        workload -> {
          ProcessCpu.awaitIdle();
          LoadMeasurement measurement =
              LoadMeasurement.measureLoad(
                  workload.target(),
                  new LoadPlan(
                      workload.target().getPort(),
                      workload.requests(),
                      MAX_REQUESTS,
                      parent.getRoundDuration()));
          measurement.result().requireStatuses(expectedStatus);
          return measurement;
        };
    parent.warmUp(seckill, measurer);
    parent.warmUp(noStore, measurer);
    var results =
        AlternatingRounds.runRounds(List.of(seckill, noStore), parent.getRoundCount(), measurer);
    List<LoadMeasurement> seckillRounds = requireNonNull(results.get(seckill));
    List<LoadMeasurement> noStoreRounds = requireNonNull(results.get(noStore));
    double commandRateUnderLoad =
        measureEngineCommandRate(() -> measurer.measureCandidate(seckill));
    double idleCommandRate =
        measureEngineCommandRate(() -> Thread.sleep(parent.getRoundDuration()));
    MetricSamples rate = MetricSamples.of(seckillRounds, LoadMeasurement::getRatePerSecond);
    MetricSamples noStoreRate = MetricSamples.of(noStoreRounds, LoadMeasurement::getRatePerSecond);
    table.printRow(
        route,
        rate,
        noStoreRate,
        rate.formatRatioTo(noStoreRate),
        MetricSamples.of(seckillRounds, LoadMeasurement::getCpuMicros).getMedian(),
        MetricSamples.of(noStoreRounds, LoadMeasurement::getCpuMicros).getMedian(),
        commandRateUnderLoad,
        idleCommandRate);
  }

  private double measureEngineCommandRate(Stopwatch.Task task) throws Exception {
    long countBefore = readEngineCommandCount();
    double seconds = Stopwatch.measureSeconds(task);
    return (readEngineCommandCount() - countBefore) / seconds;
  }

  private long readEngineCommandCount() throws IOException, InterruptedException {
    try (Jedis engine =
        new Jedis(
            URI.create(
                parent
                    .getEnvironment()
                    .getEngineTarget()
                    .stack()
                    .readStatus()
                    .path("redis")
                    .asText()))) {
      return Long.parseLong(
          engine.info("stats").replaceFirst("(?s).*total_commands_processed:(\\d+).*", "$1"));
    }
  }

  private void measureWholeSale(BenchTarget seckill, BenchTarget noStore, List<byte[]> tokens)
      throws Exception {
    List<MetricSamples> durations =
        AlternatingRounds.collectSamples(
            List.of(seckill, noStore),
            parent.getRoundCount(),
            target -> {
              BenchTarget.TargetSale sale = target.openSale(UNIT_COUNT);
              ProcessCpu.awaitIdle();
              LoadResult result =
                  new LoadPlan(
                          target.getPort(), sale.createOrderEncoder(tokens), SHOPPER_COUNT, TIMEOUT)
                      .run()
                      .requireStatuses(201, 409);
              if (target.equals(seckill)) {
                target.getOrderTable().awaitOrderCount(sale.saleId(), UNIT_COUNT);
                target.getOrderTable().verifyOrderIds(sale.saleId(), result.getOrderIds());
              }
              return result.getElapsedNanos() / 1e9;
            });
    MetricSamples seconds = durations.getFirst();
    MetricSamples noStoreSeconds = durations.getLast();
    new MarkdownTable(
            "Seconds to answer 100,000 shoppers at 1,000 units", "Seckill", "Ceiling", "Ratio")
        .printRow(seconds, noStoreSeconds, seconds.formatRatioTo(noStoreSeconds));
  }
}
