package io.seckill.launcher.backup;

import io.seckill.launcher.LauncherException;
import io.seckill.launcher.Polling;
import io.seckill.launcher.datadir.PrivateFiles;
import io.seckill.launcher.datadir.StackDataDirectory;
import io.seckill.launcher.datadir.StackStatus;
import io.seckill.launcher.postgres.PostgresUrl;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/**
 * Backs up a data directory. The engine is copied before Postgres: an order leaves the outbox only
 * after Postgres has stored it, so each order acknowledged before the backup is in at least one
 * copy.
 */
public final class BackupCreator {
  /** Files that are recreated at each start and must not be restored. */
  private static final Pattern TRANSIENT_FILE_NAME =
      Pattern.compile("engine\\.conf|postmaster\\.(pid|opts)|pg_internal\\.init.*|pgsql_tmp.*");

  private final StackDataDirectory dataDirectory;
  private final BackupArchiveWriter archive;

  private BackupCreator(StackDataDirectory dataDirectory, BackupArchiveWriter archive) {
    this.dataDirectory = dataDirectory;
    this.archive = archive;
  }

  public static void createBackup(StackDataDirectory dataDirectory, Path file)
      throws IOException, SQLException, InterruptedException {
    if (Files.exists(file)) {
      throw new LauncherException(file + " exists; a backup overwrites nothing");
    }
    if (Files.notExists(dataDirectory.getPostgresDataDirectory())
        || Files.notExists(dataDirectory.getEngineDirectory())) {
      throw new LauncherException(
          dataDirectory.root()
              + " does not hold both an engine and a Postgres; back up external stores with their own tools");
    }
    Path temporaryPath = PrivateFiles.createTemporarySibling(file);
    try {
      try (BackupArchiveWriter archive =
          new BackupArchiveWriter(dataDirectory.root(), Files.newOutputStream(temporaryPath))) {
        new BackupCreator(dataDirectory, archive).addAllEntries();
      }
      try (FileChannel channel = FileChannel.open(temporaryPath, StandardOpenOption.WRITE)) {
        channel.force(true);
      }
      PrivateFiles.renameDurably(temporaryPath, file);
    } finally {
      Files.deleteIfExists(temporaryPath);
    }
  }

  @SuppressWarnings("try") // The lock is held while it is open.
  private void addAllEntries() throws IOException, SQLException, InterruptedException {
    archive.addTree(dataDirectory.getSecretsDirectory(), path -> false);
    StackStatus stackStatus =
        dataDirectory.findLastStatus().filter(status -> status.launcher().isAlive()).orElse(null);
    if (stackStatus == null) {
      try (Closeable lock = dataDirectory.acquireLock()) {
        addEngineFiles();
        archive.addTree(dataDirectory.getPostgresDataDirectory(), BackupCreator::isTransient);
      }
    } else if (stackStatus.isSelfContained()) {
      addEngineFiles();
      addRunningPostgres(PostgresUrl.parse(stackStatus.postgres()));
    } else {
      throw new LauncherException(
          "this stack uses external stores, so its data directory can be saved only while it is stopped");
    }
  }

  /** Opens all files before copying any, because a log rewrite may replace them at any time. */
  private void addEngineFiles() throws InterruptedException, IOException {
    Map<Path, FileChannel> openFiles = new TreeMap<>();
    try {
      Polling.waitUntil(
          () -> openEngineFiles(openFiles),
          Duration.ofMinutes(1),
          "the engine's set of files did not stabilize");
      for (var file : openFiles.entrySet()) {
        archive.addFile(file.getKey(), file.getValue());
      }
    } finally {
      IOUtils.closeQuietly(openFiles.values().toArray(Closeable[]::new));
    }
  }

  private boolean openEngineFiles(Map<Path, FileChannel> openFiles) throws IOException {
    IOUtils.closeQuietly(openFiles.values().toArray(Closeable[]::new));
    openFiles.clear();
    try {
      for (Path path : listEngineFiles()) {
        openFiles.put(path, FileChannel.open(path));
      }
      return openFiles.keySet().equals(listEngineFiles());
    } catch (NoSuchFileException | UncheckedIOException replaced) {
      return false;
    }
  }

  private Set<Path> listEngineFiles() throws IOException {
    try (Stream<Path> paths = Files.walk(dataDirectory.getEngineDirectory())) {
      return paths
          .filter(path -> Files.isRegularFile(path) && !isTransient(path))
          .collect(Collectors.toSet());
    }
  }

  /**
   * Takes a base backup with Postgres's low-level API: the data files, then the WAL that makes them
   * consistent.
   */
  private void addRunningPostgres(PostgresUrl database) throws IOException, SQLException {
    Path walDirectory = dataDirectory.getPostgresDataDirectory().resolve("pg_wal");
    Path slotDirectory = dataDirectory.getPostgresDataDirectory().resolve("pg_replslot");
    try (Connection connection = database.connect();
        Statement statement = connection.createStatement()) {
      // The temporary slot prevents WAL recycling until this connection closes.
      statement.execute(
          "select pg_create_physical_replication_slot('backup_' || pg_backend_pid(), true, true)");
      statement.execute("select pg_backup_start('seckill', true)");
      archive.addTree(
          dataDirectory.getPostgresDataDirectory(),
          path ->
              isTransient(path)
                  || path.equals(walDirectory)
                  || slotDirectory.equals(path.getParent()));
      try (ResultSet stopResult =
          statement.executeQuery("select labelfile from pg_backup_stop(false)")) {
        stopResult.next();
        archive.addText(
            dataDirectory.getPostgresDataDirectory().resolve("backup_label"),
            stopResult.getString(1));
      }
      archive.addTree(walDirectory, path -> false);
    }
  }

  private static boolean isTransient(Path path) {
    return TRANSIENT_FILE_NAME.matcher(String.valueOf(path.getFileName())).matches();
  }
}
