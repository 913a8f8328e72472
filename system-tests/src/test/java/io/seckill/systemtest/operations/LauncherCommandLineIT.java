package io.seckill.systemtest.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.harness.ManagedProcess;
import io.seckill.harness.ProcessResult;
import io.seckill.harness.ProjectPaths;
import io.seckill.harness.TestWorkspace;
import io.seckill.harness.stores.RedisServerProcess;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests of the launcher that start no service. */
final class LauncherCommandLineIT {
  @TempDir private Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "up",
        "status",
        "restart",
        "engine",
        "demo",
        "import",
        "export",
        "audit",
        "backup",
        "restore",
        "verify-draw"
      })
  void printsHelpForEveryCommand(String command) throws Exception {
    assertThat(ProcessResult.runLauncher(command, "--help").requireSuccess())
        .contains("seckill " + command);
  }

  @Test
  void readsThePublicUrlFromTheEnvironment() throws Exception {
    var variables = Map.of("SECKILL_PUBLIC_URL", "shop.example");
    assertFailsWithOneLine(
        ProcessResult.runCommand(
            variables, ProjectPaths.LAUNCHER, "up", "--data", directory, "--port", 0),
        "'shop.example' is not an http or https URL");
  }

  @Test
  void reportsAPortInUseInOneLine() throws Exception {
    try (ServerSocket boundSocket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertFailsWithOneLine(
          ProcessResult.runLauncher(
              "up", "--data", directory, "--port", boundSocket.getLocalPort()),
          "port " + boundSocket.getLocalPort());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      up --port 70000 | --port must be from 0 to 65535
      up --port eighty | 'eighty' is not an int
      up --replicas 0 | --replicas must be from 1
      up --redis localhost | --redis must look like
      up --postgres jdbc:postgresql://localhost/shop | --postgres must look like
      up --kafka broker | --kafka must look like
      up --public-url shop.example | not an http or https URL
      status | nothing is running
      audit demo | nothing is running
      import no-such.csv | no such file
      backup never.tar.gz | does not hold both
      restore no-such.tar.gz | no such file
      sell | Unmatched argument
      """)
  void reportsInvalidUsageInOneLine(String arguments, String expectedMessage) throws Exception {
    assertFailsWithOneLine(
        ProcessResult.runLauncher(
            Stream.concat(Stream.of(arguments.split(" ")), Stream.of("--data", directory))
                .toArray()),
        expectedMessage);
  }

  @ParameterizedTest
  @CsvSource({
    "--redis, redis://:hush@127.0.0.1:%d",
    "--postgres, postgresql://shop:hush@127.0.0.1:%d/shop"
  })
  void reportsAnUnreachableExternalStoreWithoutItsPassword(String option, String url)
      throws Exception {
    try (TestWorkspace workspace = new TestWorkspace("store-down")) {
      int port = workspace.allocatePort();
      ProcessResult result =
          ProcessResult.runLauncher(
              "up", "--data", directory, "--port", 0, option, url.formatted(port));

      assertFailsWithOneLine(result, "127.0.0.1:" + port);
      assertThat(result.stderr()).doesNotContain("hush");
    }
  }

  @Test
  void runsTheEngineStandaloneAndPersistsToItsDirectory() throws Exception {
    try (TestWorkspace workspace = new TestWorkspace("engine")) {
      ManagedProcess engine =
          RedisServerProcess.start(
                  workspace,
                  "engine",
                  List.of(
                      ProjectPaths.LAUNCHER.toString(),
                      "engine",
                      "engine.conf",
                      "--dir",
                      directory.toString()))
              .awaitReady();
      try (var redis = RedisServerProcess.connect(engine)) {
        redis.set("greeting", "hello");
      }
      engine.kill();
      engine.restart();

      try (var redis = RedisServerProcess.connect(engine)) {
        assertThat(redis.get("greeting")).isEqualTo("hello");
      }
      assertThat(directory).isNotEmptyDirectory();
    }
  }

  static void assertFailsWithOneLine(ProcessResult result, String expectedMessage) {
    assertThat(result.exitStatus()).isNotZero();
    assertThat(result.stderr()).startsWith("seckill: ").contains(expectedMessage).hasLineCount(1);
  }
}
