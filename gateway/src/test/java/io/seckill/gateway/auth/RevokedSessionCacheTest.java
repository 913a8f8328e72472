package io.seckill.gateway.auth;

import static io.vertx.redis.client.Command.DEL;
import static io.vertx.redis.client.Command.FLUSHALL;
import static io.vertx.redis.client.Command.SADD;
import static io.vertx.redis.client.Command.ZSCORE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.RejectionException;
import io.seckill.domain.shopper.ShopperChange;
import io.seckill.gateway.GatewayRedisFixture;
import io.seckill.gateway.shopper.ShopperRecordStore;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.ShopperKeys;
import io.seckill.redis.shopper.ShopperRecordWriter;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RevokedSessionCacheTest extends GatewayRedisFixture {
  private final long nowMillis = System.currentTimeMillis();
  private ShopperRecordStore recordStore;
  private RevokedSessionCache cache;

  @BeforeEach
  void createCache() {
    recordStore = new ShopperRecordStore(redis);
    cache = new RevokedSessionCache(vertx, redis, recordStore);
    Futures.await(
        redis.send(
            SADD,
            ShopperKeys.RESTORED,
            ShopperKeys.getRestoredMember(ShopperChange.Kind.SIGN_OUT)));
  }

  @Test
  void reportsUnavailableUntilRevocationsAreRestored() {
    Futures.await(redis.send(FLUSHALL));

    assertThatThrownBy(() -> isRevoked(createSession(nowMillis)))
        .isInstanceOfSatisfying(
            RejectionException.class,
            exception ->
                assertThat(exception.getRejection().code()).isEqualTo(ErrorCode.UNAVAILABLE));
  }

  @Test
  void keepsASessionRevokedAfterItsEntryIsEvicted() {
    ShopperSession evictedSession = createSession(nowMillis - 60_000);
    long firstScore = (nowMillis - 50_000) * 1000;
    Futures.await(redis.send(Command.ZADD, ShopperKeys.SIGN_OUTS, firstScore, evictedSession.id()));
    for (int offset = 1; offset < ShopperRecordWriter.MAX_SIGN_OUTS; offset += 1000) {
      Request request = RedisClient.buildRequest(Command.ZADD, ShopperKeys.SIGN_OUTS);
      IntStream.range(offset, offset + 1000)
          .forEach(i -> request.arg(firstScore + i).arg(ShopperSession.generateId()));
      Futures.await(redis.send(request));
    }
    ShopperSession lastRevokedSession = createSession(nowMillis);
    recordStore.saveChanges(ShopperChange.ofSignOut(lastRevokedSession.id()));

    assertThat(
            (Object) Futures.await(redis.send(ZSCORE, ShopperKeys.SIGN_OUTS, evictedSession.id())))
        .isNull();
    assertThat(
            List.of(
                isRevoked(evictedSession),
                isRevoked(lastRevokedSession),
                isRevoked(createSession(nowMillis))))
        .containsExactly(true, true, false);
  }

  @Test
  void readsRevocationsAfterAFailoverToASlowerClock() {
    Futures.await(
        redis.send(
            Command.ZADD,
            ShopperKeys.SIGN_OUTS,
            (nowMillis + 3_600_000) * 1000,
            ShopperSession.generateId()));
    ShopperSession session = createSession(nowMillis);
    assertThat(isRevoked(session)).isFalse();

    Futures.await(redis.send(DEL, ShopperKeys.SIGN_OUTS));
    recordStore.saveChanges(ShopperChange.ofSignOut(session.securityStamp()));

    assertThat(isRevoked(session)).isTrue();
  }

  private boolean isRevoked(ShopperSession session) {
    cache.invalidate();
    return Futures.await(cache.isRevoked(session));
  }

  private static ShopperSession createSession(long createdAtMillis) {
    return new ShopperSession(
        ShopperSession.generateId(),
        ShopperSession.generateId(),
        "account:ann",
        "login",
        false,
        createdAtMillis);
  }
}
