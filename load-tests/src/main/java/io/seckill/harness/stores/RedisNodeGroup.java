package io.seckill.harness.stores;

import io.seckill.harness.ManagedProcess;
import io.seckill.harness.ProcessResult;
import io.seckill.harness.TestWorkspace;
import io.seckill.launcher.Polling;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.args.ClientType;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.params.ClientKillParams;

/** Several {@code redis-server} processes. */
final class RedisNodeGroup {
  /** A node that does not respond for this long is considered down. */
  static final int DOWN_AFTER_MILLIS = 1500;

  static final String REPLICATION_CONFIG =
      "masterauth " + RedisServerProcess.PASSWORD + "\nrepl-diskless-sync-delay 0";

  private final List<ManagedProcess> nodes = new ArrayList<>();
  private final TestWorkspace workspace;
  private final @Nullable SelfSignedCertificate certificate;
  private final JedisClientConfig clientConfig;

  /** With a {@code certificate}, the nodes accept only TLS, also from each other. */
  RedisNodeGroup(TestWorkspace workspace, @Nullable SelfSignedCertificate certificate)
      throws IOException {
    this.workspace = workspace;
    this.certificate = certificate;
    var builder =
        DefaultJedisClientConfig.builder()
            .password(RedisServerProcess.PASSWORD)
            .timeoutMillis(10_000);
    this.clientConfig =
        (certificate == null
                ? builder
                : builder.ssl(true).sslSocketFactory(certificate.createSocketFactory()))
            .build();
  }

  List<ManagedProcess> getNodes() {
    return nodes;
  }

  /** Starts another node, and waits until it is ready. */
  ManagedProcess startNode(String name, List<String> flags, String... settings)
      throws IOException, InterruptedException {
    int port = workspace.allocatePort();
    List<String> command = new ArrayList<>(List.of("redis-server", name + ".conf"));
    command.addAll(flags);
    List<String> lines = new ArrayList<>(List.of(settings));
    if (certificate != null) {
      lines.addAll(
          List.of(
              certificate.formatRedisConfig(port),
              "port 0",
              "tls-replication yes",
              "tls-cluster yes"));
    }
    RedisServerProcess.writeConfig(workspace, name, port, command, lines);
    nodes.add(
        ManagedProcess.start(
            workspace, name, port, command, () -> queryNode(port, Jedis::ping).equals("PONG")));
    return nodes.getLast().awaitReady();
  }

  /** Returns the group's URL in the format of {@code seckill up --redis}. */
  String formatUrl(String kind) {
    return (certificate == null ? "redis-" : "rediss-")
        + kind
        + "://:"
        + RedisServerProcess.PASSWORD
        + "@"
        + String.join(",", getAddresses());
  }

  List<String> getAddresses() {
    return nodes.stream().map(node -> "127.0.0.1:" + node.getPort()).toList();
  }

  ManagedProcess getNodeByPort(long port) {
    return nodes.stream().filter(node -> node.getPort() == port).findAny().orElseThrow();
  }

  Jedis connect(int port) {
    return new Jedis("127.0.0.1", port, clientConfig);
  }

  <T> T queryNode(ManagedProcess node, Function<Jedis, T> query) throws IOException {
    return queryNode(node.getPort(), query);
  }

  private <T> T queryNode(int port, Function<Jedis, T> query) throws IOException {
    try (Jedis redis = connect(port)) {
      return query.apply(redis);
    } catch (JedisException e) {
      throw new IOException(e);
    }
  }

  /** Returns the number of nodes for which {@code query} is true. */
  int countNodes(Predicate<Jedis> query) throws IOException {
    int count = 0;
    for (ManagedProcess node : nodes) {
      count += queryNode(node, query::test) ? 1 : 0;
    }
    return count;
  }

  int countSyncedReplicas() throws IOException {
    return countNodes(redis -> redis.info("replication").contains("master_link_status:up"));
  }

  static void waitUntil(String errorMessage, Polling.Probe probe) throws InterruptedException {
    Polling.waitUntil(probe, Duration.ofSeconds(90), errorMessage);
  }

  /**
   * Kills {@code master} in the worst case: partitioned from its replicas, but still serving
   * clients.
   */
  void isolateAndKill(ManagedProcess master) throws IOException, InterruptedException {
    List<ProcessHandle> replicas = new ArrayList<>();
    for (ManagedProcess node : nodes) {
      if (queryNode(
          node,
          redis -> redis.info("replication").contains("master_port:" + master.getPort() + "\r"))) {
        replicas.add(node.getHandle());
      }
    }
    ProcessResult.sendSignal("STOP", replicas);
    try {
      queryNode(
          master,
          redis -> redis.clientKill(ClientKillParams.clientKillParams().type(ClientType.REPLICA)));
      Thread.sleep(DOWN_AFTER_MILLIS / 5);
      master.kill();
    } finally {
      ProcessResult.sendSignal("CONT", replicas);
    }
  }
}
