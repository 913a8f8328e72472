package io.seckill.bench.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.bench.statistics.ProcessCpu;
import io.seckill.harness.ManagedProcess;
import io.seckill.harness.ProjectPaths;
import io.seckill.harness.TestWorkspace;
import io.seckill.harness.stores.RedisServerProcess;
import io.seckill.launcher.LauncherException;
import io.seckill.runtime.concurrent.Deadline;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import redis.clients.jedis.Jedis;

/** The engine or {@code redis-server}, each with a password and a sync before every reply. */
record BenchmarkedServer(String name, ManagedProcess process) {
  private static final int ITERATIONS_PER_SCRIPT = 2000;
  private static final Duration TIMEOUT = Duration.ofMinutes(10);
  private static final Duration POLL_INTERVAL = Duration.ofMillis(50);

  /** Starts the engine and Redis, and returns them in that order. */
  static List<BenchmarkedServer> startServers(TestWorkspace workspace, String label)
      throws IOException, InterruptedException {
    String name = label + "-engine";
    List<String> engine = List.of(ProjectPaths.LAUNCHER.toString(), "engine", name + ".conf");
    return List.of(
        new BenchmarkedServer(
            "engine", RedisServerProcess.start(workspace, name, engine).awaitReady()),
        new BenchmarkedServer(
            "Redis",
            RedisServerProcess.start(workspace, label + "-redis", RedisServerProcess.NO_SNAPSHOTS)
                .awaitReady()));
  }

  Jedis connect() {
    return RedisServerProcess.connect(process);
  }

  /** Excludes Redis's forked children, which favours Redis slightly. */
  double readCpuMicros() {
    return ProcessCpu.readOwnMicros(process.getHandle());
  }

  /**
   * Runs {@code loopBody} for each {@code i} below {@code count}; the script has {@code count} in
   * {@code ARGV[3]}.
   */
  static void runLuaLoop(Jedis jedis, int count, String loopBody) {
    for (int firstIndex = 0; firstIndex < count; firstIndex += ITERATIONS_PER_SCRIPT) {
      int lastIndex = Math.min(firstIndex + ITERATIONS_PER_SCRIPT, count) - 1;
      jedis.eval(
          "for i = ARGV[1], ARGV[2] do " + loopBody + " end",
          0,
          "" + firstIndex,
          "" + lastIndex,
          "" + count);
    }
  }

  /** Waits until no snapshot or compaction is under way. */
  static void awaitPersistenceIdle(Jedis jedis) {
    waitUntil(
        () ->
            !jedis
                .info("persistence")
                .matches("(?s).*(bgsave_in_progress|rewrite_in_progress|rewrite_scheduled):1.*"),
        "the snapshot or compaction did not end");
  }

  static void waitUntil(Deadline.Condition<RuntimeException> condition, String errorMessage) {
    if (!Deadline.after(TIMEOUT).waitUntil(POLL_INTERVAL, condition)) {
      throw new LauncherException(errorMessage + " within " + TIMEOUT);
    }
  }

  static String readInfoField(Jedis jedis, String field) {
    return jedis
        .info()
        .lines()
        .filter(line -> line.startsWith(field + ":"))
        .findAny()
        .orElseThrow()
        .substring(field.length() + 1);
  }

  /** The engine's heap after a full collection, or Redis's {@code used_memory}. */
  long measureLiveBytes() throws IOException {
    boolean isEngine = name.equals("engine");
    if (isEngine) {
      String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
      runProcess(List.of(jcmd, "" + process.getHandle().pid(), "GC.run"));
    }
    try (Jedis jedis = connect()) {
      return Long.parseLong(readInfoField(jedis, isEngine ? "jvm_heap_used" : "used_memory"));
    }
  }

  /** The fields of {@code redis-benchmark}'s last line, after the test's name. */
  List<Double> runRedisBenchmark(int requestCount, int pipelineDepth, List<String> command)
      throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of("redis-benchmark", "--csv", "-r", "1000000", "-h", "127.0.0.1"));
    arguments.addAll(
        List.of(
            "-p",
            "" + process.getPort(),
            "-a",
            RedisServerProcess.PASSWORD,
            "-n",
            "" + requestCount,
            "-P",
            "" + pipelineDepth));
    arguments.addAll(command);
    List<String> fields = List.of(runProcess(arguments).strip().replace("\"", "").split(",", -1));
    return fields.subList(fields.size() - 7, fields.size()).stream().map(Double::valueOf).toList();
  }

  private static String runProcess(List<String> command) throws IOException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new LauncherException(command.getFirst() + " failed: " + output);
    }
    return output;
  }
}
