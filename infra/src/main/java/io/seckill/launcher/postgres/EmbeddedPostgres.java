package io.seckill.launcher.postgres;

import io.seckill.launcher.LauncherException;
import io.seckill.launcher.datadir.PrivateFiles;
import io.seckill.launcher.datadir.StackDataDirectory;
import io.seckill.launcher.datadir.StackSecret;
import io.seckill.launcher.process.PortAllocator;
import io.seckill.launcher.process.ProcessSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;

/** A Postgres server in the data directory: durable, bound to loopback, and password-protected. */
public final class EmbeddedPostgres {
  /**
   * After a crash, a new server exits at startup until the previous server's backends have exited.
   */
  public static final int MAX_STARTUP_EXITS = 5;

  private static final String NAME = "seckill";

  private final StackDataDirectory dataDirectory;
  private final int port;
  private final String password;

  public EmbeddedPostgres(StackDataDirectory dataDirectory, int port) throws IOException {
    this.dataDirectory = dataDirectory;
    this.port = port;
    this.password = dataDirectory.getOrCreateSecret(StackSecret.POSTGRES_PASSWORD);
  }

  public PostgresUrl getUrl() {
    return getUrl(NAME);
  }

  /**
   * Initializes the cluster if it is absent, and returns the server's spec. No earlier server may
   * be running on it.
   */
  public ProcessSpec prepareProcess(int maxConnections) throws IOException, InterruptedException {
    return prepareProcess(
        PostgresBinaries.installBinaries(dataDirectory.createSubdirectory("postgres")),
        maxConnections);
  }

  /** As {@link #prepareProcess(int)}, with the Postgres binaries in {@code binDirectory}. */
  public ProcessSpec prepareProcess(Path binDirectory, int maxConnections)
      throws IOException, InterruptedException {
    RunAsMode runAsMode = RunAsMode.detectMode();
    Path workingDirectory = dataDirectory.createSubdirectory("postgres");
    Path clusterDirectory = dataDirectory.getPostgresDataDirectory();
    if (Files.exists(clusterDirectory)) {
      // Postgres would mistake any process that reuses the old pid for a running server.
      Files.deleteIfExists(clusterDirectory.resolve("postmaster.pid"));
      runAsMode.changeOwner(workingDirectory);
    } else {
      initializeCluster(runAsMode, binDirectory, workingDirectory, clusterDirectory);
    }
    return createProcessSpec(
        workingDirectory,
        runAsMode.buildCommand(
            binDirectory.resolve("postgres").toString(),
            "-D",
            clusterDirectory.toString(),
            "--port=" + port,
            "--listen_addresses=" + PortAllocator.LOOPBACK,
            "--unix_socket_directories=",
            "--max_connections=" + maxConnections,
            // Error details quote the row, which may hold personal data.
            "--log_error_verbosity=terse",
            "--fsync=on",
            "--synchronous_commit=on",
            // On macOS, fsync does not flush the drive's write cache.
            "--wal_sync_method="
                + (PostgresBinaries.IS_MACOS ? "fsync_writethrough" : "fdatasync")));
  }

  /** Returns true once the server accepts connections. Creates the database if it is absent. */
  public boolean isReady() throws SQLException {
    try (Connection connection = getUrl("postgres").connect();
        Statement statement = connection.createStatement()) {
      if (!statement
          .executeQuery("select from pg_database where datname = '" + NAME + "'")
          .next()) {
        statement.execute("create database " + NAME);
      }
      return true;
    } catch (SQLException e) {
      if ("28P01".equals(e.getSQLState())) {
        throw new LauncherException(
            "Postgres rejected the password in "
                + dataDirectory.getSecretFile(StackSecret.POSTGRES_PASSWORD),
            e);
      }
      throw e;
    }
  }

  /**
   * Runs initdb in a temporary directory and renames it, so that a crash leaves no partial cluster.
   */
  private void initializeCluster(
      RunAsMode runAsMode, Path binDirectory, Path workingDirectory, Path clusterDirectory)
      throws IOException, InterruptedException {
    Path temporaryPath = workingDirectory.resolve("data.new");
    if (Files.exists(temporaryPath)) {
      PathUtils.deleteDirectory(temporaryPath);
    }
    Path passwordFile = workingDirectory.resolve("password");
    PrivateFiles.writeAtomically(passwordFile, password);
    runAsMode.changeOwner(workingDirectory);
    ProcessSpec initdb =
        createProcessSpec(
            workingDirectory,
            runAsMode.buildCommand(
                binDirectory.resolve("initdb").toString(),
                "--pgdata=" + temporaryPath,
                "--username=" + NAME,
                "--pwfile=" + passwordFile,
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--locale=C",
                "--data-checksums"));
    long logOffset = initdb.getLogSizeBytes();
    int status = initdb.startProcess().waitFor();
    Files.delete(passwordFile);
    if (status != 0) {
      throw new LauncherException("cannot set up Postgres: " + initdb.findErrorLine(logOffset));
    }
    PrivateFiles.renameDurably(temporaryPath, clusterDirectory);
  }

  private ProcessSpec createProcessSpec(Path workingDirectory, List<String> command)
      throws IOException {
    Map<String, String> environment = ProcessSpec.getBaseEnvironment();
    environment.put("LC_ALL", "C");
    Path log = dataDirectory.createSubdirectory("logs").resolve("postgres.log");
    // SIGINT is a fast shutdown; SIGTERM would wait for every client to disconnect.
    return new ProcessSpec("postgres", port, command, environment, workingDirectory, log, "INT");
  }

  private PostgresUrl getUrl(String name) {
    return new PostgresUrl(PortAllocator.LOOPBACK + ":" + port + "/" + name, NAME, password);
  }
}
