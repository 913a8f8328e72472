package io.seckill.orders;

import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import io.seckill.engine.Engine;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Starts Postgres and the engine once for all tests of a run. */
public final class DataStoresResource implements QuarkusTestResourceLifecycleManager {
  static final String SERVICE_SECRET = "test-secret";

  private final Path directory = Path.of("target", "stores-" + UUID.randomUUID()).toAbsolutePath();
  private EmbeddedPostgres postgres;
  private int postgresPort;
  private Engine engine;

  public static int findFreePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  /** Starts another JVM, whose output goes to {@code logFile}. */
  public static Process startJvm(java.io.File logFile, List<String> arguments) throws IOException {
    List<String> command = new ArrayList<>(arguments);
    command.addFirst(ProcessHandle.current().info().command().orElseThrow());
    return new ProcessBuilder(command)
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.appendTo(logFile))
        .start();
  }

  @Override
  public Map<String, String> start() {
    try {
      postgresPort = findFreePort();
      startPostgres();
      engine =
          Engine.start(
              "--port",
              "0",
              "--dir",
              Files.createDirectories(directory.resolve("engine")).toString());
      return Map.of(
          "quarkus.http.test-port",
          "0",
          "quarkus.datasource.jdbc.url",
          "jdbc:postgresql://127.0.0.1:" + postgresPort + "/postgres",
          "quarkus.datasource.username",
          "postgres",
          "quarkus.redis.hosts",
          "redis://127.0.0.1:" + engine.getPort(),
          "quarkus.log.category.\"io.zonky\".level",
          "WARN",
          "seckill.time-zone",
          getNoonOffset().getId(),
          "seckill.service-secret",
          SERVICE_SECRET,
          "seckill.webhook.allowed-networks",
          "127.0.0.1/32");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void inject(TestInjector injector) {
    injector.injectIntoFields(
        (PostgresOutage) this::runWithPostgresStopped,
        new TestInjector.MatchesType(PostgresOutage.class));
  }

  @Override
  public void stop() {
    try {
      engine.close();
      postgres.close();
      org.apache.commons.io.FileUtils.deleteDirectory(directory.toFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Stops Postgres, runs {@code action}, and starts it again. */
  public interface PostgresOutage {
    void runDuringOutage(Runnable action) throws IOException;
  }

  private void runWithPostgresStopped(Runnable action) throws IOException {
    postgres.close();
    try {
      action.run();
    } finally {
      startPostgres();
    }
  }

  private void startPostgres() throws IOException {
    postgres =
        EmbeddedPostgres.builder()
            .setPort(postgresPort)
            .setDataDirectory(directory.resolve("postgres"))
            .setCleanDataDirectory(false)
            .setServerConfig("fsync", "on")
            .setServerConfig("synchronous_commit", "on")
            .start();
  }

  /**
   * Returns an offset at which it is now about noon, so that the date does not change during a run.
   */
  private static ZoneOffset getNoonOffset() {
    return ZoneOffset.ofHours(12 - LocalTime.now(ZoneOffset.UTC).getHour());
  }
}
