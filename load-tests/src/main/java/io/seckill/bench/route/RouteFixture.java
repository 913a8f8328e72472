package io.seckill.bench.route;

import io.seckill.bench.deployment.SeckillTarget;
import io.seckill.harness.ProcessResult;
import io.seckill.harness.SaleClient;
import io.seckill.harness.TestWorkspace;
import io.seckill.loadgen.LoadPlan;
import io.seckill.loadgen.RequestEncoder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A stack in which each collection that can grow has one entry per shopper token. */
record RouteFixture(
    SeckillTarget target,
    Path catalog,
    SaleClient activeSale,
    SaleClient queueSale,
    SaleClient soldOutSale,
    SaleClient openRaffle,
    SaleClient drawnRaffle) {
  private static final int UNIT_COUNT = 1000;

  static RouteFixture buildFixture(
      SeckillTarget target, List<byte[]> tokens, TestWorkspace workspace)
      throws IOException, InterruptedException {
    Path catalog =
        Files.writeString(
            workspace.resolve("catalog.csv"),
            IntStream.range(0, tokens.size())
                .mapToObj(i -> "ART-" + i + ",Article " + i + ",19.90,EUR,5\n")
                .collect(Collectors.joining("", "sku,name,list_price,currency,stock\n", "")));
    ProcessResult.runLauncher("import", catalog, "--data", target.stack().getDataDirectory())
        .requireSuccess();
    Map<String, String> raffleSettings = Map.of("admission", "raffle");
    RouteFixture fixture =
        new RouteFixture(
            target,
            catalog,
            target
                .createSale(tokens.size() + UNIT_COUNT, Map.of("payment", "test"))
                .awaitState("open"),
            target
                .createSale(
                    UNIT_COUNT, Map.of("admission", "queue", "queue", Map.of("perSecond", 1)))
                .awaitState("open"),
            target.createSale(1, Map.of()).awaitState("open"),
            target.createSale(UNIT_COUNT, raffleSettings).awaitState("open"),
            target.createSale(UNIT_COUNT, raffleSettings).awaitState("open"));
    target.operator().createShopper().buyOneUnit(fixture.soldOutSale);
    fixture.postForEachShopper(tokens, fixture.activeSale, "orders");
    fixture.postForEachShopper(tokens, fixture.queueSale, "queue");
    fixture.postForEachShopper(tokens, fixture.soldOutSale, "waitlist");
    fixture.postForEachShopper(tokens, fixture.openRaffle, "raffle");
    fixture.postForEachShopper(tokens, fixture.drawnRaffle, "raffle");
    fixture.drawnRaffle.settle();
    fixture.activeSale.awaitPostgres();
    return fixture;
  }

  private void postForEachShopper(List<byte[]> tokens, SaleClient sale, String route)
      throws IOException {
    RequestEncoder requests = SeckillTarget.toTargetSale(sale).createEncoder(route, tokens);
    new LoadPlan(target.getPort(), requests, tokens.size(), Duration.ofMinutes(5))
        .run()
        .requireStatuses(200, 201, 202);
  }
}
