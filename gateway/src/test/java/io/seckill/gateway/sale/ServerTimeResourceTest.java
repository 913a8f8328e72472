package io.seckill.gateway.sale;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import io.seckill.gateway.GatewayTestBase;
import io.seckill.redis.client.RedisClient;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.redis.client.Command;
import java.time.Instant;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ServerTimeResourceTest extends GatewayTestBase {
  @Test
  void returnsTheRedisTimeWithoutAuthentication() {
    String now = givenAnonymous().get("/api/time").then().statusCode(200).extract().path("now");

    long redisTimeMillis = RedisClient.toEpochMillis(Futures.await(redis.send(Command.TIME)));
    assertThat(Instant.parse(now).toEpochMilli())
        .isBetween(redisTimeMillis - 30_000, redisTimeMillis + 1000);
  }
}
