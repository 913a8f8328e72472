package io.seckill.launcher.backup;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.launcher.datadir.StackDataDirectory;
import io.seckill.launcher.datadir.StackSecret;
import io.seckill.launcher.datadir.StackStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Pins the launcher's stored formats with files that the first release wrote. */
final class LauncherStoredFormatTest {
  private static final Path GOLDEN_DIRECTORY = Path.of("src/test/resources/golden");

  @TempDir private Path directory;

  @Test
  void restoresAReleasedBackupIntoTheSameLayout() throws IOException {
    var dataDirectory = new StackDataDirectory(directory.resolve("data"));
    BackupRestorer.extractBackup(GOLDEN_DIRECTORY.resolve("backup.tar.gz"), dataDirectory);
    assertThat(dataDirectory.getEngineDirectory().resolve("log")).hasContent("orders");
    assertThat(dataDirectory.getPostgresDataDirectory().resolve("PG_VERSION")).hasContent("17");
    assertThat(StackSecret.values())
        .allSatisfy(
            secret ->
                assertThat(dataDirectory.getSecretFile(secret))
                    .hasContent("test-" + secret.name()));
  }

  @Test
  void readsAndWritesTheReleasedStatusFile() throws IOException {
    Path golden = GOLDEN_DIRECTORY.resolve("running.json");
    Path statusFile = Files.copy(golden, directory.resolve("running.json"));
    var dataDirectory = new StackDataDirectory(directory);
    StackStatus status = dataDirectory.findLastStatus().orElseThrow();
    dataDirectory.deleteStatus();
    dataDirectory.writeStatus(status);
    assertThat(status.getProcessByPort(10_001).name()).isEqualTo("engine");
    assertThat(statusFile).hasSameTextualContentAs(golden);
  }
}
