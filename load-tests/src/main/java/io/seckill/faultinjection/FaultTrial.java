package io.seckill.faultinjection;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.faultinjection.proxy.FaultInjectingProxy;
import io.seckill.faultinjection.verification.AnomalyCounts;
import io.seckill.faultinjection.verification.ClientHistory;
import io.seckill.faultinjection.verification.PersistedOrders;
import io.seckill.faultinjection.verification.ShopperWorkload;
import io.seckill.harness.ApiResponse;
import io.seckill.harness.ManagedProcess;
import io.seckill.harness.OperatorClient;
import io.seckill.harness.ProcessResult;
import io.seckill.harness.SaleClient;
import io.seckill.harness.stores.RedisServerProcess;
import io.seckill.launcher.LauncherException;
import io.seckill.launcher.Polling;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;

/** Injects one fault into a new sale under load, and counts the anomalies. */
final class FaultTrial {
  private static final int ORDERS_BEFORE_FAULT = 100;
  private static final int ORDERS_AFTER_FAULT = 60;
  private static final Duration TIMEOUT = Duration.ofSeconds(60);

  /** A lock's token starts with its holder's address. */
  private static final Pattern HOLDER_PORT = Pattern.compile("127\\.0\\.0\\.1:(\\d+) ");

  private final TestCluster cluster;
  private final SplittableRandom random;
  private final SaleClient sale;
  private final ClientHistory history = new ClientHistory();
  private final AnomalyCounts.LostOutbox lostOutbox =
      new AnomalyCounts.LostOutbox(new HashSet<>(), new HashSet<>());

  private FaultTrial(TestCluster cluster, SplittableRandom random)
      throws IOException, InterruptedException {
    this.cluster = cluster;
    this.random = random;
    OperatorClient operator = cluster.getStack().createOperator();
    this.sale =
        operator
            .createSale(
                OperatorClient.buildSaleRequest(
                    List.of(
                        operator.createItem(
                            ShopperWorkload.LARGE_STOCK, ShopperWorkload.LARGE_STOCK),
                        operator.createItem(
                            ShopperWorkload.SMALL_STOCK, ShopperWorkload.SMALL_STOCK)),
                    Map.of()))
            .awaitState("open");
  }

  static TrialResult runTrial(TestCluster cluster, FaultType fault, SplittableRandom random)
      throws IOException, SQLException, InterruptedException {
    return new FaultTrial(cluster, random).runTrial(fault);
  }

  private TrialResult runTrial(FaultType fault)
      throws IOException, SQLException, InterruptedException {
    List<String> failures = new ArrayList<>();
    @Nullable Duration maxOrderGap = null;
    try (ShopperWorkload workload =
        new ShopperWorkload(
            sale, cluster.getShoppers(), cluster.getGatewayPorts(), history, random.split())) {
      try {
        awaitOrders(ORDERS_BEFORE_FAULT + random.nextInt(ORDERS_BEFORE_FAULT));
        history.getAndResetMaxGap();
        workload.throttleAfter(Duration.ofMillis(700));
        fault.injectFault(this);
        cluster.getStack().awaitServices();
        workload.removeThrottle();
        awaitOrders(ORDERS_AFTER_FAULT);
        maxOrderGap = history.getAndResetMaxGap();
        workload.stopAndVerifyOrders();
        sale.settle();
        boolean rebuilt = !sale.getAudit().path("rebuilds").isEmpty();
        if (!rebuilt && fault == FaultType.EMPTY_ENGINE) {
          failures.add("the audit of " + sale.id() + " does not report the rebuild");
        } else if (rebuilt && !fault.losesEngineData()) {
          failures.add("the sale " + sale.id() + " was rebuilt, but " + fault + " deletes no data");
        }
      } catch (LauncherException e) {
        failures.add(LauncherException.describeError(e));
      }
      history
          .getUnexpectedResponses()
          .forEach(response -> failures.add("unexpected response: " + response));
      AnomalyCounts counts =
          AnomalyCounts.of(
              history,
              PersistedOrders.readFromPostgres(cluster.getPostgres().database(), sale),
              workload.getItems(),
              lostOutbox);
      return new TrialResult(
          fault,
          cluster.getQueueMode(),
          sale.id(),
          counts,
          maxOrderGap == null ? history.getAndResetMaxGap() : maxOrderGap,
          failures);
    }
  }

  TestCluster getCluster() {
    return cluster;
  }

  String getSaleKey(String name) {
    return "sale:{" + sale.id() + "}:" + name;
  }

