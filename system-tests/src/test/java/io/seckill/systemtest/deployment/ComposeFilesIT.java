package io.seckill.systemtest.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.harness.ProcessResult;
import io.seckill.harness.ProjectPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Static checks of the Compose stack's configuration; no container is started. */
@Tag("outside")
@Execution(ExecutionMode.CONCURRENT)
final class ComposeFilesIT {
  private static final List<String> OVERLAYS = List.of("kafka", "valkey", "replicas", "k6");

  static Stream<List<String>> listOverlayCombinations() {
    return IntStream.range(0, 1 << OVERLAYS.size())
        .mapToObj(
            bitMask ->
                OVERLAYS.stream()
                    .filter(overlay -> (bitMask >> OVERLAYS.indexOf(overlay)) % 2 == 1)
                    .toList());
  }

  @ParameterizedTest
  @MethodSource("listOverlayCombinations")
  void hardensEveryServiceAndPublishesOnlyTheShopAndGrafana(List<String> overlays)
      throws Exception {
    JsonNode services =
        ComposeConfiguration.resolveServices(overlays, Map.of("SHOP_BIND", "0.0.0.0"));
    services.forEachEntry(ComposeFilesIT::assertHardened);
    assertThat(services.propertyStream().flatMap(ComposeFilesIT::listPublishedPorts))
        .containsExactlyInAnyOrder(
            (overlays.contains("replicas") ? "proxy" : "gateway") + " 0.0.0.0:8080",
            "grafana 127.0.0.1:3000");
  }

  @Test
  void passesEveryDocumentedSettingToAContainer() throws Exception {
    String page = Files.readString(ProjectPaths.ROOT.resolve("docs/configuration.md"));
    Map<String, String> dotEnv =
        Pattern.compile("SECKILL_(?!METRICS_)[A-Z_]+")
            .matcher(page.substring(page.indexOf("**Behaviour**"), page.indexOf("**Wiring**")))
            .results()
            .map(MatchResult::group)
            .distinct()
            .collect(Collectors.toMap(name -> name, name -> "user-value"));
    JsonNode services = ComposeConfiguration.resolveServices(List.of(), dotEnv);

    assertThat(dotEnv)
        .isNotEmpty()
        .allSatisfy(
            (name, value) -> assertThat(services.findValuesAsText(name)).as(name).contains(value));
  }

  @Test
  void allowsEnoughPostgresConnectionsForAllReplicas() throws IOException {
    int totalPoolSize = 0;
    for (String service : List.of("inventory-service", "order-service")) {
      totalPoolSize +=
          readNumber(service + "/src/main/resources/application.properties", "jdbc.max-size=");
    }
    assertThat(readNumber("compose.yaml", "max_connections="))
        .isGreaterThan(
            totalPoolSize * readNumber("infra/compose/haproxy.cfg", "server-template gateway "));
  }

  @Test
  void validatesTheHaproxyConfiguration() throws Exception {
    Path file = ProjectPaths.ROOT.resolve("infra/compose/haproxy.cfg");
    assertThat(
            ProcessResult.runCommand(Map.of(), "/usr/sbin/haproxy", "-c", "-V", "-f", file)
                .requireSuccess())
        .contains("valid");
  }

  @Test
  void validatesThePrometheusConfigurationAndAlertRules() throws Exception {
    Path directory = ProjectPaths.ROOT.resolve("infra/monitoring");
    Path configuration = directory.resolve("prometheus/prometheus.yml");
    assertThat(
            ProcessResult.runCommand(Map.of(), "promtool", "check", "config", configuration)
                .requireSuccess())
        .contains("rules found");
    Path alertTests = directory.resolve("alerts-test.yml");
    assertThat(
            ProcessResult.runCommand(Map.of(), "promtool", "test", "rules", alertTests)
                .requireSuccess())
        .contains("SUCCESS");
  }

  private static int readNumber(String file, String prefix) throws IOException {
    return Pattern.compile(Pattern.quote(prefix) + "(\\d+)")
        .matcher(Files.readString(ProjectPaths.ROOT.resolve(file)))
        .results()
        .mapToInt(match -> Integer.parseInt(match.group(1)))
        .findFirst()
        .orElseThrow();
  }

  private static void assertHardened(String name, JsonNode service) {
    assertThat(service.path("image").asText()).matches("seckill:local|.*:v?\\d+\\.\\d+.*");
    assertThat(service.path("user").asText()).as(name).isNotIn("", "0", "root");
    assertThat(service.path("mem_limit").asLong()).as(name).isPositive();
    assertThat(service.at("/security_opt/0").asText()).as(name).startsWith("no-new-privileges");
    assertThat(service.at("/logging/driver").asText())
        .as("logging driver of %s", name)
        .isEqualTo("local");
    assertThat(service.has("healthcheck"))
        .as("%s has a health check, unless restart is 'no'", name)
        .isNotEqualTo(service.path("restart").asText().equals("no"));
    assertThat(service.path("environment").properties())
        .filteredOn(variable -> variable.getKey().matches(".*(PASSWORD|SECRET|TOKEN)"))
        .allMatch(variable -> variable.getValue().isNull());
    assertThat(service.path("volumes"))
        .filteredOn(volume -> volume.path("type").asText().equals("bind"))
        .allSatisfy(volume -> assertThat(Path.of(volume.path("source").asText())).exists());
  }

  private static Stream<String> listPublishedPorts(Map.Entry<String, JsonNode> service) {
    return service
        .getValue()
        .path("ports")
        .valueStream()
        .map(
            port ->
                "%s %s:%s"
                    .formatted(
                        service.getKey(),
                        port.path("host_ip").asText(),
                        port.path("published").asText()));
  }
}
