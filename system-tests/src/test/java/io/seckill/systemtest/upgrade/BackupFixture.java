package io.seckill.systemtest.upgrade;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.harness.ApiResponse;
import io.seckill.harness.ProjectPaths;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorOutputStream;

/**
 * The committed backup of {@link PermanentData} that a release made, with that release's responses.
 *
 * <p>The tar stream is the release's own; it is stored with xz, which is far smaller than gzip. Its
 * secrets are those of a temporary test stack. Its Postgres files need a 64-bit little-endian CPU.
 */
record BackupFixture(ReleasedFormat format) {
  private static final Path DIRECTORY =
      ProjectPaths.ROOT.resolve("system-tests/src/test/resources/upgrade");

  void saveBackup(Path backupFile, JsonNode responses) throws IOException {
    Files.createDirectories(DIRECTORY);
    try (InputStream input = new GZIPInputStream(Files.newInputStream(backupFile));
        OutputStream output =
            new XZCompressorOutputStream(Files.newOutputStream(resolveFile("tar.xz")))) {
      input.transferTo(output);
    }
    Files.writeString(resolveFile("json"), responses.toPrettyString() + "\n");
  }

  /** Writes the backup to {@code backupFile} as the gzipped tar that {@code restore} reads. */
  void extractBackup(Path backupFile) throws IOException {
    try (InputStream input =
            new XZCompressorInputStream(
                new BufferedInputStream(Files.newInputStream(resolveFile("tar.xz"))));
        OutputStream output = new GZIPOutputStream(Files.newOutputStream(backupFile))) {
      input.transferTo(output);
    }
  }

  JsonNode readResponses() throws IOException {
    return ApiResponse.JSON.readTree(resolveFile("json").toFile());
  }

  private Path resolveFile(String extension) {
    return DIRECTORY.resolve("backup-format-" + format.version() + "." + extension);
  }
}
