package io.seckill.faultinjection;

import static java.util.Objects.requireNonNull;

import io.seckill.faultinjection.proxy.FaultInjectingProxy;
import io.seckill.harness.ManagedProcess;
import io.seckill.harness.ShopperClient;
import io.seckill.harness.StackDeployment;
import io.seckill.harness.TestWorkspace;
import io.seckill.harness.stores.KafkaServerProcess;
import io.seckill.harness.stores.PostgresServer;
import io.seckill.harness.stores.RedisClusterDeployment;
import io.seckill.harness.stores.RedisSentinelDeployment;
import io.seckill.harness.stores.RedisServerProcess;
import io.seckill.harness.stores.SelfSignedCertificate;
import io.seckill.launcher.postgres.PostgresUrl;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The services run by {@code seckill up}, with stores and proxies that the drill controls. */
final class TestCluster {
  enum RedisMode {
    ENGINE,
    SENTINEL,
    CLUSTER
  }

  enum QueueMode {
    LIST,
    KAFKA
  }

  /**
   * The configuration of a cluster.
   *
   * @param tls whether a Sentinel group or a Cluster uses TLS
   * @param variables additional environment variables of the services
   */
  record Config(
      RedisMode redisMode,
      QueueMode queue,
      int replicas,
      boolean tls,
      Map<String, String> variables) {
    Config(RedisMode redisMode, QueueMode queue, boolean tls) {
      this(redisMode, queue, 2, tls, Map.of());
    }
  }

  private static final int SHOPPER_COUNT = 5000;

  private final QueueMode queue;
  private final PostgresServer postgres;
  private final FaultInjectingProxy postgresProxy;
  private final List<FaultInjectingProxy> gatewayProxies = new ArrayList<>();
  private final StackDeployment stack;
  private final List<ShopperClient> shoppers;
  private @Nullable ProxiedEngine engine;
  private @Nullable RedisSentinelDeployment sentinels;
  private @Nullable RedisClusterDeployment redisCluster;
  private @Nullable ManagedProcess broker;

  /** Starts all processes. They stop when {@code workspace} is closed. */
  TestCluster(TestWorkspace workspace, Config config) throws IOException, InterruptedException {
    this.queue = config.queue();
    List<String> options =
        new ArrayList<>(List.of("--empty", "--replicas", String.valueOf(config.replicas())));
    if (queue == QueueMode.KAFKA) {
      broker = KafkaServerProcess.start(workspace);
    }
    postgres = PostgresServer.startBundled(workspace);
    postgresProxy =
        workspace.register(
            new FaultInjectingProxy(
                workspace.allocatePort(), postgres.server().getPort(), FaultInjectingProxy.RAW));
    PostgresUrl directUrl = postgres.database();
    options.addAll(
        List.of(
            "--postgres",
            new PostgresUrl(
                    "127.0.0.1:" + postgresProxy.getPort() + "/seckill",
                    directUrl.user(),
                    directUrl.password())
                .toLibpqUrl()));
    SelfSignedCertificate tls =
        config.tls() && config.redisMode() != RedisMode.ENGINE
            ? SelfSignedCertificate.generate(workspace)
            : null;
    Map<String, String> variables = new HashMap<>(config.variables());
    variables.putAll(tls == null ? Map.of() : tls.getTrustVariables());
    options.addAll(List.of("--redis", startRedis(workspace, config.redisMode(), tls)));
    if (broker != null) {
      options.addAll(List.of("--kafka", "127.0.0.1:" + broker.awaitReady().getPort()));
    }
    stack = StackDeployment.start(workspace, workspace.resolve("data"), variables, options);
    for (var gateway : stack.findStatusEntries("gateway")) {
      gatewayProxies.add(
          workspace.register(
              new FaultInjectingProxy(
                  workspace.allocatePort(),
                  gateway.path("port").asInt(),
                  FaultInjectingProxy.RAW)));
    }
    shoppers = stack.createOperator().createShoppers(SHOPPER_COUNT);
  }

  QueueMode getQueueMode() {
    return queue;
  }

  StackDeployment getStack() {
    return stack;
  }

  List<ShopperClient> getShoppers() {
    return shoppers;
  }

  PostgresServer getPostgres() {
    return postgres;
  }

  FaultInjectingProxy getPostgresProxy() {
    return postgresProxy;
  }

  List<FaultInjectingProxy> getGatewayProxies() {
    return gatewayProxies;
  }

  /** Returns the port of each gateway's proxy. */
  List<Integer> getGatewayPorts() {
    return gatewayProxies.stream().map(FaultInjectingProxy::getPort).toList();
  }

  /** Returns the URL of each gateway's proxy. */
  List<String> getGatewayUrls() {
    return gatewayProxies.stream().map(proxy -> "http://127.0.0.1:" + proxy.getPort()).toList();
  }

  ProxiedEngine getEngine() {
    return requireNonNull(engine, "the Redis mode is not ENGINE");
  }

  RedisSentinelDeployment getSentinels() {
    return requireNonNull(sentinels, "the Redis mode is not SENTINEL");
  }

  RedisClusterDeployment getRedisCluster() {
    return requireNonNull(redisCluster, "the Redis mode is not CLUSTER");
  }

  ManagedProcess getBroker() {
    return requireNonNull(broker, "the queue mode is not KAFKA");
  }

  private String startRedis(
      TestWorkspace workspace, RedisMode redisMode, @Nullable SelfSignedCertificate tls)
      throws IOException, InterruptedException {
    return switch (redisMode) {
      case ENGINE -> {
        engine = new ProxiedEngine(workspace);
        yield RedisServerProcess.formatUrl(engine.getProxy().getPort());
      }
      case SENTINEL -> {
        sentinels = new RedisSentinelDeployment(workspace, tls);
        yield sentinels.getUrl();
      }
      case CLUSTER -> {
        redisCluster = new RedisClusterDeployment(workspace, tls);
        yield redisCluster.getUrl();
      }
    };
  }
}
