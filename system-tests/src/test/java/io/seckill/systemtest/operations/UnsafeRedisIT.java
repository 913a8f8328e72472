package io.seckill.systemtest.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.harness.ManagedProcess;
import io.seckill.harness.ProcessResult;
import io.seckill.harness.TestWorkspace;
import io.seckill.harness.stores.RedisServerProcess;
import io.seckill.harness.stores.SelfSignedCertificate;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The launcher fails to start on an unsafe Redis, and reports the cause. */
@Tag("outside")
final class UnsafeRedisIT {
  @Test
  void rejectsNonDurableSettingsAndNamesThem() throws Exception {
    try (TestWorkspace workspace = new TestWorkspace("lossy-redis")) {
      ManagedProcess redis =
          RedisServerProcess.start(
                  workspace, "redis", "appendfsync everysec", "maxmemory-policy allkeys-lru")
              .awaitReady();
      LauncherCommandLineIT.assertFailsWithOneLine(
          runUpCommand(workspace, RedisServerProcess.formatUrl(redis.getPort())),
          "Set appendfsync always, maxmemory-policy noeviction on it");
    }
  }

  @Test
  void rejectsAnUntrustedCertificate() throws Exception {
    try (TestWorkspace workspace = new TestWorkspace("untrusted-redis")) {
      int port = workspace.allocatePort();
      RedisServerProcess.start(
              workspace, "redis", SelfSignedCertificate.generate(workspace).formatRedisConfig(port))
          .awaitReady();
      ProcessResult result =
          runUpCommand(workspace, RedisServerProcess.formatUrl(port).replace("redis:", "rediss:"));
      LauncherCommandLineIT.assertFailsWithOneLine(result, "certificate");
      assertThat(result.stderr()).doesNotContain(RedisServerProcess.PASSWORD);
    }
  }

  private static ProcessResult runUpCommand(TestWorkspace workspace, String redisUrl)
      throws Exception {
    return ProcessResult.runLauncher(
        "up", "--port", 0, "--data", workspace.resolve("data"), "--redis", redisUrl);
  }
}
