package io.seckill.systemtest.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.harness.ProcessResult;
import io.seckill.harness.ProjectPaths;
import io.seckill.harness.TestWorkspace;
import io.seckill.systemtest.support.MarkdownScript;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("outside")
final class ReadmeIT {
  /** Replaces {@code ./seckill up}, which the README runs in a separate terminal. */
  private static final String UP_IN_BACKGROUND =
      """
      ./seckill up --port 8080 >up.log &
      trap 'kill %1; wait' EXIT
      until grep -q '^Ready: http://127.0.0.1:8080$' up.log; do kill -0 %1; sleep 0.2; done
      """;

  @Test
  void runsTheDemoAndPlacesAnOrderWithTheReadmeCommands() throws Exception {
    try (TestWorkspace workspace = new TestWorkspace("readme")) {
      Path launcher =
          Files.createSymbolicLink(
              workspace.resolve("seckill"), ProjectPaths.ROOT.resolve("seckill"));
      String script =
          MarkdownScript.extractShellBlocks("README.md")
              .replace("./seckill up", UP_IN_BACKGROUND)
              .replace("8080", String.valueOf(workspace.allocatePort()));

      String stdout =
          ProcessResult.runCommand(
                  Map.of(
                      "SECKILL_WARM_UP_SECONDS",
                      "0",
                      "SECKILL_JAVA_OPTS",
                      "-XX:TieredStopAtLevel=1"),
                  "bash",
                  "-euo",
                  "pipefail",
                  "-c",
                  "cd \"$0\"\n" + script,
                  launcher.getParent())
              .requireSuccess();

      assertThat(stdout)
          .contains(
              "Sold: 1,000 in the engine, 1,000 in Postgres",
              "\"sale\":\"demo\",\"state\":\"confirmed\"");
    }
  }
}
