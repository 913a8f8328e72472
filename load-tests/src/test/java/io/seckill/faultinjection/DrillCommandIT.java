package io.seckill.faultinjection;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.harness.ProcessResult;
import io.seckill.harness.ProjectPaths;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A short drill on Debian's Redis, through the command. */
@Tag("outside")
final class DrillCommandIT {
  @Test
  void losesNoOrderOnSentinelOrClusterWithPasswordsAndTls() throws Exception {
    String[] faults = {"sentinel-failover", "cluster-failover", "cluster-slot-move"};
    String report =
        ProcessResult.runCommand(
                Map.of(),
                ProjectPaths.ROOT.resolve("seckill"),
                "drill",
                "--seed=1",
                "--queue=list",
                "--tls",
                "--only=" + String.join(",", faults))
            .requireSuccess();
    assertThat(report).contains(faults).containsPattern("\nall +3 +[1-9]\\d+ +0 +0 +0 +0 +0 ");
  }
}
