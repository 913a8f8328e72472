package io.seckill.launcher.datadir;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;

/** Creates files and directories that only their owner can read. */
public final class PrivateFiles {
  private PrivateFiles() {}

  public static Path createDirectory(Path directory) throws IOException {
    return Files.isDirectory(directory)
        ? directory
        : Files.createDirectories(
            directory,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }

  /** Replaces {@code file} atomically: a crash leaves the old or the new content. */
  public static void writeAtomically(Path file, String text) throws IOException {
    Path temporaryPath = createTemporarySibling(file);
    Files.writeString(temporaryPath, text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
    renameDurably(temporaryPath, file);
  }

  /** Renames atomically, and syncs the parent directory. */
  public static void renameDurably(Path from, Path to) throws IOException {
    Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    try (FileChannel parentDirectory = FileChannel.open(requireNonNull(to.getParent()))) {
      parentDirectory.force(true);
    }
  }

  /**
   * Creates an empty file of mode 0600 in the directory of {@code file}, to be renamed when
   * complete.
   */
  public static Path createTemporarySibling(Path file) throws IOException {
    return Files.createTempFile(requireNonNull(file.getParent()), ".", ".new");
  }

  /** Creates a directory of mode 0711, which the Postgres user can traverse but not list. */
  public static Path createTraversableTempDirectory(Path parent, String prefix) throws IOException {
    return Files.setPosixFilePermissions(
        Files.createTempDirectory(parent, prefix), PosixFilePermissions.fromString("rwx--x--x"));
  }
}
