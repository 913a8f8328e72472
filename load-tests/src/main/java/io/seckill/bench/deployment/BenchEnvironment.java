package io.seckill.bench.deployment;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.seckill.harness.ManagedProcess;
import io.seckill.harness.StackDeployment;
import io.seckill.harness.TestWorkspace;
import io.seckill.harness.stores.RedisServerProcess;
import io.seckill.launcher.datadir.StackSecret;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The targets of one run. Each starts on first use, and all accept the same tokens. */
public final class BenchEnvironment {
  private static final int MAX_TOKENS_PER_REQUEST = 10_000;

  private final TestWorkspace workspace;
  private final Map<String, String> settings = new HashMap<>();
  private final List<byte[]> tokens = new ArrayList<>();
  private @Nullable SeckillTarget engineTarget;
  private @Nullable SeckillTarget redisTarget;
  private @Nullable BaselineDeployment baselines;

  public BenchEnvironment(TestWorkspace workspace) {
    this.workspace = workspace;
    // Use production JVM options and warm-up, unlike tests. All load comes from one address.
    for (String name : List.of("SECKILL_JAVA_OPTS", "SECKILL_WARM_UP_SECONDS")) {
      settings.put(name, System.getenv().getOrDefault(name, ""));
    }
    settings.put("SECKILL_ADDRESS_RATE", "1000000");
    settings.put("SECKILL_SHOPPER_RATE", "10000");
    settings.put(
        StackSecret.TOKEN_SECRET.getVariableName(), StackSecret.TOKEN_SECRET.generateValue());
  }

  public TestWorkspace getWorkspace() {
    return workspace;
  }

  public SeckillTarget getEngineTarget() throws IOException, InterruptedException {
    engineTarget =
        engineTarget == null ? startStack("Seckill", "engine", List.of(), List.of()) : engineTarget;
    return engineTarget;
  }

  public SeckillTarget getRedisTarget() throws IOException, InterruptedException {
    if (redisTarget == null) {
      ManagedProcess redis =
          RedisServerProcess.start(workspace, "redis", RedisServerProcess.NO_SNAPSHOTS)
              .awaitReady();
      redisTarget =
          startStack(
              "Seckill on redis-server",
              "redis-stack",
              List.of("--redis", RedisServerProcess.formatUrl(redis.getPort())),
              List.of(redis.getHandle()));
    }
    return redisTarget;
  }

  public BaselineDeployment getBaselines() throws IOException, InterruptedException {
    baselines = baselines == null ? new BaselineDeployment(workspace, settings) : baselines;
    return baselines;
  }

  /**
   * Starts a separate stack in {@code directoryName}, which may hold data from an earlier start.
   */
  public SeckillTarget startStack(
      String name, String directoryName, List<String> options, List<ProcessHandle> externalRedis)
      throws IOException, InterruptedException {
    StackDeployment stack =
        StackDeployment.start(
            workspace,
            workspace.resolve(directoryName),
            settings,
            Stream.concat(Stream.of("--empty"), options.stream()).toList());
    return new SeckillTarget(name, stack, stack.createOperator(), externalRedis);
  }

  /** Returns the tokens of {@code count} distinct shoppers. */
  public List<byte[]> getTokens(int count) throws IOException, InterruptedException {
    while (tokens.size() < count) {
      List<String> ids =
          IntStream.range(tokens.size(), tokens.size() + MAX_TOKENS_PER_REQUEST)
              .mapToObj(i -> "shopper-" + i)
              .toList();
      getEngineTarget()
          .operator()
          .createTokens(ids)
          .forEach(token -> tokens.add(token.getBytes(US_ASCII)));
    }
    return List.copyOf(tokens.subList(0, count));
  }
}
