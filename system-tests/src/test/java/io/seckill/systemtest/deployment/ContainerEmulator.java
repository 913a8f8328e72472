package io.seckill.systemtest.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.harness.ApiClient;
import io.seckill.harness.ManagedProcess;
import io.seckill.harness.ProcessResult;
import io.seckill.harness.ProjectPaths;
import io.seckill.harness.ReleasePackage;
import io.seckill.harness.TestWorkspace;
import io.seckill.harness.stores.PostgresServer;
import io.seckill.launcher.datadir.StackDataDirectory;
import io.seckill.launcher.datadir.StackSecret;
import io.seckill.launcher.process.ProcessSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Runs the Compose services' commands, environments and health checks without Docker. The release
 * package replaces the image, a directory replaces each volume, and each container gets a loopback
 * address.
 */
final class ContainerEmulator {
  static final List<String> SERVICES = List.of("order-service", "inventory-service", "gateway");

  private static final List<String> HOSTS =
      List.of("engine", "order-service", "inventory-service", "gateway");

  private final TestWorkspace workspace;
  private final JsonNode definitions;
  private final Path imageDirectory;
  private final String addressPrefix = "127." + ThreadLocalRandom.current().nextInt(1, 255) + ".0.";
  private final Map<String, ManagedProcess> processes = new HashMap<>();
  private final PostgresServer postgres;

  /** Starts the services, and returns when all are healthy. */
  ContainerEmulator(TestWorkspace workspace, JsonNode definitions)
      throws IOException, InterruptedException {
    this.workspace = workspace;
    this.definitions = definitions;
    this.imageDirectory = ReleasePackage.extractTo(workspace.resolve("image"));
    ProcessResult.runCommand(
            Map.of(), translateArguments("secrets", definitions.at("/secrets/command")).toArray())
        .requireSuccess();
    this.postgres = startPostgres();
    startContainer("engine").awaitReady();
    startContainer("order-service");
    startContainer("inventory-service").awaitReady();
    startContainer("gateway").awaitReady();
    processes.get("order-service").awaitReady();
  }

  PostgresServer getPostgres() {
    return postgres;
  }

  ManagedProcess getProcess(String serviceName) {
    return processes.get(serviceName);
  }

  ApiClient createGatewayClient() {
    return new ApiClient(
        "http://"
            + getAddress("gateway")
            + ":"
            + definitions.at("/gateway/ports/0/target").asInt());
  }

  String getMetricsAddress(String serviceName) {
    return getAddress(serviceName)
        + ":"
        + buildEnvironment(serviceName).get("SECKILL_METRICS_PORT");
  }

  /** Returns the content of the file whose path is in the service's {@code variable}. */
  String readSecret(String serviceName, String variable) throws IOException {
    return Files.readString(Path.of(buildEnvironment(serviceName).get(variable))).strip();
  }

  List<String> readLog(String serviceName) throws IOException {
    return Files.readAllLines(workspace.resolve(serviceName + ".log"));
  }

  boolean isHealthy(String serviceName) throws IOException, InterruptedException {
    List<String> healthCheck =
        translateArguments(serviceName, definitions.path(serviceName).at("/healthcheck/test"));
    return ProcessResult.runCommand(Map.of(), healthCheck.subList(1, healthCheck.size()).toArray())
            .exitStatus()
        == 0;
  }

  /** Runs the service until it exits, with {@code variable} set to {@code value}. */
  ProcessResult runWithVariable(String serviceName, String variable, String value)
      throws IOException, InterruptedException {
    Map<String, String> environment = buildEnvironment(serviceName);
    environment.put(variable, value);
    return ProcessResult.runCommand(environment, buildCommand(serviceName).toArray());
  }

  private ManagedProcess startContainer(String serviceName) throws IOException {
    var spec =
        new ProcessSpec(
            serviceName,
            0,
            buildCommand(serviceName),
            ProjectPaths.buildEnvironment(buildEnvironment(serviceName)),
            workspace.resolve(""),
            workspace.resolve(serviceName + ".log"),
            "TERM");
    processes.put(
        serviceName, workspace.register(new ManagedProcess(spec, () -> isHealthy(serviceName))));
    return processes.get(serviceName);
  }

  /** Starts the embedded Postgres with the user, database and password of the Compose service. */
  private PostgresServer startPostgres() throws IOException, InterruptedException {
    JsonNode postgresVariables = definitions.at("/postgres/environment");
    var dataDirectory = new StackDataDirectory(workspace.resolve("database"));
    Files.createDirectories(dataDirectory.getSecretsDirectory());
    Files.copy(
        Path.of(
            translateToHost("postgres", postgresVariables.path("POSTGRES_PASSWORD_FILE").asText())),
        dataDirectory.getSecretFile(StackSecret.POSTGRES_PASSWORD));
    PostgresServer server = PostgresServer.startBundled(workspace);
    assertThat(server.database().user())
        .isEqualTo(postgresVariables.path("POSTGRES_USER").asText());
    assertThat(server.database().location())
        .endsWith("/" + postgresVariables.path("POSTGRES_DB").asText());
    return server;
  }

  private List<String> buildCommand(String serviceName) {
    List<String> arguments =
        new ArrayList<>(
            translateArguments(serviceName, definitions.path(serviceName).path("command")));
    arguments.set(0, imageDirectory.resolve("bin").resolve(arguments.getFirst()).toString());
    return arguments;
  }

  private Map<String, String> buildEnvironment(String serviceName) {
    Map<String, String> environment = new HashMap<>(Map.of("SECKILL_JAR", ""));
    String database = "127.0.0.1:" + postgres.server().getPort();
    definitions
        .path(serviceName)
        .path("environment")
        .propertyStream()
        .filter(variable -> !variable.getValue().isNull())
        .forEach(
            variable ->
                environment.put(
                    variable.getKey(),
                    translateToHost(serviceName, variable.getValue().asText())
                        .replace("postgres:5432", database)));
    return environment;
  }

  private List<String> translateArguments(String serviceName, JsonNode arguments) {
    return arguments
        .valueStream()
        .map(argument -> translateToHost(serviceName, argument.asText()))
        .toList();
  }

  /** Maps a container path or address in {@code text} to its equivalent on the host. */
  private String translateToHost(String serviceName, String text) {
    for (JsonNode volume : definitions.path(serviceName).path("volumes")) {
      Path target = Path.of(volume.path("target").asText());
      if (Path.of(text).startsWith(target)) {
        Path source = workspace.resolve("volumes").resolve(volume.path("source").asText());
        source.toFile().mkdirs();
        return source.resolve(target.relativize(Path.of(text))).toString();
      }
    }
    String translated = text.replaceAll("0\\.0\\.0\\.0|127\\.0\\.0\\.1", getAddress(serviceName));
    for (String host : HOSTS) {
      translated = translated.replaceAll(host + "(?=:\\d)", getAddress(host));
    }
    return translated;
  }

  String getAddress(String serviceName) {
    return addressPrefix + (HOSTS.indexOf(serviceName) + 2);
  }
}
