package io.seckill.harness.stores;

import io.seckill.harness.ManagedProcess;
import io.seckill.harness.TestWorkspace;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A master, two replicas and three sentinels. */
public final class RedisSentinelDeployment {
  private static final String MASTER_NAME = "seckill";
  private static final int NODE_COUNT = 3;

  private final RedisNodeGroup servers;
  private final RedisNodeGroup sentinels;

  public RedisSentinelDeployment(
      TestWorkspace workspace, @Nullable SelfSignedCertificate certificate)
      throws IOException, InterruptedException {
    servers = new RedisNodeGroup(workspace, certificate);
    sentinels = new RedisNodeGroup(workspace, certificate);
    ManagedProcess master =
        servers.startNode("redis-1", List.of(), RedisNodeGroup.REPLICATION_CONFIG);
    for (int i = 2; i <= NODE_COUNT; i++) {
      servers.startNode(
          "redis-" + i,
          List.of(),
          RedisNodeGroup.REPLICATION_CONFIG,
          "replicaof 127.0.0.1 " + master.getPort());
    }
    RedisNodeGroup.waitUntil(
        "the replicas did not sync", () -> servers.countSyncedReplicas() == NODE_COUNT - 1);
    for (int i = 1; i <= NODE_COUNT; i++) {
      sentinels.startNode(
          "sentinel-" + i,
          List.of("--sentinel"),
          "sentinel monitor %s 127.0.0.1 %d 2".formatted(MASTER_NAME, master.getPort()),
          "sentinel auth-pass %s %s".formatted(MASTER_NAME, RedisServerProcess.PASSWORD),
          "sentinel down-after-milliseconds %s %d"
              .formatted(MASTER_NAME, RedisNodeGroup.DOWN_AFTER_MILLIS),
          "sentinel failover-timeout %s 4000".formatted(MASTER_NAME));
    }
    awaitHealthy();
  }

  public String getUrl() {
    return sentinels.formatUrl("sentinel") + "#" + MASTER_NAME;
  }

  /**
   * Kills the master, and restarts it after a replica is promoted. It starts with the master role.
   */
  public void failOver() throws IOException, InterruptedException {
    ManagedProcess oldMaster = findMaster();
    servers.isolateAndKill(oldMaster);
    RedisNodeGroup.waitUntil(
        "no replica was promoted", () -> findMaster().getPort() != oldMaster.getPort());
    oldMaster.restart();
    awaitHealthy();
  }

  private ManagedProcess findMaster() throws IOException {
    return servers.getNodeByPort(
        Long.parseLong(
            sentinels
                .queryNode(
                    sentinels.getNodes().getFirst(),
                    redis -> redis.sentinelGetMasterAddrByName(MASTER_NAME))
                .get(1)));
  }

  private void awaitHealthy() throws InterruptedException {
    String expectedInfo = "slaves=" + (NODE_COUNT - 1) + ",sentinels=" + NODE_COUNT;
    RedisNodeGroup.waitUntil(
        "the Sentinel group was not healthy",
        () ->
            servers.countSyncedReplicas() == NODE_COUNT - 1
                && sentinels.countNodes(redis -> redis.info("sentinel").contains(expectedInfo))
                    == NODE_COUNT);
  }
}
