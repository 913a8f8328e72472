package io.seckill.systemtest.upgrade;

import static io.seckill.systemtest.upgrade.UpgradeAssertions.waitUntilAsserted;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.harness.ProcessResult;
import io.seckill.harness.ProjectPaths;
import io.seckill.harness.StackDeployment;
import io.seckill.harness.TestWorkspace;
import io.seckill.harness.stores.KafkaServerProcess;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import redis.clients.jedis.Jedis;

/**
 * Builds each release from the Git history, writes data with it, and starts the current build on
 * that data. Needs {@code git} and {@code mvn} on the PATH.
 */
@Tag("outside")
@Timeout(
    value = 20,
    unit = TimeUnit.MINUTES) // The first run also downloads and builds the release.
@SuppressWarnings("try") // A PostgresWriteLock is held, not referenced.
final class ReleaseUpgradeIT {
  private static final String FORMATS = "io.seckill.systemtest.upgrade.ReleasedFormat#ALL";
  private static final Map<String, String> SETTINGS =
      Map.of("SECKILL_WEBHOOK_ALLOWED_NETWORKS", "127.0.0.1/32");

  private TestWorkspace workspace;
  private final List<String> options = new ArrayList<>();

  @BeforeEach
  void createWorkspace(TestInfo test) throws IOException {
    workspace = new TestWorkspace("upgrade-" + test.getTestMethod().orElseThrow().getName());
    // Every start uses the same port, so that clients created before the upgrade work after it.
    options.addAll(List.of("--empty", "--port", String.valueOf(workspace.allocatePort())));
  }

  @AfterEach
  void closeWorkspace() throws IOException {
    workspace.close();
  }

  @ParameterizedTest
  @FieldSource(FORMATS)
  void resumesSalesFromADataDirectoryAndFromItsBackup(ReleasedFormat format) throws Exception {
    Path releaseJar = format.buildLauncherJar();
    StackDeployment release = startRelease(releaseJar);
    JsonNode expectedResponses = new PermanentData(release).writeData();
    if (Integer.getInteger("seckill.writeBackupFixture", 0) == format.version()) {
      new BackupFixture(format)
          .saveBackup(createBackup(releaseJar, release, "fixture.tar.gz"), expectedResponses);
    }
    MidSaleData midSaleData = workspace.register(new MidSaleData(release));
    Path backupFile;
    try (var lock = new PostgresWriteLock(release)) {
      midSaleData.writeUndrainedEvents();
      backupFile = createBackup(releaseJar, release, "mid-sale.tar.gz");
      assertThat(getOutboxLength(release, midSaleData)).isPositive();
      assertThat(release.getLauncher().stop()).isZero();
    }

    verifyCurrentBuild(release.getDataDirectory(), expectedResponses, midSaleData);

    Path restoredDirectory = workspace.resolve("restored");
    ProcessResult.runLauncher("restore", backupFile, "--data", restoredDirectory).requireSuccess();
    verifyCurrentBuild(restoredDirectory, expectedResponses, midSaleData);
  }

  @ParameterizedTest
  @FieldSource(FORMATS)
  void resumesSalesWithEventsInKafka(ReleasedFormat format) throws Exception {
    Path releaseJar = format.buildLauncherJar();
    options.addAll(
        List.of(
            "--kafka", "127.0.0.1:" + KafkaServerProcess.start(workspace).awaitReady().getPort()));
    StackDeployment release = startRelease(releaseJar);
    JsonNode expectedResponses = new PermanentData(release).writeData();
    MidSaleData midSaleData = workspace.register(new MidSaleData(release));
    try (var lock = new PostgresWriteLock(release)) {
      midSaleData.writeUndrainedEvents();
      // With an empty outbox and Postgres locked, only Kafka has these events.
      waitUntilAsserted(() -> assertThat(getOutboxLength(release, midSaleData)).isZero());
      assertThat(release.getLauncher().stop()).isZero();
    }

    verifyCurrentBuild(release.getDataDirectory(), expectedResponses, midSaleData);
  }

  private StackDeployment startRelease(Path releaseJar) throws IOException, InterruptedException {
    Map<String, String> settings = new HashMap<>(SETTINGS);
    settings.put("SECKILL_JAR", releaseJar.toString());
    return StackDeployment.start(workspace, workspace.resolve("data"), settings, options);
  }

  private Path createBackup(Path releaseJar, StackDeployment release, String fileName)
      throws IOException, InterruptedException {
    Path backupFile = workspace.resolve(fileName);
    ProcessResult.runCommand(
            Map.of("SECKILL_JAR", releaseJar.toString()),
            ProjectPaths.LAUNCHER,
            "backup",
            backupFile,
            "--data",
            release.getDataDirectory())
        .requireSuccess();
    return backupFile;
  }

  private void verifyCurrentBuild(
      Path dataDirectory, JsonNode expectedResponses, MidSaleData midSaleData) throws Exception {
    midSaleData.resetWebhookEndpoint();
    StackDeployment stack = StackDeployment.start(workspace, dataDirectory, SETTINGS, options);
    new PermanentData(stack).verifyData(expectedResponses);
    midSaleData.runChecks();
    assertThat(stack.getLauncher().stop()).isZero();
  }

  private static long getOutboxLength(StackDeployment stack, MidSaleData midSaleData)
      throws IOException {
    try (Jedis redis = new Jedis(URI.create(stack.readStatus().path("redis").asText()))) {
      return redis.llen("sale:{" + midSaleData.getBacklogSale().id() + "}:outbox");
    }
  }
}
