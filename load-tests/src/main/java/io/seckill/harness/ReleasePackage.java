package io.seckill.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The tar.gz package that the build produced. */
public final class ReleasePackage {
  private ReleasePackage() {}

  /** Extracts the package into the new {@code directory}, and returns it. */
  public static Path extractTo(Path directory) throws IOException, InterruptedException {
    try (var archives =
        Files.newDirectoryStream(ProjectPaths.ROOT.resolve("infra/target"), "seckill-*.tar.gz")) {
      Path archive = archives.iterator().next();
      Files.createDirectory(directory);
      ProcessResult.runCommand(
              Map.of(), "tar", "-xzf", archive, "--strip-components=1", "-C", directory)
          .requireSuccess();
    }
    return directory;
  }
}
