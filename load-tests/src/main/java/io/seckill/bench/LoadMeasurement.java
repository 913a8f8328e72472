package io.seckill.bench;

import io.seckill.bench.deployment.BenchTarget;
import io.seckill.bench.statistics.MetricSamples;
import io.seckill.bench.statistics.ProcessCpu;
import io.seckill.loadgen.LoadPlan;
import io.seckill.loadgen.LoadResult;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The result of a load run, with its CPU cost.
 *
 * @param cpuMicrosByComponent CPU time per response; the load generator is one of the components
 */
record LoadMeasurement(LoadResult result, Map<String, Double> cpuMicrosByComponent) {
  static LoadMeasurement measureLoad(BenchTarget target, LoadPlan plan) throws IOException {
    Map<String, Double> microsBefore = readCpuMicros(target);
    LoadResult result = plan.run();
    Map<String, Double> cpuMicros = readCpuMicros(target);
    cpuMicros.replaceAll(
        (component, microsAfter) ->
            (microsAfter - microsBefore.getOrDefault(component, 0.0)) / result.getResponseCount());
    return new LoadMeasurement(result, cpuMicros);
  }

  double getRatePerSecond() {
    return result.getRatePerSecond();
  }

  double getCpuMicros() {
    return cpuMicrosByComponent.values().stream().mapToDouble(Double::doubleValue).sum();
  }

  /** Formats each component's median CPU time over {@code rounds}. */
  static String formatComponents(List<LoadMeasurement> rounds) {
    return rounds.getFirst().cpuMicrosByComponent().keySet().stream()
        .map(
            component ->
                component
                    + " "
                    + Math.round(
                        MetricSamples.of(
                                rounds,
                                round -> round.cpuMicrosByComponent().getOrDefault(component, 0.0))
                            .getMedian()))
        .collect(Collectors.joining(", "));
  }

  private static Map<String, Double> readCpuMicros(BenchTarget target) throws IOException {
    Map<String, Double> cpuMicros = new LinkedHashMap<>();
    target
        .getProcesses()
        .forEach(
            (component, processes) ->
                cpuMicros.put(component, ProcessCpu.readTreeMicros(processes)));
    cpuMicros.put("load", ProcessCpu.readOwnMicros(ProcessHandle.current()));
    return cpuMicros;
  }
}
