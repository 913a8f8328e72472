package io.seckill.gateway;

import io.seckill.engine.Engine;
import io.seckill.redis.client.RedisClient;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisOptions;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a real, empty engine. */
public abstract class GatewayRedisFixture {
  protected final Vertx vertx = Vertx.vertx();
  protected RedisClient redis;
  private Engine engine;

  @BeforeEach
  protected void startEngine(@TempDir Path dataDirectory) throws Exception {
    engine = Engine.start("--port", "0", "--dir", dataDirectory.toString());
    redis =
        new RedisClient(
            Redis.createClient(
                vertx,
                new RedisOptions().setConnectionString("redis://127.0.0.1:" + engine.getPort())));
  }

  @AfterEach
  protected void stopEngine() {
    Futures.await(vertx.close());
    engine.close();
  }
}
