package io.seckill.launcher.stack;

import io.seckill.launcher.datadir.StackDataDirectory;
import io.seckill.launcher.postgres.PostgresUrl;
import io.seckill.launcher.redis.RedisAddress;
import java.net.InetAddress;
import java.net.URI;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The configuration of a stack.
 *
 * @param port the first gateway's port, or 0 for any free port
 * @param variables {@code SECKILL_} variables that override this process's environment
 */
public record StackSettings(
    StackDataDirectory dataDirectory,
    InetAddress bindAddress,
    int port,
    @Nullable URI publicUrl,
    ExternalStores externalStores,
    int replicaCount,
    Map<String, String> variables) {
  /**
   * The external stores; null selects the embedded store or, for Kafka, the list queue.
   *
   * @param kafka comma-separated {@code HOST:PORT} of the brokers
   */
  public record ExternalStores(
      @Nullable RedisAddress redis, @Nullable PostgresUrl postgres, @Nullable String kafka) {
    public static final ExternalStores NONE = new ExternalStores(null, null, null);
  }
}
