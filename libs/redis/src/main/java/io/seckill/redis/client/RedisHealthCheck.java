package io.seckill.redis.client;

import io.seckill.runtime.concurrent.Futures;
import io.vertx.redis.client.Command;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** Reports readiness. Accepting orders requires Redis but not Postgres. */
@Readiness
@Singleton
public final class RedisHealthCheck implements HealthCheck {
  private final RedisClient redis;

  RedisHealthCheck(RedisClient redis) {
    this.redis = redis;
  }

  @Override
  public HealthCheckResponse call() {
    boolean isUp = Futures.await(redis.send(Command.PING).map(true).otherwise(false));
    return HealthCheckResponse.named("engine").status(isUp).build();
  }
}
