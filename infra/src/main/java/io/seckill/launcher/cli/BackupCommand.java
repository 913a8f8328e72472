package io.seckill.launcher.cli;

import io.seckill.launcher.backup.BackupCreator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "backup",
    description =
        "Saves a data directory, running or stopped, to one file. It holds the secrets too.")
final class BackupCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE",
      showDefaultValue = Visibility.NEVER,
      description = "A new .tar.gz file.")
  private Path file = Path.of("");

  @Mixin private DataOption dataOption = new DataOption();

  @Override
  public Integer call() throws IOException, SQLException, InterruptedException {
    BackupCreator.createBackup(dataOption.getDirectory(), file.toAbsolutePath());
    System.out.printf(Locale.ROOT, "Saved %s (%.1f MB)%n", file, Files.size(file) / 1e6);
    return 0;
  }
}
