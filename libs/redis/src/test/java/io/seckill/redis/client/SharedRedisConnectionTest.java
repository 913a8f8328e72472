package io.seckill.redis.client;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SharedRedisConnectionTest {
  @Test
  void redactsThePasswordInAFailure() {
    var failure = new IllegalStateException("No connection to: rediss://:secret@127.0.0.1:7000");
    assertThat(SharedRedisConnection.redactPassword(failure))
        .hasMessageEndingWith("rediss://127.0.0.1:7000")
        .hasNoCause();
  }
}
