package io.seckill.systemtest.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.harness.ApiClient;
import io.seckill.harness.ApiResponse;
import io.seckill.harness.OperatorClient;
import io.seckill.harness.ProcessResult;
import io.seckill.harness.SaleClient;
import io.seckill.harness.ShopperClient;
import io.seckill.harness.StackDeployment;
import io.seckill.harness.TestWorkspace;
import io.seckill.launcher.postgres.PostgresUrl;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import redis.clients.jedis.Jedis;

/**
 * Status, crashes, restarts and backups of a stack. The tests share one stack to save its start
 * time; each gets a running stack and a new sale.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
final class StackLifecycleIT {
  private static final Duration TIMEOUT = Duration.ofSeconds(90);
  private static final String ALL_PROCESSES = ".*";

  private TestWorkspace workspace;
  private int port;
  private StackDeployment stack;
  private OperatorClient operator;
  private SaleClient sale;
  private ShopperClient ann;
  private List<String> orderIds;

  @BeforeAll
  void createWorkspaceAndStartStack() throws Exception {
    workspace = new TestWorkspace("lifecycle");
    port = workspace.allocatePort();
    startStack(workspace.resolve("shop's data"));
  }

  @BeforeEach
  void createSaleWithOneOrder() throws Exception {
    if (!stack.getLauncher().getHandle().isAlive()) {
      startStack(stack.getDataDirectory());
    }
    operator = stack.createOperator();
    sale =
        operator
            .createSale(
                OperatorClient.buildSaleRequest(
                    List.of(operator.createItem(100_000, 100_000)), Map.of()))
            .awaitState("open");
    ann = operator.createShopper();
    orderIds = new ArrayList<>(List.of(ann.buyOneUnit(sale)));
  }

  @AfterAll
  void stopStack() throws IOException {
    workspace.close();
  }

  @Test
  void listsTheStoresAndFiveProcessesInTheStatus() throws Exception {
    JsonNode status =
        ApiResponse.JSON.readTree(
            ProcessResult.runLauncher("status", "--json", "--data", stack.getDataDirectory())
                .requireSuccess());

    assertThat(status).isEqualTo(stack.readStatus());
    assertThat(status.path("url").asText()).isEqualTo(stack.getUrl());
    assertThat(status.path("processes").findValuesAsText("name"))
        .containsExactlyInAnyOrder(
            "engine", "postgres", "gateway", "inventory-service", "order-service");
    assertThat(stack.findProcesses(ALL_PROCESSES)).hasSize(5).doesNotHaveDuplicates();
    assertThat(
            ProcessResult.runLauncher("status", "--data", stack.getDataDirectory())
                .requireSuccess())
        .contains("Ready: " + stack.getUrl())
        .doesNotContain(stack.readSecret("engine-password"), stack.readSecret("postgres-password"));
  }

  @Test
  void reportsADataDirectoryInUseInOneLine() throws Exception {
    LauncherCommandLineIT.assertFailsWithOneLine(
        ProcessResult.runLauncher("up", "--port", 0, "--data", stack.getDataDirectory()),
        "is in use");
  }

  @Test
  void bindsEveryProcessToLoopbackAndRequiresAuthentication() throws Exception {
    for (JsonNode statusEntry : stack.findStatusEntries(ALL_PROCESSES)) {
      // A server bound to the wildcard address would accept this connection.
      var otherAddress = new InetSocketAddress("127.0.0.2", statusEntry.path("port").asInt());
      try (Socket socket = new Socket()) {
        assertThatThrownBy(() -> socket.connect(otherAddress, 1000), "%s", statusEntry)
            .isInstanceOf(IOException.class);
      }
    }
    try (Jedis redis =
        new Jedis("127.0.0.1", stack.findStatusEntries("engine").getFirst().path("port").asInt())) {
      assertThatThrownBy(redis::dbSize).hasMessageContaining("NOAUTH");
    }
    assertThatThrownBy(
            new PostgresUrl(getPostgresUrl().location(), getPostgresUrl().user(), "wrong")::connect)
        .hasMessageContaining("password authentication failed");
    assertThat(stack.createClients(".*-service"))
        .hasSize(2)
        .allSatisfy(
            service ->
                assertThat(service.send("GET /api/admin/sales/demo/audit").status())
                    .isEqualTo(401));
  }

  @Test
  void rejectsAWebhookEndpointWithAPrivateAddress() throws Exception {
    ApiResponse response =
        operator.api().send("POST /api/admin/webhooks", Map.of("url", stack.getUrl() + "/hook"));

    assertThat(response.getOutcome()).isEqualTo("422 invalid");
  }

  @Test
  void keepsSecretsInPrivateFilesAndOffCommandLines() throws Exception {
    List<String> commandLines =
        stack.findProcesses(ALL_PROCESSES).stream()
            .map(process -> process.info().commandLine().orElseThrow())
            .toList();
    try (Stream<Path> secrets = Files.list(stack.getDataDirectory().resolve("secrets"))) {
      assertThat(secrets)
          .hasSize(6)
          .allSatisfy(
              file -> {
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rw-------");
                assertThat(commandLines.toString()).doesNotContain(Files.readString(file).strip());
              });
    }
  }

  @Test
  void configuresPostgresForSynchronousCommits() throws Exception {
    try (Connection connection = getPostgresUrl().connect();
        Statement statement = connection.createStatement();
        ResultSet row =
            statement.executeQuery(
                "select current_setting('fsync'), current_setting('synchronous_commit')")) {
      row.next();
      assertThat(List.of(row.getString(1), row.getString(2))).containsOnly("on");
    }
  }

  @Test
  void reinitializesASaleThatRedisLosesBeforeItsFirstIngestion() throws Exception {

    sale.awaitPostgres();
    ProcessResult.sendSignal("STOP", stack.findProcesses("order-service"));
    SaleClient unpersistedSale =
        operator
            .createSale(
                OperatorClient.buildSaleRequest(List.of(operator.createItem(3, 1)), Map.of()))
            .awaitState("open");
    try (Jedis redis = new Jedis(URI.create(stack.readStatus().path("redis").asText()))) {
      redis.flushAll();
    }
    ProcessResult.sendSignal("CONT", stack.findProcesses("order-service"));

    await()
        .atMost(TIMEOUT)
        .until(
            () ->
                ann.placeOrder(
                        unpersistedSale,
                        "k",
                        ShopperClient.buildOrderRequest(unpersistedSale.getFirstSku(), 1))
                    .isSuccessful());
    unpersistedSale.settle();
    assertThat(operator.getStock(unpersistedSale.getFirstSku())).isEqualTo(2);
    assertOrdersIntactAndSaleOpen();
  }

  @Test
  void restartsKilledProcessesOnTheirPortsAndCompletesPendingWork() throws Exception {

    SaleClient holdSale =
        operator
            .createSale(
                OperatorClient.buildSaleRequest(
                    List.of(operator.createItem(2, 2)),
                    Map.of("payment", "test", "holdSeconds", 2, "graceSeconds", 0)))
            .awaitState("open");
    List<ProcessHandle> originalProcesses = stack.findProcesses(ALL_PROCESSES);
    List<String> ports = stack.readStatus().findValuesAsText("port");
    orderIds.add(ann.buyOneUnit(sale));
    String paidOrderId = ann.buyOneUnit(holdSale);
    // The payment stays in the outbox, and the other hold expires while all processes are down.
    ProcessResult.sendSignal("STOP", stack.findProcesses("order-service"));
    ann.api().send("POST /api/orders/" + paidOrderId + "/pay").requireSuccess();
    String unpaidOrderId = ann.buyOneUnit(holdSale);

    originalProcesses.forEach(ProcessHandle::destroyForcibly);

    await()
        .atMost(TIMEOUT)
        .untilAsserted(
            () ->
                assertThat(stack.findProcesses(ALL_PROCESSES))
                    .hasSize(5)
                    .doesNotContainAnyElementsOf(originalProcesses));
    stack.awaitServices();
    assertThat(stack.readStatus().findValuesAsText("port")).isEqualTo(ports);
    assertThat(stack.readOutput()).contains("gateway exited with status 137; starting it again");
    await()
        .atMost(TIMEOUT)
        .ignoreExceptions()
        .untilAsserted(
            () ->
                assertThat(holdSale.exportRows())
                    .extracting(row -> row.get("order_id") + " " + row.get("state"))
                    .containsExactlyInAnyOrder(
                        paidOrderId + " confirmed", unpaidOrderId + " expired"));
    assertThat(holdSale.getStockCounts()).isEqualTo(new SaleClient.StockCounts(1, 0, 1));
    assertOrdersIntactAndSaleOpen();
  }

  @Test
  void recoversAfterAllProcessesAreKilled() throws Exception {
    List<ProcessHandle> descendants = stack.getLauncher().getHandle().descendants().toList();
    stack.getLauncher().kill();
    descendants.forEach(ProcessHandle::destroyForcibly);

    startStack(stack.getDataDirectory());
    assertOrdersIntactAndSaleOpen();
  }

  @Test
  void stopsAllProcessesAndKeepsTheDataOnShutdown() throws Exception {
    List<ProcessHandle> descendants = stack.getLauncher().getHandle().descendants().toList();

    assertThat(stack.getLauncher().stop()).isZero();
    assertThat(descendants).noneMatch(StackLifecycleIT::isRunning);
    LauncherCommandLineIT.assertFailsWithOneLine(
        ProcessResult.runLauncher("status", "--data", stack.getDataDirectory()),
        "nothing is running");
    // Starting from a backup of the stopped directory verifies both the shutdown and the backup.
    ProcessResult.runLauncher(
            "backup", workspace.resolve("stopped.tar.gz"), "--data", stack.getDataDirectory())
        .requireSuccess();
    ProcessResult.runLauncher(
            "restore",
            workspace.resolve("stopped.tar.gz"),
            "--data",
            workspace.resolve("offline-restore"))
        .requireSuccess();
    startStack(workspace.resolve("offline-restore"));
    assertThat(stack.readOutput()).doesNotContain("demo sale");
    assertOrdersIntactAndSaleOpen();
  }

  @Test
  void includesEveryEarlierOrderInAnOnlineBackup() throws Exception {
    Path backupFile = workspace.resolve("running.tar.gz");
    AtomicBoolean backupFinished = new AtomicBoolean();
    CompletableFuture<Void> orderLoad =
        CompletableFuture.runAsync(
            () -> {
              while (!backupFinished.get()) {
                ann.buyOneUnit(sale);
              }
            });
    try {
      ProcessResult.runLauncher("backup", backupFile, "--data", stack.getDataDirectory())
          .requireSuccess();
    } finally {
      backupFinished.set(true);
    }
    orderLoad.join();
    stack.getLauncher().stop();

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(backupFile)))
        .isEqualTo("rw-------");
    LauncherCommandLineIT.assertFailsWithOneLine(
        ProcessResult.runLauncher("restore", backupFile, "--data", stack.getDataDirectory()),
        "is not empty");
    byte[] backupBytes = Files.readAllBytes(backupFile);
    Path truncatedFile =
        Files.write(
            workspace.resolve("truncated.tar.gz"),
            Arrays.copyOf(backupBytes, backupBytes.length - 4));
    LauncherCommandLineIT.assertFailsWithOneLine(
        ProcessResult.runLauncher(
            "restore", truncatedFile, "--data", workspace.resolve("online-restore")),
        "cannot restore");
    ProcessResult.runLauncher("restore", backupFile, "--data", workspace.resolve("online-restore"))
        .requireSuccess();
    startStack(workspace.resolve("online-restore"));
    assertOrdersIntactAndSaleOpen();
  }

  @Test
  void terminatesAllChildProcessesAfterTheLauncherIsKilled() throws Exception {
    List<ProcessHandle> descendants = stack.getLauncher().getHandle().descendants().toList();
    assertThat(descendants).containsAll(stack.findProcesses(ALL_PROCESSES));

    stack.getLauncher().kill();

    await()
        .atMost(TIMEOUT)
        .untilAsserted(() -> assertThat(descendants).noneMatch(StackLifecycleIT::isRunning));
  }

  @Test
  void supportsSignInLiveViewAndPauseWhilePostgresIsUnresponsive() throws Exception {
    ApiClient operatorClient = addOperator("Ann");

    sale.awaitPostgres();
    List<ProcessHandle> postgres =
        stack.findProcesses("postgres").stream()
            .flatMap(postmaster -> Stream.concat(Stream.of(postmaster), postmaster.descendants()))
            .toList();

    ProcessResult.sendSignal("STOP", postgres);
    try {
      orderIds.add(ann.buyOneUnit(sale));
      operatorClient.send("POST /api/admin/session").requireSuccess();
      assertThat(operatorClient.send("POST " + sale.getAdminPath() + "/pause").getField("state"))
          .isEqualTo("paused");
      JsonNode live = operatorClient.send("GET " + sale.getAdminPath() + "/live").getJson();
      assertThat(live.path("recording").asBoolean()).isFalse();
      assertThat(live.path("backlog").asLong()).isGreaterThanOrEqualTo(2);
      assertThat(live.at("/items/0/sold").asLong()).isEqualTo(orderIds.size());
      assertThat(
              operatorClient
                  .send("GET " + sale.getAdminPath() + "/readiness")
                  .getJson()
                  .path("checks"))
          .filteredOn(check -> check.has("problem"))
          .extracting(check -> check.path("check").asText())
          .containsExactly("inventory-service", "order-service", "backlog");
    } finally {
      ProcessResult.sendSignal("CONT", postgres);
    }

    await()
        .atMost(TIMEOUT)
        .ignoreExceptions()
        .untilAsserted(
            () ->
                assertThat(operator.listAll("/api/admin/actions"))
                    .filteredOn(
                        action ->
                            action.path("path").asText().equals("sales/" + sale.id() + "/pause"))
                    .extracting(action -> action.path("operator").asText())
                    .containsExactly("Ann"));
  }

  @Test
  void restoresOperatorsAndImagesAfterRedisIsFlushed() throws Exception {
    ApiClient bob = addOperator("Bob");
    String imagePath =
        operator.api().send("POST /api/admin/pictures", "GIF89a truncated").getField("url");
    sale.awaitPostgres();

    try (Jedis redis =
        new Jedis(
            URI.create(stack.readStatus().path("redis").asText()), (int) TIMEOUT.toMillis())) {
      redis.flushAll();
    }

    await()
        .atMost(TIMEOUT)
        .until(() -> bob.send("GET /api/admin/session").getField("name").equals("Bob"));
    await()
        .atMost(TIMEOUT)
        .until(() -> operator.createAnonymousClient().send("GET " + imagePath).isSuccessful());
    assertOrdersIntactAndSaleOpen();
  }

  private void startStack(Path dataDirectory) throws IOException, InterruptedException {
    stack =
        StackDeployment.start(
            workspace, dataDirectory, Map.of(), List.of("--port", String.valueOf(port)));
  }

  private ApiClient addOperator(String name) {
    return operator
        .createAnonymousClient()
        .withToken(
            operator
                .api()
                .send("POST /api/admin/operators", Map.of("name", name))
                .requireSuccess()
                .getField("key"));
  }

  private void assertOrdersIntactAndSaleOpen() throws IOException, InterruptedException {
    String key = OperatorClient.createUniqueId("key");
    Supplier<ApiResponse> placeOrder =
        () -> ann.placeOrder(sale, key, ShopperClient.buildOrderRequest(sale.getFirstSku(), 1));
    orderIds.add(
        await().atMost(TIMEOUT).until(placeOrder::get, ApiResponse::isSuccessful).getField("id"));

    assertThat(sale.exportRows())
        .extracting(row -> row.get("order_id"))
        .containsAll(orderIds)
        .doesNotHaveDuplicates();
    assertThat(sale.getAudit().path("balanced").asBoolean()).as("%s", sale.getAudit()).isTrue();
  }

  private PostgresUrl getPostgresUrl() throws IOException {
    return PostgresUrl.parse(stack.readStatus().path("postgres").asText());
  }

  /** A zombie process counts as alive, but has no command line. */
  private static boolean isRunning(ProcessHandle process) {
    return process.isAlive() && process.info().commandLine().isPresent();
  }
}
