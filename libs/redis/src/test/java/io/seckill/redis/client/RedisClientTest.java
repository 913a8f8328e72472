package io.seckill.redis.client;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.redis.EmbeddedRedisFixture;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.redis.client.Command;
import org.junit.jupiter.api.Test;

final class RedisClientTest extends EmbeddedRedisFixture {
  @Test
  void aRejectionNamesTheRedisError() {
    Futures.await(redis.send(Command.SET, "key", "value"));

    assertThatThrownBy(() -> Futures.await(redis.send(Command.LLEN, "key")))
        .hasMessage("Redis responded with the error WRONGTYPE");
  }
}
