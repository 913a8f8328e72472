package io.seckill.faultinjection;

import com.google.errorprone.annotations.Immutable;
import java.io.IOException;
import java.util.Locale;

/**
 * The faults that the drill injects. Each returns after it has restarted the processes that it
 * stopped. The names are values of {@code --only}.
 */
enum FaultType {
  KILL_GATEWAY(trial -> trial.killRandomInstance("gateway")),
  KILL_LOCK_HOLDER(FaultTrial::killLockHolder),
  STOP_LOCK_HOLDER(FaultTrial::stopLockHolder),
  KILL_ORDER_SERVICE(trial -> trial.killRandomInstance("order-service")),
  KILL_ENGINE(trial -> trial.killAndRestart(trial.getCluster().getEngine().getServer())),
  KILL_POSTGRES(trial -> trial.sellDuringOutage(trial.getCluster().getPostgres().server())),
  KILL_EVERYTHING(FaultTrial::killAllProcesses),
  POWER_CUT(FaultTrial::simulatePowerLoss),
  PAUSE_LOCK_HOLDER(FaultTrial::pauseLockHolder),
  CUT_ENGINE_REPLY(
      trial ->
          trial.getCluster().getEngine().getProxy().disconnectAfterRequest(trial::isOrderCommit)),
  CUT_POSTGRES_REPLY(
      trial ->
          trial
              .getCluster()
              .getPostgresProxy()
              .disconnectBeforeResponse(reply -> reply.contains("COMMIT\0"))),
  CUT_SHOPPER_REPLY(
      trial ->
          trial
              .chooseRandomElement(trial.getCluster().getGatewayProxies())
              .disconnectBeforeResponse(reply -> reply.startsWith("HTTP/1.1 201"))),
  EMPTY_ENGINE(FaultTrial::restartEngineEmpty),
  RESTORE_OLD_ENGINE(FaultTrial::restoreOldEngine),
  RESTART_BROKER(trial -> trial.sellDuringOutage(trial.getCluster().getBroker())),
  SENTINEL_FAILOVER(trial -> trial.getCluster().getSentinels().failOver()),
  CLUSTER_FAILOVER(
      trial -> trial.getCluster().getRedisCluster().failOver(trial.getSaleKey("lock"))),
  CLUSTER_SLOT_MOVE(
      trial -> trial.getCluster().getRedisCluster().moveSlot(trial.getSaleKey("lock")));

  @FunctionalInterface
  @Immutable
  interface Injector {
    void injectFault(FaultTrial trial) throws IOException, InterruptedException;
  }

  private final Injector injector;

  FaultType(Injector injector) {
    this.injector = injector;
  }

  void injectFault(FaultTrial trial) throws IOException, InterruptedException {
    injector.injectFault(trial);
  }

  TestCluster.RedisMode getRedisMode() {
    return switch (this) {
      case SENTINEL_FAILOVER -> TestCluster.RedisMode.SENTINEL;
      case CLUSTER_FAILOVER, CLUSTER_SLOT_MOVE -> TestCluster.RedisMode.CLUSTER;
      default -> TestCluster.RedisMode.ENGINE;
    };
  }

  boolean losesEngineData() {
    return this == EMPTY_ENGINE || this == RESTORE_OLD_ENGINE;
  }

  boolean appliesTo(TestCluster.QueueMode queue) {
    return this != RESTART_BROKER || queue == TestCluster.QueueMode.KAFKA;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
