package io.seckill.redis;

import io.seckill.engine.Engine;
import io.seckill.redis.client.RedisClient;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Redis;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an empty engine and a client for it. */
public abstract class EmbeddedRedisFixture {
  private final Vertx vertx = Vertx.vertx();
  private Engine engine;
  protected RedisClient redis;

  @BeforeEach
  protected void startEngine(@TempDir Path dataDirectory) throws Exception {
    engine = Engine.start("--port", "0", "--dir", dataDirectory.toString());
    redis = new RedisClient(Redis.createClient(vertx, "redis://127.0.0.1:" + engine.getPort()));
  }

  @AfterEach
  protected void stopEngine() {
    Futures.await(vertx.close());
    engine.close();
  }
}
