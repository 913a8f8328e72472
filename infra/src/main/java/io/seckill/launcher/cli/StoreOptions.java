package io.seckill.launcher.cli;

import io.seckill.launcher.LauncherException;
import io.seckill.launcher.postgres.PostgresUrl;
import io.seckill.launcher.redis.RedisAddress;
import io.seckill.launcher.stack.StackSettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that replace the embedded stores with external ones. */
final class StoreOptions {
  @Option(
      names = "--redis",
      paramLabel = "URL",
      description =
          "Use this Redis, not the engine: redis://:PASSWORD@HOST:PORT, redis-cluster://:PASSWORD@HOST:PORT,... or redis-sentinel://:PASSWORD@HOST:PORT,...#MASTER; rediss for TLS. SECKILL_REDIS_URL does the same, and keeps the password off the command line.")
  private @Nullable String redis;

  @Option(
      names = "--postgres",
      paramLabel = "URL",
      description =
          "Use this Postgres, not the embedded one: postgresql://USER:PASSWORD@HOST:PORT/DATABASE. Or set SECKILL_POSTGRES_URL.")
  private @Nullable String postgres;

  @Option(
      names = "--kafka",
      paramLabel = "HOST:PORT",
      description =
          "Queue orders in Kafka, not in a list; separate brokers with commas. Or set SECKILL_KAFKA.")
  private @Nullable String kafka;

  StackSettings.ExternalStores parseExternalStores() {
    String redisUrl = getOptionOrVariable(redis, "SECKILL_REDIS_URL");
    String postgresUrl = getOptionOrVariable(postgres, "SECKILL_POSTGRES_URL");
    String brokers = getOptionOrVariable(kafka, "SECKILL_KAFKA");
    if (brokers != null && !brokers.matches("[^,/\\s]+:\\d{1,5}(,[^,/\\s]+:\\d{1,5})*")) {
      throw new LauncherException("--kafka must look like HOST:PORT, or HOST:PORT,HOST:PORT");
    }
    return new StackSettings.ExternalStores(
        redisUrl == null ? null : RedisAddress.parse(redisUrl),
        postgresUrl == null ? null : PostgresUrl.parse(postgresUrl),
        brokers);
  }

  private static @Nullable String getOptionOrVariable(@Nullable String option, String name) {
    String variable = System.getenv(name);
    return option != null || variable == null || variable.isBlank() ? option : variable;
  }
}
