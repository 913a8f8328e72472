package io.seckill.harness.stores;

import io.seckill.harness.ManagedProcess;
import io.seckill.harness.ProcessResult;
import io.seckill.harness.TestWorkspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.params.MigrateParams;
import redis.clients.jedis.util.JedisClusterCRC16;

/** Three masters, each with one replica. Like a managed service, it hides {@code CONFIG}. */
public final class RedisClusterDeployment {
  private static final int MASTER_COUNT = 3;
  private static final int MIGRATE_BATCH_SIZE = 20;

  private final RedisNodeGroup nodes;

  public RedisClusterDeployment(
      TestWorkspace workspace, @Nullable SelfSignedCertificate certificate)
      throws IOException, InterruptedException {
    nodes = new RedisNodeGroup(workspace, certificate);
    for (int i = 1; i <= 2 * MASTER_COUNT; i++) {
      nodes.startNode(
          "redis-" + i,
          List.of(),
          RedisNodeGroup.REPLICATION_CONFIG,
          "rename-command CONFIG \"\"",
          "cluster-enabled yes",
          "cluster-port " + workspace.allocatePort(),
          "cluster-node-timeout " + RedisNodeGroup.DOWN_AFTER_MILLIS,
          "repl-ping-replica-period 1");
    }
    List<String> createCommand = new ArrayList<>(List.of("redis-cli", "--cluster", "create"));
    createCommand.addAll(nodes.getAddresses());
    createCommand.addAll(List.of("--cluster-replicas", "1", "--cluster-yes"));
    if (certificate != null) {
      createCommand.addAll(1, List.of("--tls", "--cacert", certificate.file().toString()));
    }
    ProcessResult.runCommand(
            Map.of("REDISCLI_AUTH", RedisServerProcess.PASSWORD), createCommand.toArray())
        .requireSuccess();
    awaitHealthy();
  }

  public String getUrl() {
    return nodes.formatUrl("cluster");
  }

  /** Kills the master that owns {@code key}, and restarts it after its replica is promoted. */
  public void failOver(String key) throws IOException, InterruptedException {
    ManagedProcess oldMaster = findSlotOwner(key);
    nodes.isolateAndKill(oldMaster);
    RedisNodeGroup.waitUntil(
        "no replica was promoted", () -> findSlotOwner(key).getPort() != oldMaster.getPort());
    oldMaster.restart();
    awaitHealthy();
  }

  /** Moves a key's slot to another master, a few keys at a time, as resharding does. */
  public void moveSlot(String key) throws IOException, InterruptedException {
    int slot = JedisClusterCRC16.getSlot(key);
    ManagedProcess source = findSlotOwner(key);
    List<ManagedProcess> otherMasters =
        findMasters().stream().filter(master -> master.getPort() != source.getPort()).toList();
    ManagedProcess target = otherMasters.get(slot % otherMasters.size());
    try (Jedis sourceClient = nodes.connect(source.getPort());
        Jedis targetClient = nodes.connect(target.getPort())) {
      String targetId = targetClient.clusterMyId();
      targetClient.clusterSetSlotImporting(slot, sourceClient.clusterMyId());
      sourceClient.clusterSetSlotMigrating(slot, targetId);
      while (sourceClient.clusterCountKeysInSlot(slot) > 0) {
        String[] keys =
            sourceClient.clusterGetKeysInSlot(slot, MIGRATE_BATCH_SIZE).toArray(String[]::new);
        sourceClient.migrate(
            "127.0.0.1",
            target.getPort(),
            0,
            5000,
            MigrateParams.migrateParams().auth(RedisServerProcess.PASSWORD),
            keys);
      }
      targetClient.clusterSetSlotNode(slot, targetId);
      sourceClient.clusterSetSlotNode(slot, targetId);
    }
    awaitHealthy();
  }

  private List<ManagedProcess> findMasters() throws IOException {
    List<ManagedProcess> masters = new ArrayList<>();
    for (ManagedProcess node : nodes.getNodes()) {
      if (node.getHandle().isAlive()
          && nodes.queryNode(node, redis -> redis.info("replication").contains("role:master"))) {
        masters.add(node);
      }
    }
    return masters;
  }

  @SuppressWarnings(
      "deprecation") // CLUSTER SHARDS does not show which node the cluster routes a slot to.
  private ManagedProcess findSlotOwner(String key) throws IOException {
    long slot = JedisClusterCRC16.getSlot(key);
    for (Object entry : nodes.queryNode(findMasters().getFirst(), Jedis::clusterSlots)) {
      List<?> range = (List<?>) entry;
      if ((Long) range.get(0) <= slot && slot <= (Long) range.get(1)) {
        return nodes.getNodeByPort((Long) ((List<?>) range.get(2)).get(1));
      }
    }
    throw new IOException("no node has the slot " + slot);
  }

  private void awaitHealthy() throws InterruptedException {
    RedisNodeGroup.waitUntil(
        "the cluster was not healthy",
        () ->
            nodes.countSyncedReplicas() == MASTER_COUNT
                && nodes.countNodes(
                        redis ->
                            redis.clusterInfo().contains("cluster_state:ok")
                                && !redis.clusterNodes().contains("fail"))
                    == 2 * MASTER_COUNT);
  }
}