  <T> T chooseRandomElement(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  boolean isOrderCommit(String command) {
    return Safeguard.isCommit(command)
        && command.contains(getSaleKey(Safeguard.IDEMPOTENCY_KEY_NAME));
  }

  /** Kills {@code store}, and restarts it after up to a second. */
  void killAndRestart(ManagedProcess store) throws IOException, InterruptedException {
    store.kill();
    Thread.sleep(random.nextInt(1000));
    store.restart();
  }

  void killRandomInstance(String service) throws IOException {
    killProcesses(List.of(chooseRandomElement(cluster.getStack().findProcesses(service))));
  }

  /** Kills {@code store}, requires that orders still succeed, and restarts it. */
  void sellDuringOutage(ManagedProcess store) throws IOException, InterruptedException {
    store.kill();
    try {
      awaitOrders(ORDERS_AFTER_FAULT);
    } finally {
      store.restart();
    }
  }

  /** Kills the lock holder while a commit is in flight; the engine receives it afterwards. */
  void killLockHolder() throws IOException, InterruptedException {
    try (FaultInjectingProxy.HeldRequest commit = holdNextCommit()) {
      killProcesses(List.of(findLockHolder(commit.awaitRequest())));
    }
  }

  void stopLockHolder() throws IOException, InterruptedException {
    ProcessHandle holder;
    try (FaultInjectingProxy.HeldRequest commit = holdNextCommit()) {
      holder = findLockHolder(commit.awaitRequest());
    }
    holder.destroy();
    holder.onExit().join();
  }

  void killAllProcesses() throws IOException, InterruptedException {
    List<ManagedProcess> stores =
        new ArrayList<>(List.of(cluster.getPostgres().server(), cluster.getEngine().getServer()));
    if (cluster.getQueueMode() == TestCluster.QueueMode.KAFKA) {
      stores.add(cluster.getBroker());
    }
    List<ProcessHandle> processes = new ArrayList<>(cluster.getStack().findProcesses(".*"));
    stores.forEach(store -> processes.add(store.getHandle()));
    killProcesses(processes);
    for (ManagedProcess store : stores) {
      store.restart();
    }
  }

  /** Suspends order-service first, so that some orders exist only on the engine's disk. */
  void simulatePowerLoss() throws IOException, InterruptedException {
    List<ProcessHandle> consumers = cluster.getStack().findProcesses("order-service");
    ProcessResult.sendSignal("STOP", consumers);
    try {
      awaitOrders(ORDERS_AFTER_FAULT);
      cluster.getEngine().simulatePowerLoss();
    } finally {
      ProcessResult.sendSignal("CONT", consumers);
    }
    cluster.getEngine().getServer().restart();
  }

  /**
   * Suspends the lock holder while its commit is in flight, and forces this order at the engine:
   * the successor reads the sale, the stale commit executes, the successor's first commit executes.
   * Without the fence, the two commits fork the history.
   *
   * <p>order-service is suspended too, so that the successor's orders are acknowledged before a
   * fork can be detected and repaired.
   */
  void pauseLockHolder() throws IOException, InterruptedException {
    try (FaultInjectingProxy.HeldRequest staleCommit = holdNextCommit()) {
      String staleCommand = staleCommit.awaitRequest();
      int stalePort = parseHolderPort(staleCommand);
      List<ProcessHandle> suspended =
          new ArrayList<>(cluster.getStack().findProcesses("order-service"));
      suspended.addFirst(findLockHolder(staleCommand));
      try {
        // Any commit with events advances the head, so hold the successor's first, with or without
        // an order.
        try (FaultInjectingProxy.HeldRequest successorCommit =
            cluster
                .getEngine()
                .getProxy()
                .holdNextRequest(
                    command -> isSaleCommit(command) && parseHolderPort(command) != stalePort)) {
          ProcessResult.sendSignal("STOP", suspended);
          successorCommit.awaitRequest();
          staleCommit.deliverAndAwaitResponse();
        }
        awaitOrders(ORDERS_AFTER_FAULT);
      } finally {
        ProcessResult.sendSignal("CONT", suspended);
      }
    }
  }

  void restartEngineEmpty() throws IOException, InterruptedException {
    replaceEngine(Map.of());
  }

  void restoreOldEngine() throws IOException, InterruptedException {
    Map<Path, byte[]> fileSnapshot = cluster.getEngine().copyFiles();
    awaitOrders(ORDERS_AFTER_FAULT);
    replaceEngine(fileSnapshot);
  }

  /**
   * Restarts the engine with {@code files}. Only the outbox's content, read during the partition,
   * may be lost.
   */
  private void replaceEngine(Map<Path, byte[]> files) throws IOException, InterruptedException {
    ProxiedEngine engine = cluster.getEngine();
    engine.getProxy().startPartition();
    try (Jedis redis = RedisServerProcess.connect(engine.getServer())) {
      for (String commit : redis.lrange(getSaleKey("outbox"), 0, -1)) {
        for (JsonNode order : ApiResponse.JSON.readTree(commit).findValues("order")) {
          boolean placed = order.path("placed").equals(order.path("version"));
          (placed ? lostOutbox.placed() : lostOutbox.changed()).add(order.path("id").asText());
        }
      }
    }
    engine.restartWithFiles(files);
    engine.getProxy().endPartition();
  }

  private FaultInjectingProxy.HeldRequest holdNextCommit() {
    return cluster.getEngine().getProxy().holdNextRequest(this::isOrderCommit);
  }

  private boolean isSaleCommit(String command) {
    return Safeguard.isCommit(command) && command.contains(getSaleKey("outbox"));
  }

  private static int parseHolderPort(String commit) {
    return Integer.parseInt(
        HOLDER_PORT.matcher(commit).results().findFirst().orElseThrow().group(1));
  }

  private ProcessHandle findLockHolder(String commit) throws IOException {
    int port = parseHolderPort(commit);
    return cluster.getStack().findStatusEntries("inventory-service").stream()
        .filter(entry -> entry.path("port").asInt() == port)
        .flatMap(entry -> ProcessHandle.of(entry.path("pid").asLong()).stream())
        .findAny()
        .orElseThrow();
  }

  static void killProcesses(List<ProcessHandle> processes) {
    processes.forEach(ProcessHandle::destroyForcibly);
    processes.forEach(process -> process.onExit().join());
  }

  private void awaitOrders(int additionalCount) throws InterruptedException {
    int expectedCount = history.getOrderCount() + additionalCount;
    Polling.waitUntil(
        () -> history.getOrderCount() >= expectedCount,
        TIMEOUT,
        "the order count did not reach " + expectedCount);
  }
}
