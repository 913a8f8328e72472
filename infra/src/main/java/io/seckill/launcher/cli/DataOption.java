package io.seckill.launcher.cli;

import io.seckill.launcher.datadir.StackDataDirectory;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The {@code --data} option. */
final class DataOption {
  @Option(names = "--data", paramLabel = "DIR", description = "The data directory.")
  private Path path = Path.of("seckill-data");

  StackDataDirectory getDirectory() {
    return new StackDataDirectory(path);
  }
}
