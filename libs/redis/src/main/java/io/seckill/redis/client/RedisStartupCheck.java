package io.seckill.redis.client;

import io.quarkus.runtime.StartupEvent;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.redis.client.RedisConnection;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.concurrent.TimeUnit;

/**
 * Fails startup on a wrong Redis password or a TLS error. An unreachable Redis is retried instead.
 */
@Singleton
final class RedisStartupCheck {
  private static final long CONNECT_TIMEOUT_SECONDS = 10;

  /** Runs before the scheduler starts at priority 0, so that no job runs in a failed startup. */
  void checkConnection(@Observes @Priority(-2) StartupEvent event, RedisClient redis) {
    String failure =
        Futures.await(
            redis
                .connect()
                .timeout(CONNECT_TIMEOUT_SECONDS, TimeUnit.SECONDS)
                .compose(RedisConnection::close)
                .map("")
                .otherwise(String::valueOf));
    if (failure.contains("WRONGPASS") || failure.contains("NOAUTH")) {
      throw new ConfigurationException("Redis rejected the password (WRONGPASS or NOAUTH)");
    }
    if (failure.contains("SSLHandshakeException")) {
      throw new ConfigurationException(
          "TLS with Redis failed: its certificate must name its host, and come from an authority"
              + " that Java trusts or that QUARKUS_REDIS_TLS_TRUST_CERTIFICATE_PEM_CERTS names");
    }
  }
}
