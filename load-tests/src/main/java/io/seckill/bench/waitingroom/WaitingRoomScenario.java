package io.seckill.bench.waitingroom;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.seckill.harness.ApiResponse;
import io.seckill.harness.OperatorClient;
import io.seckill.harness.ProcessResult;
import io.seckill.harness.SaleClient;
import io.seckill.harness.ShopperClient;
import io.seckill.harness.StackDeployment;
import io.seckill.launcher.LauncherException;
import io.seckill.launcher.Polling;
import io.seckill.launcher.admin.AdminApiClient;
import io.seckill.loadgen.LoadPlan;
import io.seckill.loadgen.LoadResult;
import io.seckill.loadgen.RequestEncoder;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Runs a sale with a waiting room on one gateway, with event streams open throughout. It throws
 * unless every request succeeds, all positions are distinct, and every stream gets the sold-out
 * event.
 */
public final class WaitingRoomScenario {
  private static final Duration TIMEOUT = Duration.ofMinutes(1);
  private static final Duration MAX_LOAD_DURATION = Duration.ofHours(1);
  private static final int CONNECTION_COUNT = 512;
  private static final long ADMISSIONS_PER_SECOND = 100;
  private static final Pattern LIVE_BYTES = Pattern.compile("Total\\s+\\d+\\s+(\\d+)");

  private final Consumer<String> output;
  private final ProcessHandle gateway;
  private final int port;
  private final int unitCount;
  private final SaleClient sale;
  private final List<String> tokens;

  private WaitingRoomScenario(StackDeployment stack, int shopperCount, Consumer<String> output)
      throws IOException, InterruptedException {
    OperatorClient operator = stack.createOperator();
    URI url = URI.create(stack.getUrl());
    this.output = output;
    gateway = stack.findProcesses("gateway").getFirst();
    port = url.getPort();
    unitCount = Math.min(1000, shopperCount / 10);
    sale =
        operator
            .createSale(
                OperatorClient.buildSaleRequest(
                    List.of(operator.createItem(unitCount, 1)),
                    OperatorClient.buildQueueSettings(ADMISSIONS_PER_SECOND, 1800)))
            .awaitState("scheduled");
    tokens =
        new AdminApiClient(url, stack.readSecret("admin-token"))
            .createShopperTokens(
                IntStream.range(0, shopperCount).mapToObj(i -> sale.id() + "-" + i).toList());
  }

  public static void run(
      StackDeployment stack, int shopperCount, int streamCount, Consumer<String> output)
      throws IOException, InterruptedException {
    var scenario = new WaitingRoomScenario(stack, shopperCount, output);
    try (var subscribers = new SoldOutSubscribers(streamCount)) {
      scenario.printGatewayMemory("at rest");
      subscribers.openStreams(scenario.sale);
      scenario.printGatewayMemory(String.format(Locale.ROOT, "with %,d streams", streamCount));
      scenario.joinQueue();
      scenario.sale.startNow();
      int[] shopperIndexByPosition = scenario.readPositions();
      scenario.printGatewayMemory(
          String.format(Locale.ROOT, "with %,d shoppers as well", shopperCount));
      scenario.buyAllUnits(shopperIndexByPosition);
      long soldOutNanos = System.nanoTime();
      subscribers.awaitSoldOut(TIMEOUT);
      scenario.printLine(
          "Sold out: all %,d streams had the event %,d ms after the last order",
          streamCount, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - soldOutNanos));
    }
  }

  private void joinQueue() throws IOException {
    LoadResult joins = createQueuePlan("POST", tokens.size(), index -> index).run();
    printLine("Joins: %,.0f a second", joins.requireStatuses(200).getRatePerSecond());
  }

  /** Returns the index of the shopper at each zero-based position. */
  private int[] readPositions() throws IOException, InterruptedException {
    Polling.waitUntil(
        () -> !createShopper(0).getQueueStatus(sale).requireSuccess().getField("place").isEmpty(),
        TIMEOUT,
        "the waiting room was not shuffled");
    int[] positions = new int[tokens.size()];
    LoadResult reads =
        createQueuePlan("GET", tokens.size(), index -> index)
            .withListener(
                (index, status, body, latencyNanos) ->
                    positions[index] = ApiResponse.JSON.readTree(body).path("place").asInt())
            .run()
            .requireStatuses(200);
    int[] shopperIndexByPosition = new int[tokens.size()];
    Arrays.fill(shopperIndexByPosition, -1);
    for (int index = 0; index < positions.length; index++) {
      int position = positions[index];
      if (position < 1
          || position > positions.length
          || shopperIndexByPosition[position - 1] >= 0) {
        throw new LauncherException(
            "shopper " + index + " has the duplicate or invalid position " + position);
      }
      shopperIndexByPosition[position - 1] = index;
    }
    printLine("Positions: %,.0f a second, all distinct", reads.getRatePerSecond());
    return shopperIndexByPosition;
  }

  private void buyAllUnits(int[] shopperIndexByPosition) throws IOException, InterruptedException {
    ShopperClient lastBuyer = createShopper(shopperIndexByPosition[unitCount - 1]);
    Polling.waitUntil(
        () -> lastBuyer.getQueueStatus(sale).requireSuccess().getField("state").equals("admitted"),
        TIMEOUT,
        "position " + unitCount + " was not admitted");
    String[] passes = new String[unitCount];
    createQueuePlan("GET", unitCount, position -> shopperIndexByPosition[position])
        .withListener(
            (position, status, body, latencyNanos) ->
                passes[position] = ApiResponse.JSON.readTree(body).path("pass").asText())
        .run()
        .requireStatuses(200);
    for (int position = 0; position < unitCount; position++) {
      createShopper(shopperIndexByPosition[position]).withPass(passes[position]).buyOneUnit(sale);
    }
  }

  /**
   * Prints the heap that is reachable after a full collection. Throws if the gateway has exited.
   */
  private void printGatewayMemory(String phase) throws IOException, InterruptedException {
    Path jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");
    String histogram =
        ProcessResult.runCommand(Map.of(), jcmd, gateway.pid(), "GC.class_histogram")
            .requireSuccess();
    long liveBytes =
        Long.parseLong(LIVE_BYTES.matcher(histogram).results().findAny().orElseThrow().group(1));
    String residentKilobytes =
        ProcessResult.runCommand(Map.of(), "ps", "-o", "rss=", "-p", gateway.pid())
            .requireSuccess();
    printLine(
        "Gateway %s: %d MB of live heap, %d MB resident",
        phase, liveBytes >> 20, Long.parseLong(residentKilobytes.strip()) >> 10);
  }

  /** {@code toShopperIndex} maps a request's index to the shopper who sends it. */
  private LoadPlan createQueuePlan(
      String method, int requestCount, IntUnaryOperator toShopperIndex) {
    RequestEncoder requests =
        RequestEncoder.forShoppers(
            method + " /api/sales/" + sale.id() + "/queue",
            "",
            requestIndex -> tokens.get(toShopperIndex.applyAsInt(requestIndex)).getBytes(US_ASCII));
    return new LoadPlan(port, requests, requestCount, MAX_LOAD_DURATION)
        .withConnectionCount(Math.min(CONNECTION_COUNT, requestCount));
  }

  private ShopperClient createShopper(int index) {
    return new ShopperClient(
        "", sale.operator().createAnonymousClient().withToken(tokens.get(index)));
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
  private void printLine(String format, Object... values) {
    output.accept(String.format(Locale.ROOT, format, values));
  }
}
