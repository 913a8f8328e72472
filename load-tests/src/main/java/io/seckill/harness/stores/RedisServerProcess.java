package io.seckill.harness.stores;

import io.seckill.harness.ManagedProcess;
import io.seckill.harness.TestWorkspace;
import io.seckill.launcher.redis.RedisProbe;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import redis.clients.jedis.Jedis;

/**
 * Starts the {@code redis-server} on the PATH: on loopback, with a password, syncing each write.
 */
public final class RedisServerProcess {
  /** The password of every Redis and engine that this process starts. */
  public static final String PASSWORD = UUID.randomUUID().toString();

  /** For benchmarks: snapshots in addition to the append-only log would only slow Redis down. */
  public static final String NO_SNAPSHOTS = "save \"\"";

  private RedisServerProcess() {}

  /** Starts {@code redis-server} with {@code settings} as additional configuration lines. */
  public static ManagedProcess start(TestWorkspace workspace, String name, String... settings)
      throws IOException {
    return start(workspace, name, List.of("redis-server", name + ".conf"), settings);
  }

  /** Starts any command that reads the file {@code NAME.conf} as {@code redis-server} would. */
  public static ManagedProcess start(
      TestWorkspace workspace, String name, List<String> command, String... settings)
      throws IOException {
    int port = workspace.allocatePort();
    writeConfig(workspace, name, port, command, List.of(settings));
    return ManagedProcess.start(
        workspace, name, port, command, () -> RedisProbe.isReady(URI.create(formatUrl(port))));
  }

  static void writeConfig(
      TestWorkspace workspace, String name, int port, List<String> command, List<String> settings)
      throws IOException {
    List<String> lines =
        new ArrayList<>(List.of("bind 127.0.0.1", "port " + port, "requirepass " + PASSWORD));
    if (!command.contains("--sentinel")) {
      lines.addAll(List.of("dir .", "appendonly yes", "appendfsync always"));
    }
    lines.addAll(settings);
    Files.write(Files.createDirectories(workspace.resolve(name)).resolve(name + ".conf"), lines);
  }

  public static String formatUrl(int port) {
    return "redis://:" + PASSWORD + "@127.0.0.1:" + port;
  }

  public static Jedis connect(ManagedProcess server) {
    return new Jedis(URI.create(formatUrl(server.getPort())), 10_000);
  }
}
