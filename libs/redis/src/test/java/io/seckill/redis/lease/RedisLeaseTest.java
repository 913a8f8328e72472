package io.seckill.redis.lease;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.seckill.redis.EmbeddedRedisFixture;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.redis.client.Command;
import java.time.Duration;
import org.junit.jupiter.api.Test;

final class RedisLeaseTest extends EmbeddedRedisFixture {
  private static final Duration TTL = Duration.ofMinutes(10);

  @Test
  void excludesOtherOwnersUntilReleased() {
    var first = new RedisLease(redis, "lease", TTL);
    var second = new RedisLease(redis, "lease", TTL);

    assertThat(Futures.await(first.tryAcquire())).isTrue();
    assertThat(Futures.await(first.renew())).isTrue();
    assertThat(Futures.await(second.acquireOrGetOwner())).isEqualTo(first.getToken());
    assertThat(Futures.await(redis.send(Command.PTTL, "lease")).toLong()).isPositive();
    Futures.await(first.release());
    assertThat(Futures.await(second.tryAcquire())).isTrue();
  }

  @Test
  void anExpiredOwnerCannotRenewOrReleaseItsSuccessorsLease() {
    var expired = new RedisLease(redis, "lease", Duration.ofMillis(1));
    var successor = new RedisLease(redis, "lease", TTL);
    Futures.await(expired.tryAcquire());
    await().until(() -> Futures.await(successor.tryAcquire()));

    assertThat(Futures.await(expired.renew())).isFalse();
    Futures.await(expired.release());
    assertThat(Futures.await(redis.send(Command.GET, "lease")).toString())
        .isEqualTo(successor.getToken());
  }
}
