package io.seckill.bench.deployment;

import io.seckill.harness.ApiClient;
import io.seckill.harness.ManagedProcess;
import io.seckill.harness.OperatorClient;
import io.seckill.harness.ProjectPaths;
import io.seckill.harness.TestWorkspace;
import io.seckill.harness.stores.PostgresServer;
import io.seckill.harness.stores.RedisServerProcess;
import io.seckill.launcher.datadir.StackSecret;
import io.seckill.launcher.postgres.PostgresUrl;
import io.seckill.launcher.process.ProcessSpec;
import io.seckill.launcher.stack.JvmCommands;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Runs the baseline designs, which share one redis-server, Postgres and order-service. */
public final class BaselineDeployment {
  /** Each is in the module {@code load-tests/baselines}, under its name in lower case. */
  public enum Design {
    GATEWAY("Lua behind a gateway"),
    LUA("Lua in a single service"),
    LOCK("Lock per order"),
    ROW("Postgres row update"),
    CEILING("Ceiling");

    private final String title;

    Design(String title) {
      this.title = title;
    }
  }

  private static final String JAR = "load-tests/baselines/target/quarkus-app/quarkus-run.jar";

  private final TestWorkspace workspace;
  private final ManagedProcess redis;
  private final PostgresServer postgres;
  private final ManagedProcess writer;
  private final ManagedProcess service;
  private final ManagedProcess gateway;

  BaselineDeployment(TestWorkspace workspace, Map<String, String> settings)
      throws IOException, InterruptedException {
    this.workspace = workspace;
    redis =
        RedisServerProcess.start(workspace, "baseline-redis", RedisServerProcess.NO_SNAPSHOTS)
            .awaitReady();
    postgres = PostgresServer.startBundled(workspace);
    PostgresUrl database = postgres.database();
    int writerPort = workspace.allocatePort();
    int servicePort = workspace.allocatePort();
    Map<String, String> environment = new HashMap<>(settings);
    environment.putAll(
        Map.of(
            "QUARKUS_REDIS_HOSTS", RedisServerProcess.formatUrl(redis.getPort()),
            "QUARKUS_DATASOURCE_USERNAME", database.user(),
            "QUARKUS_DATASOURCE_PASSWORD", database.password(),
            "SECKILL_ORDER_SERVICE", "127.0.0.1:" + writerPort,
            "SECKILL_INVENTORY_SERVICE", "127.0.0.1:" + servicePort,
            "SECKILL_WARM_UP_SECONDS", "0",
            "BASELINE_SERVICE_PORT", String.valueOf(servicePort)));
    for (StackSecret secret :
        List.of(StackSecret.ADMIN_TOKEN, StackSecret.SERVICE_SECRET, StackSecret.PAYMENT_SECRET)) {
      environment.put(secret.getVariableName(), secret.generateValue());
    }
    environment.put("QUARKUS_DATASOURCE_JDBC_URL", database.toJdbcUrl());
    environment.put("QUARKUS_DATASOURCE_REACTIVE_URL", "postgresql://" + database.location());
    writer =
        startService(
            "baseline-writer",
            writerPort,
            JvmCommands.buildServiceCommand("order-service"),
            environment);
    service =
        startService(
            "baseline-service",
            servicePort,
            JvmCommands.buildJarCommand(ProjectPaths.ROOT.resolve(JAR)),
            environment);
    gateway =
        startService(
            "baseline-front",
            workspace.allocatePort(),
            JvmCommands.buildJarCommand(ProjectPaths.ROOT.resolve(JAR)),
            environment);
    for (ManagedProcess server : List.of(writer, service, gateway)) {
      server.awaitReady();
    }
  }

  public BenchTarget getTarget(Design design) {
    return new BaselineTarget(design, this);
  }

  public ApiClient createClient() {
    return createClient(gateway.getPort());
  }

  private static ApiClient createClient(int port) {
    return new ApiClient("http://127.0.0.1:" + port);
  }

  private ManagedProcess startService(
      String name, int port, List<String> command, Map<String, String> settings)
      throws IOException {
    Map<String, String> environment = ProjectPaths.buildEnvironment(settings);
    environment.put("QUARKUS_HTTP_PORT", String.valueOf(port));
    var spec =
        new ProcessSpec(
            name,
            port,
            command,
            environment,
            workspace.resolve(""),
            workspace.resolve(name + ".log"),
            "TERM");
    return workspace.register(
        new ManagedProcess(
            spec, () -> createClient(port).trySend("GET /q/health/live", "").isSuccessful()));
  }

  private record BaselineTarget(Design design, BaselineDeployment deployment)
      implements BenchTarget {
    @Override
    public String name() {
      return design.title;
    }

    @Override
    public int getPort() {
      return deployment.gateway.getPort();
    }

    @Override
    public Map<String, List<ProcessHandle>> getProcesses() {
      Map<String, List<ProcessHandle>> components = new LinkedHashMap<>();
      components.put("gateway", List.of(deployment.gateway.getHandle()));
      components.put("service", List.of(deployment.service.getHandle()));
      components.put("store", List.of(deployment.redis.getHandle()));
      components.put(
          "Postgres",
          List.of(deployment.writer.getHandle(), deployment.postgres.server().getHandle()));
      return components;
    }

    @Override
    public List<ProcessHandle> getWriters() {
      return design == Design.ROW || design == Design.CEILING
          ? List.of()
          : List.of(deployment.writer.getHandle());
    }

    @Override
    public TargetSale openSale(long units) {
      String saleId = OperatorClient.createUniqueId("sale");
      String path = "/baseline/" + design.name().toLowerCase(Locale.ROOT) + "/" + saleId;
      deployment.createClient().send("PUT " + path + "?units=" + units).requireSuccess();
      return new TargetSale(saleId, path, "SHOE-42");
    }

    @Override
    public OrderTable getOrderTable() {
      PostgresUrl database = deployment.postgres.database();
      return design == Design.ROW
          ? new OrderTable(
              database,
              "select count(*) from purchase where sale = ?",
              "select 'ord_' || sale || '_1_' || number from purchase where sale = ?")
          : OrderTable.ofOrderService(database);
    }
  }
}
