package io.seckill.bench.engine;

import io.seckill.bench.BenchCommand;
import io.seckill.bench.statistics.AlternatingRounds;
import io.seckill.bench.statistics.MarkdownTable;
import io.seckill.bench.statistics.MetricSamples;
import io.seckill.launcher.cli.SeckillCommand;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Pipeline;
import redis.clients.jedis.Protocol;

/** Compares the engine's memory use and maximum latency with Redis. */
@Command(
    name = "engine-size",
    description = "The engine's memory and its longest pauses, with millions of keys.")
public final class EngineSizeBench implements Callable<Integer> {
  private static final int MILLION = 1_000_000;
  private static final int PIPELINE_DEPTH = 200;

  @SuppressWarnings("NullAway.Init")
  @ParentCommand
  private BenchCommand parent;

  @Option(names = "--millions", paramLabel = "N", description = "Keys held while pauses are timed.")
  private int keyCountMillions = 5;

  @Override
  public Integer call() throws Exception {
    SeckillCommand.requireBetween("--millions", keyCountMillions, 1, 50);
    List<BenchmarkedServer> servers =
        BenchmarkedServer.startServers(parent.getEnvironment().getWorkspace(), "size");
    MarkdownTable memoryTable =
        new MarkdownTable("Live heap and used_memory, MB", "Data", "Engine", "Redis");
    measureOnce(
        memoryTable,
        "A million small keys",
        servers,
        server -> measureMegabytes(server, jedis -> addKeys(jedis, MILLION)));
    measureOnce(
        memoryTable,
        "A million orders",
        servers,
        server -> measureMegabytes(server, EngineSizeBench::addOrders));

    MarkdownTable pauseTable =
        new MarkdownTable(
            "The longest wait for a synced SET, ms, with " + keyCountMillions + " million keys",
            "During",
            "Engine",
            "Redis");
    measureOnce(
        pauseTable,
        "Growth from none",
        servers,
        server ->
            measureMaxLatencyMillis(server, jedis -> addKeys(jedis, keyCountMillions * MILLION)));
    measureRepeatedly(
        pauseTable,
        "BGSAVE",
        servers,
        jedis -> {},
        jedis -> runBackgroundJob(jedis, Jedis::bgsave));
    measureRepeatedly(
        pauseTable,
        "BGREWRITEAOF",
        servers,
        jedis -> {},
        jedis -> runBackgroundJob(jedis, Jedis::bgrewriteaof));
    measureRepeatedly(
        pauseTable,
        "DEL of a million members",
        servers,
        EngineSizeBench::addLargeSet,
        jedis -> jedis.del("big"));
    measureRepeatedly(
        pauseTable,
        "Expiry of a million members",
        servers,
        EngineSizeBench::addLargeSet,
        EngineSizeBench::expireLargeSet);
    servers.forEach(server -> server.process().kill());
    return 0;
  }

  private static void measureOnce(
      MarkdownTable table,
      String name,
      List<BenchmarkedServer> servers,
      AlternatingRounds.Measurer<BenchmarkedServer, Double> measurer)
      throws Exception {
    table.printRow(
        name,
        measurer.measureCandidate(servers.getFirst()),
        measurer.measureCandidate(servers.getLast()));
  }

  private void measureRepeatedly(
      MarkdownTable table,
      String name,
      List<BenchmarkedServer> servers,
      Consumer<Jedis> setUp,
      Consumer<Jedis> task)
      throws Exception {
    List<MetricSamples> latencies =
        AlternatingRounds.collectSamples(
            servers,
            parent.getRoundCount(),
            server -> {
              try (Jedis jedis = server.connect()) {
                setUp.accept(jedis);
                BenchmarkedServer.awaitPersistenceIdle(jedis);
              }
              return measureMaxLatencyMillis(server, task);
            });
    table.printRow(name, latencies.getFirst(), latencies.getLast());
  }

  private static double measureMegabytes(BenchmarkedServer server, Consumer<Jedis> fill)
      throws IOException {
    try (Jedis jedis = server.connect()) {
      fill.accept(jedis);
      BenchmarkedServer.awaitPersistenceIdle(jedis);
      long bytes = server.measureLiveBytes();
      jedis.flushAll();
      return bytes / 1e6;
    }
  }

  /** Returns the maximum latency of sequential writes to random keys while {@code task} runs. */
  private double measureMaxLatencyMillis(BenchmarkedServer server, Consumer<Jedis> task) {
    try (Jedis worker = server.connect();
        Jedis probe = server.connect()) {
      probe.ping();
      CompletableFuture<Void> taskFuture = CompletableFuture.runAsync(() -> task.accept(worker));
      long maxLatencyNanos = 0;
      while (!taskFuture.isDone()) {
        String key = "key:" + ThreadLocalRandom.current().nextInt(keyCountMillions * MILLION);
        long startNanos = System.nanoTime();
        probe.set(key, "yyy");
        maxLatencyNanos = Math.max(maxLatencyNanos, System.nanoTime() - startNanos);
      }
      taskFuture.join();
      return maxLatencyNanos / 1e6;
    }
  }

  private static void runBackgroundJob(Jedis jedis, Consumer<Jedis> start) {
    start.accept(jedis);
    BenchmarkedServer.awaitPersistenceIdle(jedis);
  }

  private static void expireLargeSet(Jedis jedis) {
    jedis.pexpire("big", 10);
    BenchmarkedServer.waitUntil(() -> !jedis.exists("big"), "the key \"big\" did not expire");
  }

  private static void addKeys(Jedis jedis, int count) {
    BenchmarkedServer.runLuaLoop(jedis, count, "redis.call('SET', 'key:' .. i, 'xxx')");
  }

  private static void addLargeSet(Jedis jedis) {
    BenchmarkedServer.runLuaLoop(jedis, MILLION, "redis.call('SADD', 'big', 'member:' .. i)");
  }

  private static void addOrders(Jedis jedis) {
    String sha = CommitScriptCall.lockAndLoadScript(jedis);
    for (int orderCount = 0; orderCount < MILLION; ) {
      try (Pipeline pipeline = jedis.pipelined()) {
        for (int i = 0;
            i < PIPELINE_DEPTH && orderCount < MILLION;
            i++, orderCount += CommitScriptCall.ORDER_COUNT) {
          int firstOrderIndex = orderCount;
          List<String> arguments =
              CommitScriptCall.buildCommand(sha, order -> "shopper-" + (firstOrderIndex + order));
          pipeline.sendCommand(
              Protocol.Command.EVALSHA,
              arguments.subList(1, arguments.size()).toArray(String[]::new));
        }
      }
    }
  }
}
