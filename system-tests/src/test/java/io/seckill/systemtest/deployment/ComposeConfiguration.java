package io.seckill.systemtest.deployment;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.harness.ApiResponse;
import io.seckill.harness.ProcessResult;
import io.seckill.harness.ProjectPaths;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Resolves the Compose files with {@code docker-compose config}. */
final class ComposeConfiguration {
  private ComposeConfiguration() {}

  /**
   * Returns the services of compose.yaml with {@code overlays} and the environment {@code
   * variables}.
   */
  static JsonNode resolveServices(List<String> overlays, Map<String, String> variables)
      throws IOException, InterruptedException {
    List<Object> command =
        new ArrayList<>(List.of("docker-compose", "--env-file", "/dev/null", "--profile", "*"));
    command.addAll(List.of("-f", ProjectPaths.ROOT.resolve("compose.yaml")));
    for (String overlay : overlays) {
      command.addAll(
          List.of("-f", ProjectPaths.ROOT.resolve("infra/compose/" + overlay + ".yaml")));
    }
    command.addAll(List.of("config", "--format", "json"));
    return ApiResponse.JSON
        .readTree(ProcessResult.runCommand(variables, command.toArray()).requireSuccess())
        .path("services");
  }
}
