package io.seckill.bench.engine;

import static java.util.Objects.requireNonNull;

import io.seckill.bench.BenchCommand;
import io.seckill.bench.statistics.AlternatingRounds;
import io.seckill.bench.statistics.MarkdownTable;
import io.seckill.bench.statistics.MetricSamples;
import io.seckill.bench.statistics.ProcessCpu;
import io.seckill.launcher.cli.SeckillCommand;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import redis.clients.jedis.Jedis;

/** Compares the engine's command rates with Redis. */
@Command(
    name = "engine",
    description = "Commands a second on the engine and on redis-server, by redis-benchmark.")
public final class EngineBench implements Callable<Integer> {
  private static final int WARM_UP_ROUNDS = 2;

  /** Ordered so that earlier commands create the data that later ones read. */
  private static final List<String> COMMANDS =
      List.of(
          "SET key:__rand_int__ xxx",
          "GET key:__rand_int__",
          "INCR counter:__rand_int__",
          "LPUSH mylist xxx",
          "LRANGE mylist 0 99",
          "LPOP mylist",
          "SADD myset element:__rand_int__",
          "HSET myhash element:__rand_int__ xxx",
          "ZADD myzset __rand_int__ element:__rand_int__",
          "ZPOPMIN myzset",
          "XADD mystream * myfield xxx");

  private record CommandMeasurement(double perSecond, double p99Millis, double cpuMicros) {}

  @SuppressWarnings("NullAway.Init")
  @ParentCommand
  private BenchCommand parent;

  @Option(
      names = "--pipeline",
      paramLabel = "N",
      description = "Commands in flight on each of 50 connections.")
  private int pipelineDepth = 32;

  @Override
  public Integer call() throws Exception {
    SeckillCommand.requireBetween("--pipeline", pipelineDepth, 1, 1000);
    List<BenchmarkedServer> servers =
        BenchmarkedServer.startServers(
            parent.getEnvironment().getWorkspace(), "rates" + pipelineDepth);
    AlternatingRounds.runRounds(servers, WARM_UP_ROUNDS, server -> runRound(server, 32));
    Map<BenchmarkedServer, List<Map<String, CommandMeasurement>>> results =
        AlternatingRounds.runRounds(
            servers, parent.getRoundCount(), server -> runRound(server, pipelineDepth));
    List<Map<String, CommandMeasurement>> engineResults =
        requireNonNull(results.get(servers.getFirst()));
    List<Map<String, CommandMeasurement>> redisResults =
        requireNonNull(results.get(servers.getLast()));
    MarkdownTable table =
        new MarkdownTable(
            "Commands a second, " + pipelineDepth + " in flight on each connection",
            "Command",
            "Engine",
            "Redis",
            "Ratio",
            "p99 ms, engine",
            "Redis",
            "CPU µs, engine",
            "Redis");
    double logRateRatio = 0;
    double logCpuRatio = 0;
    for (String name : engineResults.getFirst().keySet()) {
      MetricSamples rate = summarizeMetric(engineResults, name, CommandMeasurement::perSecond);
      MetricSamples redisRate = summarizeMetric(redisResults, name, CommandMeasurement::perSecond);
      double cpuMicros =
          summarizeMetric(engineResults, name, CommandMeasurement::cpuMicros).getMedian();
      double redisCpuMicros =
          summarizeMetric(redisResults, name, CommandMeasurement::cpuMicros).getMedian();
      table.printRow(
          name,
          rate,
          redisRate,
          rate.formatRatioTo(redisRate),
          summarizeMetric(engineResults, name, CommandMeasurement::p99Millis).getMedian(),
          summarizeMetric(redisResults, name, CommandMeasurement::p99Millis).getMedian(),
          cpuMicros,
          redisCpuMicros);
      logRateRatio +=
          Math.log(rate.getMedian() / redisRate.getMedian()) / engineResults.getFirst().size();
      logCpuRatio += Math.log(redisCpuMicros / cpuMicros) / engineResults.getFirst().size();
    }
    System.out.printf(
        "%nGeometric mean: %sx the rate, %sx the commands per CPU second%n",
        MetricSamples.formatRoundedValue(Math.exp(logRateRatio)),
        MetricSamples.formatRoundedValue(Math.exp(logCpuRatio)));
    for (BenchmarkedServer server : servers) {
      server.process().kill();
    }
    return 0;
  }

  private static MetricSamples summarizeMetric(
      List<Map<String, CommandMeasurement>> rounds,
      String name,
      ToDoubleFunction<CommandMeasurement> metric) {
    return MetricSamples.of(rounds, round -> metric.applyAsDouble(requireNonNull(round.get(name))));
  }

  private static Map<String, CommandMeasurement> runRound(
      BenchmarkedServer server, int pipelineDepth) throws IOException, InterruptedException {
    int requestCount = pipelineDepth < 8 ? 24_000 : 400_000;
    String sha;
    try (Jedis jedis = server.connect()) {
      sha = CommitScriptCall.lockAndLoadScript(jedis);
    }
    Map<String, CommandMeasurement> results = new LinkedHashMap<>();
    for (String command : COMMANDS) {
      List<String> arguments = List.of(command.split(" ", -1));
      boolean hasLargeReply = arguments.getFirst().equals("LRANGE") && pipelineDepth >= 8;
      results.put(
          arguments.getFirst(),
          measureCommand(
              server, hasLargeReply ? requestCount / 5 : requestCount, pipelineDepth, arguments));
    }
    results.put(
        "Commit of " + CommitScriptCall.ORDER_COUNT + " orders",
        measureCommand(
            server,
            6400,
            pipelineDepth,
            CommitScriptCall.buildCommand(sha, order -> "__rand_int__")));
    try (Jedis jedis = server.connect()) {
      jedis.flushAll();
    }
    ProcessCpu.awaitIdle();
    return results;
  }

  private static CommandMeasurement measureCommand(
      BenchmarkedServer server, int requestCount, int pipelineDepth, List<String> command)
      throws IOException {
    double cpuMicrosBefore = server.readCpuMicros();
    List<Double> fields = server.runRedisBenchmark(requestCount, pipelineDepth, command);
    return new CommandMeasurement(
        fields.getFirst(),
        fields.get(5),
        (server.readCpuMicros() - cpuMicrosBefore) / requestCount);
  }
}
