package io.seckill.systemtest.upgrade;

import io.seckill.harness.ProcessResult;
import io.seckill.harness.StackDeployment;
import io.seckill.harness.TestWorkspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Restores the committed backup of each release. Needs no Git history and no other program. */
final class ReleaseBackupIT {
  @ParameterizedTest
  @FieldSource("io.seckill.systemtest.upgrade.ReleasedFormat#ALL")
  void restoresABackupAndResumesItsOpenSale(ReleasedFormat format) throws Exception {
    BackupFixture fixture = new BackupFixture(format);
    try (TestWorkspace workspace = new TestWorkspace("release-backup")) {
      Path backupFile = workspace.resolve("backup.tar.gz");
      Path dataDirectory = workspace.resolve("data");
      fixture.extractBackup(backupFile);

      ProcessResult.runLauncher("restore", backupFile, "--data", dataDirectory).requireSuccess();
      StackDeployment stack = StackDeployment.start(workspace, dataDirectory, Map.of(), List.of());

      new PermanentData(stack).verifyData(fixture.readResponses());
    }
  }
}
