package io.seckill.launcher.cli;

import io.seckill.launcher.backup.BackupRestorer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "restore", description = "Makes a new data directory from a backup.")
final class RestoreCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE",
      showDefaultValue = Visibility.NEVER,
      description = "What seckill backup wrote.")
  private Path file = Path.of("");

  @Mixin private DataOption dataOption = new DataOption();

  @Override
  public Integer call() throws IOException {
    String backupTime = BackupRestorer.extractBackup(file, dataOption.getDirectory());
    System.out.println(
        "Restored the backup of " + backupTime + " to " + dataOption.getDirectory().root());
    return 0;
  }
}
