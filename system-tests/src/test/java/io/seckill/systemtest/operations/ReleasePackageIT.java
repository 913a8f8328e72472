package io.seckill.systemtest.operations;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.security.auth.module.UnixSystem;
import io.seckill.harness.ProcessResult;
import io.seckill.harness.ReleasePackage;
import io.seckill.harness.TestWorkspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Runs the release package outside the source tree, as an unprivileged user. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
final class ReleasePackageIT {
  private static final List<String> AS_NOBODY =
      List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups", "env", "-C", "/");

  private TestWorkspace workspace;
  private Path installDirectory;

  @BeforeAll
  void extractPackage() throws Exception {
    workspace = new TestWorkspace("package");
    installDirectory = ReleasePackage.extractTo(workspace.resolve("a directory with spaces"));
  }

  @AfterAll
  void deleteWorkspace() throws IOException {
    workspace.close();
  }

  @Test
  void runsTheDemo() throws Exception {
    assertThat(runLauncher("demo"))
        .contains(
            "1,000 ordered, 19,000 sold-out",
            "settled, balanced",
            "Sold: 1,000 in the engine, 1,000 in Postgres",
            "answers/s",
            "p99");
  }

  @Test
  void listsItsVersionInTheChangelog() throws Exception {
    String version = runLauncher("--version").strip();
    assertThat(version).matches("seckill \\d+\\.\\d+\\.\\d+");
    assertThat(installDirectory.resolve("CHANGELOG.md"))
        .content()
        .contains(version.replace("seckill", "##"));
  }

  @Test
  void completesCommandsAndOptionsInBash() throws Exception {
    Path script = Files.writeString(workspace.resolve("completion"), runLauncher("completion"));
    String completionCommand =
        """
        source "$0"
        COMP_WORDS=("$@") COMP_LINE="$*" COMP_CWORD=$(($# - 1))
        _complete_seckill
        echo "${COMPREPLY[@]}"
        """;
    assertThat(
            ProcessResult.runCommand(
                    Map.of(), "bash", "-c", completionCommand, script, "seckill", "aud")
                .requireSuccess())
        .isEqualToIgnoringWhitespace("audit");
    assertThat(
            ProcessResult.runCommand(
                    Map.of(), "bash", "-c", completionCommand, script, "seckill", "up", "--repl")
                .requireSuccess())
        .isEqualToIgnoringWhitespace("--replicas");
  }

  @Test
  void includesTheLicenceAndANoticeForEachLibrary() throws IOException {
    assertThat(installDirectory.resolve("LICENSE"))
        .content()
        .contains("Apache License", "Version 2.0");
    List<String> listedPrefixes =
        Pattern.compile("`([a-z][\\w.-]+)`")
            .matcher(Files.readString(installDirectory.resolve("THIRD-PARTY-NOTICES.md")))
            .results()
            .map(prefix -> prefix.group(1))
            .toList();
    try (Stream<Path> files = Files.walk(installDirectory)) {
      assertThat(
              files
                  .filter(
                      file ->
                          installDirectory.relativize(file).toString().matches(".*/lib/.*\\.jar"))
                  .map(file -> file.getFileName().toString())
                  .filter(
                      jar -> !jar.matches("(io\\.seckill\\.|redis-engine-|loadgen-|runtime-).*")))
          .isNotEmpty()
          .filteredOn(jar -> listedPrefixes.stream().noneMatch(jar::startsWith))
          .as("jars missing from THIRD-PARTY-NOTICES.md")
          .isEmpty();
    }
  }

  private String runLauncher(String argument) throws IOException, InterruptedException {
    List<Object> command = new ArrayList<>(new UnixSystem().getUid() == 0 ? AS_NOBODY : List.of());
    command.addAll(List.of(installDirectory.resolve("bin/seckill"), argument));
    return ProcessResult.runCommand(Map.of("SECKILL_JAR", ""), command.toArray()).requireSuccess();
  }
}
