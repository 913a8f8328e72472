package io.seckill.launcher.demo;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.seckill.loadgen.LoadPlan;
import io.seckill.loadgen.LoadResult;
import io.seckill.loadgen.RequestEncoder;
import io.seckill.loadgen.RetryPolicy;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The responses to one order per shopper.
 *
 * @param countsByOutcome the number of final responses by {@link #ORDERED} or error code
 */
record DemoLoadResult(Map<String, Integer> countsByOutcome, LoadResult load) {
  static final String ORDERED = "ordered";

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final RetryPolicy RETRY_POLICY =
      new RetryPolicy(Duration.ofSeconds(30), Duration.ofMillis(200), 30);
  private static final Duration MAX_DURATION = Duration.ofHours(1);

  /**
   * Orders one unit of {@code sku} with each of {@code tokens} from the gateway on {@code port}.
   */
  static DemoLoadResult sendOrders(
      int port, String saleId, String sku, List<String> tokens, int connectionCount)
      throws IOException {
    RequestEncoder orders =
        RequestEncoder.forShoppers(
            "POST /api/sales/" + saleId + "/orders",
            "{\"lines\":[{\"sku\":\"" + sku + "\",\"quantity\":1}]}",
            requestIndex -> tokens.get(requestIndex).getBytes(US_ASCII));
    Map<String, Integer> counts = new TreeMap<>();
    LoadResult load =
        new LoadPlan(port, orders, tokens.size(), MAX_DURATION)
            .withConnectionCount(connectionCount)
            .withRetryPolicy(RETRY_POLICY)
            .withListener(
                (requestIndex, status, body, latencyNanos) ->
                    counts.merge(parseOutcome(status, body), 1, Integer::sum))
            .run();
    return new DemoLoadResult(counts, load);
  }

  int getCount(String outcome) {
    return countsByOutcome.getOrDefault(outcome, 0);
  }

  String formatSummary() {
    String counts =
        countsByOutcome.entrySet().stream()
            .map(entry -> String.format(Locale.ROOT, "%,d %s", entry.getValue(), entry.getKey()))
            .collect(Collectors.joining(", "));
    return String.format(
        Locale.ROOT,
        "  answers  %s; %,d retries%n"
            + "  rate     %,.0f answers/s over %.2f s%n"
            + "  latency  p50 %.1f ms, p99 %.1f ms, max %.1f ms%n",
        counts,
        load.getRetryCount(),
        load.getRatePerSecond(),
        load.getElapsedNanos() / 1e9,
        load.getLatencyMillis(0.5),
        load.getLatencyMillis(0.99),
        load.getLatencyMillis(1));
  }

  private static String parseOutcome(int status, String body) {
    if (status == 201) {
      return ORDERED;
    }
    String defaultOutcome = status == LoadResult.NO_RESPONSE ? "no response" : "status " + status;
    try {
      return JSON.readTree(body).path("code").asText(defaultOutcome);
    } catch (IOException notJson) {
      return defaultOutcome;
    }
  }
}
