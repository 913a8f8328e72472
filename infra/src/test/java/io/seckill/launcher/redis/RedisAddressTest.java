package io.seckill.launcher.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.launcher.LauncherException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class RedisAddressTest {
  @Test
  void keepsAStandaloneUrlUnchanged() {
    assertThat(RedisAddress.parse("rediss://shop:p%40ss@cache.example:6380/2").toEnvironment())
        .isEqualTo(
            Map.of(
                "QUARKUS_REDIS_HOSTS",
                "rediss://shop:p%40ss@cache.example:6380/2",
                "QUARKUS_REDIS_CLIENT_TYPE",
                "standalone"));
  }

  @Test
  void addsThePasswordToEachSentinelUrl() {
    assertThat(
            RedisAddress.parse("redis-sentinel://:a,b@one:26379,[::1]:26380#shop").toEnvironment())
        .isEqualTo(
            Map.of(
                "QUARKUS_REDIS_HOSTS",
                "redis://:a%2Cb@one:26379,redis://:a%2Cb@[::1]:26380",
                "QUARKUS_REDIS_CLIENT_TYPE",
                "sentinel",
                "QUARKUS_REDIS_MASTER_NAME",
                "shop"));
  }

  @Test
  void parsesAClusterUrlWithTls() {
    assertThat(RedisAddress.parse("rediss-cluster://one:7000,two:7001").toEnvironment())
        .isEqualTo(
            Map.of(
                "QUARKUS_REDIS_HOSTS",
                "rediss://one:7000,rediss://two:7001",
                "QUARKUS_REDIS_CLIENT_TYPE",
                "cluster"));
  }

  @Test
  void omitsThePasswordFromToString() {
    assertThat(RedisAddress.parse("redis-sentinel://:s3cret@one:1,two:2?password=s3cret#shop"))
        .hasToString("redis-sentinel://one:1,two:2#shop");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "one:6379",
        "redis://:s3cret@one:1,two:2",
        "redis-sentinel://:s3cret@one:1",
        "redis://:s3cret@one:1#shop",
        "redis://:s3cret s3cret@one:1",
        "redis://:s3cret/@one:1",
        "redis://:s3cret@one:port"
      })
  void rejectsAnInvalidUrlWithoutQuotingIt(String url) {
    assertThatThrownBy(() -> RedisAddress.parse(url))
        .isInstanceOf(LauncherException.class)
        .hasMessageContaining("--redis")
        .hasMessageNotContaining("s3cret");
  }
}
