package io.seckill.harness.stores;

import io.seckill.harness.ManagedProcess;
import io.seckill.harness.TestWorkspace;
import io.seckill.launcher.LauncherException;
import io.seckill.launcher.datadir.StackDataDirectory;
import io.seckill.launcher.postgres.EmbeddedPostgres;
import io.seckill.launcher.postgres.PostgresUrl;
import io.seckill.launcher.process.ProcessSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** An external Postgres server with a new cluster in a workspace. */
public record PostgresServer(ManagedProcess server, PostgresUrl database) {
  private static final Path DEBIAN_RELEASES = Path.of("/usr/lib/postgresql");
  private static final int MAX_CONNECTIONS = 200;

  /** Starts the binaries that Seckill bundles. */
  public static PostgresServer startBundled(TestWorkspace workspace)
      throws IOException, InterruptedException {
    EmbeddedPostgres postgres = createEmbeddedPostgres(workspace);
    return startServer(workspace, postgres, postgres.prepareProcess(MAX_CONNECTIONS));
  }

  /** Starts the binaries of Debian's {@code postgresql} package. */
  public static PostgresServer startDebian(TestWorkspace workspace)
      throws IOException, InterruptedException {
    try (Stream<Path> releases = Files.list(DEBIAN_RELEASES)) {
      Path binDirectory =
          releases
              .max(Comparator.naturalOrder())
              .orElseThrow(() -> new LauncherException("install Debian's postgresql"))
              .resolve("bin");
      EmbeddedPostgres postgres = createEmbeddedPostgres(workspace);
      return startServer(
          workspace, postgres, postgres.prepareProcess(binDirectory, MAX_CONNECTIONS));
    }
  }

  private static EmbeddedPostgres createEmbeddedPostgres(TestWorkspace workspace)
      throws IOException {
    return new EmbeddedPostgres(
        new StackDataDirectory(Files.createDirectories(workspace.resolve("database"))),
        workspace.allocatePort());
  }

  private static PostgresServer startServer(
      TestWorkspace workspace, EmbeddedPostgres postgres, ProcessSpec spec)
      throws IOException, InterruptedException {
    return new PostgresServer(
        workspace.register(new ManagedProcess(spec, postgres::isReady)).awaitReady(),
        postgres.getUrl());
  }
}
