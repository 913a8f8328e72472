package io.seckill.launcher.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.launcher.datadir.StackDataDirectory;
import io.seckill.launcher.datadir.StackSecret;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class BackupRestorerTest {
  @TempDir private Path directory;

  @Test
  void restoresAStoppedDirectoryWithPrivateModesAndNoTransientFiles() throws Exception {
    StackDataDirectory restored = new StackDataDirectory(directory.resolve("restored"));
    BackupRestorer.extractBackup(createBackup(), restored);

    assertThat(restored.getEngineDirectory().resolve("log")).hasContent("orders");
    assertThat(restored.getPostgresDataDirectory().resolve("pg_notify")).isEmptyDirectory();
    assertThat(restored.getPostgresDataDirectory().resolve("postmaster.pid")).doesNotExist();
    assertThat(
            Stream.of(
                restored.getPostgresDataDirectory(),
                restored.getSecretFile(StackSecret.ADMIN_TOKEN)))
        .allSatisfy(
            path ->
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                    .endsWith("------"));
  }

  @Test
  void rejectsATruncatedOrCorruptBackupAndCreatesNoDirectory() throws Exception {
    byte[] bytes = Files.readAllBytes(createBackup());
    Path parent = Files.createDirectory(directory.resolve("parent"));
    for (int length = 0; length < bytes.length; length += 7) {
      Path truncated = Files.write(directory.resolve("truncated"), Arrays.copyOf(bytes, length));
      assertThatThrownBy(
              () ->
                  BackupRestorer.extractBackup(
                      truncated, new StackDataDirectory(parent.resolve("data"))))
          .hasMessageContaining("cannot restore");
    }
    bytes[bytes.length - 6] ^= 1;
    Path corrupt = Files.write(directory.resolve("corrupt"), bytes);
    assertThatThrownBy(
            () ->
                BackupRestorer.extractBackup(
                    corrupt, new StackDataDirectory(parent.resolve("data"))))
        .hasMessageContaining("cannot restore");
    assertThat(parent).isEmptyDirectory();
  }

  @Test
  void rejectsAnEntryOutsideTheDirectory() throws Exception {
    Path file = directory.resolve("path-traversal.tar.gz");
    try (BackupArchiveWriter archive =
        new BackupArchiveWriter(directory.resolve("data"), Files.newOutputStream(file))) {
      archive.addText(directory.resolve("outside"), "text");
    }

    assertThatThrownBy(
            () ->
                BackupRestorer.extractBackup(
                    file, new StackDataDirectory(directory.resolve("data"))))
        .hasMessageContaining("cannot restore");
    assertThat(directory.resolve("outside")).doesNotExist();
  }

  private Path createBackup() throws Exception {
    StackDataDirectory dataDirectory =
        new StackDataDirectory(Files.createDirectory(directory.resolve("data")));
    dataDirectory.getOrCreateSecret(StackSecret.ENGINE_PASSWORD);
    Files.writeString(dataDirectory.getSecretFile(StackSecret.ADMIN_TOKEN), "token");
    Files.writeString(
        Files.createDirectories(dataDirectory.getEngineDirectory()).resolve("log"), "orders");
    Files.createDirectories(dataDirectory.getPostgresDataDirectory().resolve("pg_notify"));
    Files.writeString(dataDirectory.getPostgresDataDirectory().resolve("postmaster.pid"), "1");
    Path file = directory.resolve("backup.tar.gz");
    BackupCreator.createBackup(dataDirectory, file);
    return file;
  }
}
