package io.seckill.bench.statistics;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Measures candidates alternately, so that drift on the machine affects all equally. */
public final class AlternatingRounds {
  /** Measures one candidate once. */
  @FunctionalInterface
  public interface Measurer<S, R> {
    R measureCandidate(S candidate) throws Exception;
  }

  private AlternatingRounds() {}

  /** Returns each candidate's results. Odd rounds run in reverse order. */
  public static <S, R> Map<S, List<R>> runRounds(
      List<S> candidates, int roundCount, Measurer<S, R> measurer) throws Exception {
    Map<S, List<R>> results = new LinkedHashMap<>();
    for (int round = 0; round < roundCount; round++) {
      for (S candidate : round % 2 == 0 ? candidates : candidates.reversed()) {
        results
            .computeIfAbsent(candidate, key -> new ArrayList<>())
            .add(measurer.measureCandidate(candidate));
      }
    }
    return results;
  }

  /** Returns the samples of each candidate, in the order of {@code candidates}. */
  public static <S> List<MetricSamples> collectSamples(
      List<S> candidates, int roundCount, Measurer<S, Double> measurer) throws Exception {
    return runRounds(candidates, roundCount, measurer).values().stream()
        .map(values -> MetricSamples.of(values, Double::doubleValue))
        .toList();
  }
}
