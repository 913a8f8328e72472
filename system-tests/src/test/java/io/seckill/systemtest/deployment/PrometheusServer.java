package io.seckill.systemtest.deployment;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.harness.ApiClient;
import io.seckill.harness.ManagedProcess;
import io.seckill.harness.ProjectPaths;
import io.seckill.harness.TestWorkspace;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Prometheus with the stack's configuration, a 2-second scrape interval and static targets. */
record PrometheusServer(ApiClient api) {
  static final Path CONFIG_DIRECTORY = ProjectPaths.ROOT.resolve("infra/monitoring/prometheus");

  static PrometheusServer startServer(TestWorkspace workspace, ContainerEmulator stack)
      throws IOException, InterruptedException {
    String configuration =
        Files.readString(CONFIG_DIRECTORY.resolve("prometheus.yml"))
            .replace("dns_sd_configs", "static_configs")
            .replace("alerts.yml", CONFIG_DIRECTORY.resolve("alerts.yml").toString())
            .replace(": 5s", ": 2s");
    for (String name : ContainerEmulator.SERVICES) {
      String address = stack.getMetricsAddress(name);
      configuration =
          configuration.replaceFirst(
              "names: \\[%s], type: A, port: %s,.*}".formatted(name, address.replaceAll(".*:", "")),
              "targets: ['" + address + "']}");
    }
    Path file = Files.writeString(workspace.resolve("prometheus.yml"), configuration);
    int port = workspace.allocatePort();
    ApiClient api = new ApiClient("http://127.0.0.1:" + port);
    List<String> command =
        List.of(
            "prometheus",
            "--config.file=" + file,
            "--storage.tsdb.path=data",
            "--web.listen-address=127.0.0.1:" + port);
    ManagedProcess.start(
            workspace,
            "prometheus",
            port,
            command,
            () -> api.trySend("GET /-/ready", "").isSuccessful())
        .awaitReady();
    return new PrometheusServer(api);
  }

  List<Double> queryValues(String query) {
    JsonNode response =
        api.send("GET /api/v1/query?query=" + URLEncoder.encode(query, UTF_8))
            .requireSuccess()
            .getJson();
    return response
        .at("/data/result")
        .valueStream()
        .map(series -> Double.valueOf(series.at("/value/1").asText()))
        .toList();
  }
}
