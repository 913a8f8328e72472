package io.seckill.harness;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.launcher.Polling;
import io.seckill.launcher.process.ProcessSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/** A stack run by {@code seckill up}, accessed only through its public interfaces. */
public final class StackDeployment {
  /** Trades peak throughput for startup time. All test load comes from one address. */
  private static final Map<String, String> DEFAULT_SETTINGS =
      Map.of(
          "SECKILL_JAVA_OPTS",
          "-XX:TieredStopAtLevel=1 -Xmx512m",
          "SECKILL_WARM_UP_SECONDS",
          "0",
          "SECKILL_ADDRESS_RATE",
          "1000000",
          "SECKILL_SHOPPER_RATE",
          "10000");

  private static final Pattern READY_LINE = Pattern.compile("^Ready: (\\S+)\\n", Pattern.MULTILINE);
  private static final AtomicInteger START_COUNT = new AtomicInteger();

  private final Path dataDirectory;
  private final Path outputFile;
  private final ManagedProcess launcher;

  private StackDeployment(Path dataDirectory, Path outputFile, ManagedProcess launcher) {
    this.dataDirectory = dataDirectory;
    this.outputFile = outputFile;
    this.launcher = launcher;
  }

  /**
   * Runs {@code seckill up} on {@code dataDirectory}, on a free port unless {@code options} set
   * one, and waits until it is ready.
   */
  public static StackDeployment start(
      TestWorkspace workspace,
      Path dataDirectory,
      Map<String, String> settings,
      List<String> options)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(ProjectPaths.LAUNCHER.toString(), "up", "--data", dataDirectory.toString()));
    command.addAll(options.contains("--port") ? List.of() : List.of("--port", "0"));
    command.addAll(options);
    Map<String, String> environment = ProjectPaths.buildEnvironment(DEFAULT_SETTINGS);
    environment.putAll(settings);
    environment.values().removeIf(String::isEmpty); // An empty value selects the product's default.
    Path outputFile = workspace.resolve("launcher-" + START_COUNT.incrementAndGet() + ".log");
    var spec =
        new ProcessSpec(
            "seckill up", 0, command, environment, workspace.resolve(""), outputFile, "TERM");
    ManagedProcess launcher =
        workspace.register(
            new ManagedProcess(
                spec, () -> READY_LINE.matcher(Files.readString(outputFile)).find()));
    return new StackDeployment(dataDirectory, outputFile, launcher.awaitReady());
  }

  public Path getDataDirectory() {
    return dataDirectory;
  }

  public ManagedProcess getLauncher() {
    return launcher;
  }

  /** Returns the launcher's output so far. */
  public String readOutput() throws IOException {
    return Files.readString(outputFile);
  }

  public String getUrl() throws IOException {
    return READY_LINE.matcher(readOutput()).results().findFirst().orElseThrow().group(1);
  }

  /** Returns what {@code seckill status --json} prints, without starting a JVM. */
  public JsonNode readStatus() throws IOException {
    return ApiResponse.JSON.readTree(dataDirectory.resolve("running.json").toFile());
  }

  /** Returns the status entries of the processes whose name matches {@code namePattern}. */
  public List<JsonNode> findStatusEntries(String namePattern) throws IOException {
    return readStatus()
        .path("processes")
        .valueStream()
        .filter(entry -> entry.path("name").asText().matches(namePattern))
        .toList();
  }

  /** Returns the running processes whose name matches {@code namePattern}. */
  public List<ProcessHandle> findProcesses(String namePattern) throws IOException {
    return findStatusEntries(namePattern).stream()
        .flatMap(entry -> ProcessHandle.of(entry.path("pid").asLong()).stream())
        .toList();
  }

  /**
   * Returns an anonymous client for each service replica whose name matches {@code namePattern}.
   */
  public List<ApiClient> createClients(String namePattern) throws IOException {
    return findStatusEntries(namePattern).stream()
        .map(entry -> new ApiClient("http://127.0.0.1:" + entry.path("port").asInt()))
        .toList();
  }

  /** Waits until the readiness check of every service passes. */
  public void awaitServices() throws InterruptedException {
    Polling.waitUntil(
        () -> {
          for (ApiClient service : createClients("gateway|.*-service")) {
            if (service.trySend("GET /q/health/ready", "").status() != 200) {
              return false;
            }
          }
          return true;
        },
        Duration.ofMinutes(3),
        "the services were not ready");
  }

  public String readSecret(String name) throws IOException {
    return Files.readString(dataDirectory.resolve("secrets").resolve(name)).strip();
  }

  /** Returns the environment variables that a script needs to call this stack. */
  public Map<String, String> getClientVariables() throws IOException {
    return Map.of(
        "SECKILL_URL",
        getUrl(),
        "SECKILL_ADMIN_TOKEN",
        readSecret("admin-token"),
        "SECKILL_PAYMENT_SECRET",
        readSecret("payment-secret"));
  }

  public OperatorClient createOperator() throws IOException {
    return new OperatorClient(new ApiClient(getUrl()).withToken(readSecret("admin-token")));
  }
}
