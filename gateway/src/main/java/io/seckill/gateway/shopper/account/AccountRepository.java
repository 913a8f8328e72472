package io.seckill.gateway.shopper.account;

import static io.vertx.redis.client.Command.HGET;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.shopper.Account;
import io.seckill.domain.shopper.ShopperChange;
import io.seckill.gateway.auth.RevokedSessionCache;
import io.seckill.gateway.auth.ShopperSession;
import io.seckill.gateway.shopper.ShopperRecordStore;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.ShopperKeys;
import io.seckill.redis.lease.RedisLease;
import io.seckill.runtime.concurrent.Futures;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/** The accounts in Redis, by {@link Account#getLoginId}. Its methods block. */
@Singleton
final class AccountRepository {
  /** Longer than the combined timeouts of the Redis calls in one update. */
  private static final Duration LEASE_TTL = Duration.ofSeconds(20);

  private final RedisClient redis;
  private final ShopperRecordStore recordStore;
  private final RevokedSessionCache revokedSessions;

  AccountRepository(
      RedisClient redis, ShopperRecordStore recordStore, RevokedSessionCache revokedSessions) {
    this.redis = redis;
    this.recordStore = recordStore;
    this.revokedSessions = revokedSessions;
  }

  Optional<Account> findAccount(String loginId) {
    Futures.await(recordStore.requireRestored(ShopperChange.Kind.ACCOUNT));
    return Optional.ofNullable(
        RedisClient.parseJson(
            Futures.await(redis.send(HGET, ShopperKeys.account(loginId), "account")),
            Account.class));
  }

  /**
   * Creates or updates an account under a lease, so that an attacker's concurrent password change
   * cannot overwrite the owner's reset. An update is saved only if it has a new security stamp, and
   * revokes the sessions of the previous one.
   */
  Account updateAccount(String loginId, Function<Optional<Account>, Account> update) {
    RedisLease lease = new RedisLease(redis, ShopperKeys.account(loginId) + ":lock", LEASE_TTL);
    if (!Futures.await(lease.tryAcquire())) {
      throw ErrorCode.UNAVAILABLE
          .withDetail("Another change to this account is in progress")
          .toException();
    }
    try {
      Optional<Account> stored = findAccount(loginId);
      Account updated = update.apply(stored);
      if (stored.isEmpty()) {
        recordStore.saveChanges(ShopperChange.of(updated));
      } else if (!stored.get().securityStamp().equals(updated.securityStamp())) {
        saveRevocation(
            ShopperChange.of(updated), ShopperChange.ofSignOut(stored.get().securityStamp()));
      }
      return updated;
    } finally {
      Futures.await(lease.release());
    }
  }

  void revokeSession(ShopperSession session) {
    saveRevocation(ShopperChange.ofSignOut(session.id()));
  }

  private void saveRevocation(ShopperChange... changes) {
    recordStore.saveChanges(changes);
    revokedSessions.invalidate();
  }
}
