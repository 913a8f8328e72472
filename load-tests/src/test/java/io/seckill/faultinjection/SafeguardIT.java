package io.seckill.faultinjection;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.faultinjection.verification.AnomalyCounts;
import io.seckill.harness.TestWorkspace;
import java.util.Locale;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Negative tests of the drill. Each corrupts its cluster's data, so each starts its own cluster.
 */
final class SafeguardIT {
  @ParameterizedTest
  @EnumSource
  void detectsAnomaliesWithout(Safeguard safeguard) throws Exception {
    try (var workspace =
        new TestWorkspace("without-" + safeguard.name().toLowerCase(Locale.ROOT))) {
      var cluster =
          new TestCluster(
              workspace,
              new TestCluster.Config(
                  TestCluster.RedisMode.ENGINE, TestCluster.QueueMode.LIST, false));
      cluster.getEngine().disableSafeguard(safeguard);
      TrialResult result =
          FaultTrial.runTrial(cluster, safeguard.getExposingFault(), new SplittableRandom(1));
      cluster.getEngine().requireSafeguardWasDisabled();
      AnomalyCounts counts = result.counts();
      assertThat(safeguard == Safeguard.IDEMPOTENCY ? counts.duplicated() : counts.lost())
          .as("%s", result)
          .isPositive();
    }
  }
}
