package io.seckill.faultinjection;

import io.seckill.harness.TestWorkspace;
import io.seckill.launcher.LauncherException;
import io.seckill.launcher.cli.SeckillCommand;
import io.seckill.launcher.cli.ShutdownHook;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "seckill drill",
    mixinStandardHelpOptions = true,
    sortOptions = false,
    description =
        "Injects faults into a temporary stack under load, and compares the responses with Postgres. The Sentinel and Cluster faults need redis-server and redis-cli.")
public final class DrillCommand implements Callable<Integer> {
  private record TrialSpec(FaultType fault, TestCluster.QueueMode queue) {}

  @Option(
      names = "--faults",
      paramLabel = "N",
      description =
          "How many to inject, shared evenly among the kinds. Default: each kind once in each queue mode.")
  private @Nullable Integer faultCount;

  @Option(
      names = "--only",
      paramLabel = "FAULT",
      split = ",",
      description = "Of: ${COMPLETION-CANDIDATES}.")
  private List<FaultType> selectedFaults = List.of();

  @Option(
      names = "--queue",
      paramLabel = "MODE",
      split = ",",
      description = "list or kafka. Default: both.")
  private List<TestCluster.QueueMode> queues = List.of(TestCluster.QueueMode.values());

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Determines the order, timing and targets of the faults. Default: a new one.")
  private long seed = ThreadLocalRandom.current().nextLong(1_000_000);

  @Option(
      names = "--without",
      paramLabel = "GUARD",
      description =
          "Disable the fence, sync or idempotency, and inject the fault that it guards against. The drill should fail.")
  private @Nullable Safeguard disabledSafeguard;

  @Option(names = "--tls", description = "Run Sentinel and Cluster on TLS alone. Needs openssl.")
  private boolean tls;

  public static void main(String[] args) {
    System.exit(SeckillCommand.executeCommand(new DrillCommand(), args));
  }

  @Override
  public Integer call() throws IOException, SQLException, InterruptedException {
    List<TrialSpec> trialSpecs = planTrials();
    SplittableRandom random = new SplittableRandom(seed);
    DrillReport report = new DrillReport();
    System.out.println(trialSpecs.size() + " faults, seed " + seed);
    report.printHeader("queue");
    for (TestCluster.RedisMode redisMode : TestCluster.RedisMode.values()) {
      for (TestCluster.QueueMode queue : TestCluster.QueueMode.values()) {
        List<FaultType> faults =
            trialSpecs.stream()
                .filter(
                    trialSpec ->
                        trialSpec.queue() == queue && trialSpec.fault().getRedisMode() == redisMode)
                .map(TrialSpec::fault)
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(faults, random);
        if (!faults.isEmpty()) {
          runTrials(redisMode, queue, faults, random, report);
        }
      }
    }
    report.printSummary();
    if (report.countFailures() > 0) {
      throw new LauncherException(
          report.countFailures()
              + " of "
              + trialSpecs.size()
              + " faults violated an invariant; the logs are in "
              + TestWorkspace.LOG_DIRECTORY);
    }
    return 0;
  }

  private List<TrialSpec> planTrials() {
    List<FaultType> requestedFaults =
        !selectedFaults.isEmpty()
            ? selectedFaults
            : disabledSafeguard == null
                ? List.of(FaultType.values())
                : List.of(disabledSafeguard.getExposingFault());
    List<TrialSpec> round =
        requestedFaults.stream()
            .flatMap(
                fault ->
                    queues.stream()
                        .filter(fault::appliesTo)
                        .map(queue -> new TrialSpec(fault, queue)))
            .toList();
    if (round.isEmpty()) {
      throw new LauncherException("restart-broker needs --queue kafka");
    }
    if (disabledSafeguard != null
        && requestedFaults.stream()
            .anyMatch(fault -> fault.getRedisMode() != TestCluster.RedisMode.ENGINE)) {
      throw new LauncherException("--without does not work with the Sentinel and Cluster faults");
    }
    int trialCount = faultCount == null ? round.size() : faultCount;
    SeckillCommand.requireBetween("--faults", trialCount, 1, 10_000);
    return IntStream.range(0, trialCount).mapToObj(i -> round.get(i % round.size())).toList();
  }

  @SuppressWarnings("try") // The hook is registered while it is open.
  private void runTrials(
      TestCluster.RedisMode redisMode,
      TestCluster.QueueMode queue,
      List<FaultType> faults,
      SplittableRandom random,
      DrillReport report)
      throws IOException, SQLException, InterruptedException {
    try (TestWorkspace workspace =
            new TestWorkspace(("drill-" + redisMode + "-" + queue).toLowerCase(Locale.ROOT));
        ShutdownHook shutdownHook =
            new ShutdownHook(workspace, ShutdownHook.INTERRUPTED_EXIT_STATUS)) {
      TestCluster cluster =
          new TestCluster(workspace, new TestCluster.Config(redisMode, queue, tls));
      if (disabledSafeguard != null) {
        cluster.getEngine().disableSafeguard(disabledSafeguard);
      }
      for (FaultType fault : faults) {
        report.addResult(FaultTrial.runTrial(cluster, fault, random.split()));
      }
      if (disabledSafeguard != null) {
        cluster.getEngine().requireSafeguardWasDisabled();
      }
    }
  }
}
