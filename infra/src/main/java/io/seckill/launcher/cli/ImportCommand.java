package io.seckill.launcher.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.launcher.LauncherException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "import", description = "Imports products from a CSV file: all rows, or none.")
final class ImportCommand implements Callable<Integer> {
  /** Far above the gateway's limit; it only avoids reading a wrong file into memory. */
  private static final int MAX_FILE_BYTES = 256 << 20;

  @Parameters(
      paramLabel = "FILE",
      showDefaultValue = CommandLine.Help.Visibility.NEVER,
      description = "With the columns sku, name, list_price and currency.")
  private Path file = Path.of("");

  @Option(
      names = "--dry-run",
      description = "Check the file and count its rows, but change nothing.")
  private boolean dryRun;

  @Mixin private AdminOptions adminOptions = new AdminOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (Files.isDirectory(file)) {
      throw new LauncherException(file + " is a directory, not a CSV file");
    }
    if (Files.size(file) > MAX_FILE_BYTES) {
      throw new LauncherException(
          file + " is too large to import: the limit is " + MAX_FILE_BYTES + " bytes");
    }
    JsonNode counts = adminOptions.createClient().importProducts(Files.readAllBytes(file), dryRun);
    String summary =
        counts.path("created").asLong()
            + " created, "
            + counts.path("updated").asLong()
            + " updated";
    System.out.println(dryRun ? "Dry run, nothing changed: " + summary : summary);
    return 0;
  }
}
