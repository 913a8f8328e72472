package io.seckill.launcher.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.seckill.launcher.LauncherException;
import io.seckill.launcher.datadir.PrivateFiles;
import io.seckill.launcher.datadir.StackDataDirectory;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.file.PathUtils;

/** Creates a data directory from a backup, atomically. */
public final class BackupRestorer {
  private static final int MAX_MANIFEST_BYTES = 1024;

  private BackupRestorer() {}

  /** Returns the time at which the backup was taken. */
  public static String extractBackup(Path file, StackDataDirectory dataDirectory)
      throws IOException {
    Path root = dataDirectory.root();
    if (Files.exists(root) && !(Files.isDirectory(root) && PathUtils.isEmptyDirectory(root))) {
      throw new LauncherException(
          root + " is not empty; move it away, or choose another directory with --data");
    }
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
      Path temporaryPath =
          PrivateFiles.createTraversableTempDirectory(
              Files.createDirectories(requireNonNull(root.getParent())), ".restore-");
      try {
        String backupTime = extractBackup(new GZIPInputStream(in, 1 << 16), temporaryPath);
        PrivateFiles.renameDurably(temporaryPath, root);
        return backupTime;
      } catch (IOException e) {
        PathUtils.deleteDirectory(temporaryPath);
        throw new LauncherException("cannot restore " + file, e);
      }
    }
  }

  private static String extractBackup(GZIPInputStream in, Path directory) throws IOException {
    TarArchiveInputStream tar = new TarArchiveInputStream(in);
    String backupTime = readManifest(tar);
    for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
      Path path = entry.resolveIn(directory);
      PrivateFiles.createDirectory(entry.isDirectory() ? path : requireNonNull(path.getParent()));
      if (!entry.isDirectory()) {
        writeFile(tar, path);
      }
    }
    in.transferTo(
        OutputStream.nullOutputStream()); // Reading to the end verifies the gzip checksum.
    return backupTime;
  }

  private static String readManifest(TarArchiveInputStream tar) throws IOException {
    TarArchiveEntry firstEntry = tar.getNextEntry();
    if (firstEntry == null || !firstEntry.getName().equals(BackupArchiveWriter.MANIFEST)) {
      throw new IOException(
          "it was not made by seckill backup: its first entry is not "
              + BackupArchiveWriter.MANIFEST);
    }
    List<String> lines = new String(tar.readNBytes(MAX_MANIFEST_BYTES), UTF_8).lines().toList();
    if (lines.size() < 2 || !lines.getFirst().equals(BackupArchiveWriter.FORMAT)) {
      throw new IOException(
          "it needs a later release of Seckill: the manifest is not " + BackupArchiveWriter.FORMAT);
    }
    return lines.get(1);
  }

  private static void writeFile(InputStream content, Path path) throws IOException {
    var options = Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    var mode = PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"));
    try (FileChannel file = FileChannel.open(path, options, mode)) {
      content.transferTo(Channels.newOutputStream(file));
      file.force(false);
    }
  }
}
