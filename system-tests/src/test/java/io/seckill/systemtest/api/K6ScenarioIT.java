package io.seckill.systemtest.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.harness.ProcessResult;
import io.seckill.harness.ProjectPaths;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Runs the k6 scenarios at low load and with relaxed latency thresholds, because k6 is emulated on
 * Arm.
 */
@Tag("outside")
@Tag("k6")
@Isolated
final class K6ScenarioIT extends AbstractSharedStackTest {
  @ParameterizedTest
  @CsvSource({
    "spike, RATE=100 SECONDS=3 UNITS=10",
    "sustained, RATE=20 SECONDS=1",
    "browsing, RATE=10 SECONDS=2",
    "soak, RATE=10 SECONDS=2",
    "lifecycle, SHOPPERS=120 UNITS=50"
  })
  void meetsTheScenarioThresholds(String scenario, String sizes) throws Exception {
    Map<String, String> settings = new HashMap<>();
    settings.putAll(
        Map.of("VUS", "20", "LEAD_SECONDS", "1", "P99_MILLIS", "60000", "DROPPED", "1000"));
    Stream.of(sizes.split(" "))
        .map(size -> size.split("="))
        .forEach(size -> settings.put(size[0], size[1]));

    assertPassed(runScenario(scenario, settings));
  }

  @Test
  void limitsBotsToTheirProportionalShareOfAQueueSale() throws Exception {
    Map<String, String> settings =
        Map.of("SHOPPERS", "500", "UNITS", "125", "HEAD_START_SECONDS", "300");
    ProcessResult result = runScenario("fairness", settings);
    // The shuffle is secret and cannot be seeded. A fair one exceeds the threshold of 3 standard
    // deviations in under 0.3% of runs; one retry lowers the false failure rate to below 1e-5.
    assertPassed(
        result.stderr().contains("metrics 'won_by_scripts' have")
            ? runScenario("fairness", settings)
            : result);
  }

  private ProcessResult runScenario(String scenario, Map<String, String> scenarioSettings)
      throws Exception {
    Map<String, String> settings = new HashMap<>(stack.getClientVariables());
    settings.putAll(scenarioSettings);
    return ProcessResult.runCommand(
        settings,
        "k6",
        "run",
        "--quiet",
        "--no-color",
        "--no-usage-report",
        "--address",
        "127.0.0.1:0",
        ProjectPaths.ROOT.resolve("load-tests/k6/" + scenario + ".js"));
  }

  private static void assertPassed(ProcessResult result) {
    assertThat(result.requireSuccess()).contains("✓ the audit balances");
    assertThat(result.stderr()).doesNotContain("level=error");
  }
}
