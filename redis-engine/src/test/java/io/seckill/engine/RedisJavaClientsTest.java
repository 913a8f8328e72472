package io.seckill.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.lettuce.core.Range;
import io.lettuce.core.RedisClient;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.XGroupCreateArgs;
import io.lettuce.core.XReadArgs;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.pubsub.RedisPubSubAdapter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.redisson.Redisson;
import org.redisson.api.RLock;
import org.redisson.api.RateType;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Pipeline;
import redis.clients.jedis.RedisProtocol;
import redis.clients.jedis.Transaction;
import redis.clients.jedis.resps.Tuple;

/** Tests the common Java clients with their default settings and a password. */
class RedisJavaClientsTest extends EmbeddedEngineFixture {
  private String url;

  @BeforeEach
  void requirePassword() {
    runTranscript("CONFIG SET requirepass secret");
    url = "redis://:secret@127.0.0.1:" + engine.getPort();
  }

  @ParameterizedTest
  @EnumSource(RedisProtocol.class)
  void supportsJedis(RedisProtocol protocol) {
    var settings =
        DefaultJedisClientConfig.builder()
            .password("secret")
            .protocol(protocol)
            .timeoutMillis(60_000)
            .build();
    try (Jedis jedis = new Jedis(new HostAndPort("127.0.0.1", engine.getPort()), settings)) {
      try (Pipeline pipeline = jedis.pipelined()) {
        IntStream.range(0, 1000).forEach(i -> pipeline.zincrby("z", 0.5, "m"));
      }
      jedis.watch("h");
      Transaction transaction = jedis.multi();
      transaction.hset("h", Map.of("f", "v"));
      assertThat(transaction.exec()).containsExactly(1L);
      assertThat(jedis.hgetAll("h")).isEqualTo(Map.of("f", "v"));
      assertThat(jedis.zrangeWithScores("z", 0, -1)).containsExactly(new Tuple("m", 500.0));
      assertThat(jedis.evalsha(jedis.scriptLoad("return ARGV[1]"), 0, "a")).isEqualTo("a");
      assertThat(jedis.commandInfo("get").get("get").getArity()).isEqualTo(2);
    }
  }

  @Test
  void supportsLettuce() throws Exception {
    try (RedisClient client = RedisClient.create(url);
        var connection = client.connect();
        var subscriber = client.connectPubSub()) {
      CompletableFuture<String> receivedMessage = new CompletableFuture<>();
      subscriber.addListener(
          new RedisPubSubAdapter<>() {
            @Override
            public void message(String channel, String message) {
              receivedMessage.complete(message);
            }
          });
      subscriber.sync().subscribe("news");
      RedisCommands<String, String> redis = connection.sync();
      long receiverCount =
          redis.eval("return redis.call('PUBLISH', 'news', 'hello')", ScriptOutputType.INTEGER);
      assertThat(receiverCount).isEqualTo(1);
      assertThat(receivedMessage.get(1, TimeUnit.MINUTES)).isEqualTo("hello");
      redis.xgroupCreate(
          XReadArgs.StreamOffset.from("s", "0"), "g", XGroupCreateArgs.Builder.mkstream());
      String id = redis.xadd("s", Map.of("f", "v"));
      assertThat(redis.xrange("s", Range.unbounded()).getFirst().getId()).isEqualTo(id);
      assertThat(redis.clientInfo()).contains("resp=3", "lib-name=Lettuce");
      assertThat(redis.command()).hasSizeGreaterThan(200);
    }
  }

  @Test
  void supportsRedissonLockRenewalAndHandover() throws Exception {
    Config settings = new Config().setLockWatchdogTimeout(4500);
    settings
        .useSingleServer()
        .setAddress("redis://127.0.0.1:" + engine.getPort())
        .setPassword("secret")
        .setTimeout(60_000);
    RedissonClient redisson = Redisson.create(settings);
    try {
      RLock lock = redisson.getLock("lock");
      assertThat(lock.tryLock()).isTrue();
      String initialExpiry = client.callCommand("PEXPIRETIME lock");
      Future<Void> competingLock =
          lock.lockAsync(Thread.currentThread().threadId() + 1).toCompletableFuture();
      TranscriptRunner.waitUntil(
          () -> !client.callCommand("PEXPIRETIME lock").equals(initialExpiry));
      assertThat(lock.isHeldByCurrentThread()).isTrue();
      assertThat(competingLock).isNotDone();
      lock.unlock();
      competingLock.get(1, TimeUnit.MINUTES);

      // The map cache and the rate limiter run long scripts that use the struct library.
      var cache = redisson.getMapCache("cache");
      cache.put("k", "v", 1, TimeUnit.HOURS, 1, TimeUnit.HOURS);
      assertThat(cache.get("k")).isEqualTo("v");
      var limiter = redisson.getRateLimiter("limiter");
      limiter.trySetRate(RateType.OVERALL, 2, Duration.ofHours(1));
      assertThat(List.of(limiter.tryAcquire(), limiter.tryAcquire(), limiter.tryAcquire()))
          .containsExactly(true, true, false);
    } finally {
      redisson.shutdown();
    }
  }
}
