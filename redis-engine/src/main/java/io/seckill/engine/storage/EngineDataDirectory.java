package io.seckill.engine.storage;

import io.seckill.engine.config.EngineStartupException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The data directory, locked against a second engine. Generation N consists of the snapshot {@code
 * engine-N.rdb}, absent for generation 1, and the later writes in {@code engine-N.log}.
 */
final class EngineDataDirectory implements AutoCloseable {
  private static final Pattern GENERATION_FILE_PATTERN =
      Pattern.compile("engine-(\\d{6,18})\\.(log|rdb)");
  private static final String DELETION_MARKER_FILE_NAME = "engine.retired";
  private static final boolean IS_POSIX =
      FileSystems.getDefault().supportedFileAttributeViews().contains("posix");

  /** Closing any channel to a file drops this process's lock on it, so never open it twice. */
  private static final Set<Path> LOCKED_DIRECTORIES = ConcurrentHashMap.newKeySet();

  final Path path;
  private final FileChannel lock;

  EngineDataDirectory(Path configuredPath) throws IOException {
    path = Files.createDirectories(configuredPath).toRealPath();
    EngineStartupException inUseException =
        new EngineStartupException("The directory " + path + " is in use by another engine");
    if (!LOCKED_DIRECTORIES.add(path)) {
      throw inUseException;
    }
    try {
      lock = openForWriting(path.resolve("engine.lock"));
      if (lock.tryLock() == null) {
        lock.close();
        throw inUseException;
      }
    } catch (IOException | EngineStartupException e) {
      LOCKED_DIRECTORIES.remove(path);
      throw e;
    }
  }

  /** Opens {@code file} for writing. A new file gets mode 0600. */
  static FileChannel openForWriting(Path file) throws IOException {
    Set<StandardOpenOption> options = Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    return IS_POSIX
        ? FileChannel.open(
            file,
            options,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))
        : FileChannel.open(file, options);
  }

  Path getGenerationFile(long generation, String extension) {
    return path.resolve(String.format(Locale.ROOT, "engine-%06d.%s", generation, extension));
  }

  /** Returns the generations that have a file with {@code extension}, in ascending order. */
  List<Long> listGenerations(String extension) throws IOException {
    try (Stream<Path> files = Files.list(path)) {
      return files
          .map(file -> GENERATION_FILE_PATTERN.matcher(file.getFileName().toString()))
          .filter(match -> match.matches() && match.group(2).equals(extension))
          .map(match -> Long.parseLong(match.group(1)))
          .sorted()
          .toList();
    }
  }

  Path getTemporaryFile() {
    return path.resolve("engine.tmp");
  }

  void deleteGenerationsBefore(long generation) throws IOException {
    for (String extension : List.of("rdb", "log")) {
      for (long fileGeneration : listGenerations(extension)) {
        if (fileGeneration < generation) {
          Files.delete(getGenerationFile(fileGeneration, extension));
        }
      }
    }
  }

  /** Deletes all generations. A marker file makes the deletion atomic across a crash. */
  void deleteAllGenerations() throws IOException {
    openForWriting(path.resolve(DELETION_MARKER_FILE_NAME)).close();
    syncDirectory();
    cleanUpAfterCrash();
  }

  /** Deletes the temporary file and completes an interrupted {@link #deleteAllGenerations}. */
  void cleanUpAfterCrash() throws IOException {
    Files.deleteIfExists(getTemporaryFile());
    if (Files.exists(path.resolve(DELETION_MARKER_FILE_NAME))) {
      deleteGenerationsBefore(Long.MAX_VALUE);
      syncDirectory();
      Files.delete(path.resolve(DELETION_MARKER_FILE_NAME));
      syncDirectory();
    }
  }

  /** Makes the directory entries durable. */
  void syncDirectory() throws IOException {
    if (IS_POSIX) {
      try (FileChannel directory = FileChannel.open(path)) {
        directory.force(true);
      }
    }
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      LOCKED_DIRECTORIES.remove(path);
    }
  }
}
