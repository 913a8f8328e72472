package io.seckill.redis.topology;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.RejectionException;
import io.seckill.redis.client.RedisClient;
import io.seckill.runtime.concurrent.Futures;
import io.seckill.runtime.config.RuntimeConfig;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Inspects the server that holds a key: our engine, a Redis, a Sentinel's master or a Cluster node.
 * Thread-safe; its methods block.
 */
@Singleton
public final class RedisTopology {
  /**
   * One process lifetime of a Redis server.
   *
   * @param runId changes with each restart and failover
   * @param requiredReplicas how many replicas must acknowledge a commit for it to survive a
   *     failover
   */
  public record ServerRun(String runId, int requiredReplicas) {}

  private final Vertx vertx;
  private final RedisClient redis;
  private final SentinelClient sentinels;
  private final boolean waitForReplicas;

  @Inject
  RedisTopology(Vertx vertx, RedisClient redis, SentinelClient sentinels, RuntimeConfig config) {
    this(vertx, redis, sentinels, config.waitForReplicas());
  }

  public RedisTopology(
      Vertx vertx, RedisClient redis, SentinelClient sentinels, boolean waitForReplicas) {
    this.vertx = vertx;
    this.redis = redis;
    this.sentinels = sentinels;
    this.waitForReplicas = waitForReplicas;
  }

  public ServerRun getServerRun(String key) {
    RedisInfo info = getInfo(key, "server");
    return new ServerRun(
        info.getField("run_id"), waitForReplicas ? countRequiredReplicas(key, info) : 0);
  }

  public String getRunId(String key) {
    return getInfo(key, "server").getField("run_id");
  }

  /** The master's own count omits a partitioned replica, which may still be promoted. */
  private int countRequiredReplicas(String key, RedisInfo serverInfo) {
    if (sentinels.isConfigured()) {
      int requiredReplicas = sentinels.countRequiredReplicas(vertx);
      // Checked last: after a failover, that count belongs to another server.
      requireMaster(serverInfo);
      return requiredReplicas;
    }
    if (serverInfo.getField("redis_mode").equals("cluster")
        || serverInfo.getField("server_mode").equals("cluster")) {
      return countClusterReplicas(
          sendToNode(key, RedisClient.buildRequest(Command.CLUSTER, "NODES")).toString());
    }
    String connectedReplicaCount = getInfo(key, "replication").getField("connected_slaves");
    return connectedReplicaCount.isEmpty() ? 0 : Integer.parseInt(connectedReplicaCount);
  }

  /**
   * A new connection reaches the current master, whereas the run id that the Sentinels report can
   * be stale.
   */
  private void requireMaster(RedisInfo serverInfo) {
    RedisClient newClient = redis.createDedicatedClient();
    try {
      RedisInfo masterInfo =
          RedisInfo.parse(Futures.await(newClient.send(Command.INFO, "server")).toString());
      if (!masterInfo.getField("run_id").equals(serverInfo.getField("run_id"))) {
        redis.releaseConnection();
        throw ErrorCode.UNAVAILABLE.withDetail("Redis is failing over").toException();
      }
    } finally {
      newClient.releaseConnection();
    }
  }

  /**
   * Counts this node's replicas in {@code nodes}, a {@code CLUSTER NODES} reply. Each line starts
   * with the node id, address, flags and master id.
   */
  static int countClusterReplicas(String nodes) {
    List<String[]> lines =
        nodes
            .lines()
            .map(line -> line.replaceFirst("^txt:", "").split(" ", 5))
            .filter(line -> line.length > 3)
            .toList();
    String ownNodeId =
        lines.stream().filter(line -> line[2].contains("myself")).findAny().orElseThrow()[0];
    return (int)
        lines.stream()
            .filter(
                line -> line[3].equals(ownNodeId) && !List.of(line[2].split(",")).contains("fail"))
            .count();
  }

  /**
   * Returns the values of {@code names}; empty if the server rejects CONFIG, as managed services
   * do.
   */
  public Map<String, String> getConfig(String key, List<String> names) {
    Map<String, String> config = new HashMap<>();
    try {
      for (String name : names) {
        Response reply = sendToNode(key, RedisClient.buildRequest(Command.CONFIG, "GET", name));
        if (reply.size() > 0) {
          config.put(name, reply.get(name).toString());
        }
      }
    } catch (RejectionException e) {
      if (e.getCause() == null
          || !String.valueOf(e.getCause().getMessage()).matches("(?is).*(unknown|noperm).*")) {
        throw e;
      }
    }
    return config;
  }

  public RedisInfo getInfo(String key, String section) {
    return RedisInfo.parse(
        sendToNode(key, RedisClient.buildRequest(Command.INFO, section)).toString());
  }

  /** On Cluster, {@code key} routes the whole pipeline to its node. */
  private Response sendToNode(String key, Request request) {
    return Futures.await(
            redis.sendPipeline(List.of(RedisClient.buildRequest(Command.EXISTS, key), request)))
        .getLast();
  }
}
