package io.seckill.systemtest.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.harness.ProcessResult;
import io.seckill.harness.ProjectPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A released version of the stored formats, which every later build must be able to read.
 *
 * @param commit the full id of a release commit that writes this version
 */
record ReleasedFormat(int version, String commit) {
  /**
   * For a release that changes a stored format, add a line here, and write its backup file with
   * {@code -Dseckill.writeBackupFixture=VERSION} (see {@link ReleaseUpgradeIT}).
   */
  static final List<ReleasedFormat> ALL =
      List.of(new ReleasedFormat(1, "4bd1e08142ced80ba133661d49e4f32f3301575c"));

  private static final Path BUILD_CACHE = ProjectPaths.ROOT.resolve("system-tests/target/releases");

  /** Builds {@code commit}, unless an earlier run has, and returns its launcher jar. */
  Path buildLauncherJar() throws IOException, InterruptedException {
    Path sourceDirectory = BUILD_CACHE.resolve(commit);
    Path successMarker = sourceDirectory.resolve("build-succeeded");
    if (Files.notExists(successMarker)) {
      exportSources(sourceDirectory);
      ProcessResult.runCommand(
              Map.of(),
              "mvn",
              "-B",
              "-q",
              "-f",
              sourceDirectory.resolve("pom.xml"),
              "package",
              "-pl",
              "infra",
              "-am",
              "-Dmaven.test.skip",
              "-Dassembly.skipAssembly")
          .requireSuccess();
      Files.createFile(successMarker);
    }
    return sourceDirectory.resolve("infra/target/seckill.jar");
  }

  private void exportSources(Path sourceDirectory) throws IOException, InterruptedException {
    Path archive = Files.createDirectories(sourceDirectory).resolve("sources.tar");
    ProcessResult export =
        ProcessResult.runCommand(
            Map.of(), "git", "-C", ProjectPaths.ROOT, "archive", "--output", archive, commit);
    assertThat(export.exitStatus())
        .withFailMessage(
            "Cannot export commit %s (format version %d). The upgrade test needs the Git history; in a shallow clone, run 'git fetch --unshallow'. Git reported: %s",
            commit, version, export.stderr())
        .isZero();
    ProcessResult.runCommand(Map.of(), "tar", "-xf", archive, "-C", sourceDirectory)
        .requireSuccess();
    Files.delete(archive);
  }
}
