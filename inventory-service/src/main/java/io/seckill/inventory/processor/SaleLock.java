package io.seckill.inventory.processor;

import io.seckill.domain.error.ErrorCode;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.SaleKeys;
import io.seckill.redis.lease.RedisLease;
import io.seckill.runtime.concurrent.BackgroundLoop;
import io.seckill.runtime.concurrent.Futures;
import java.time.Duration;
import java.util.UUID;

/**
 * A sale's distributed lock, which each commit renews. Its token starts with the owner's address,
 * so that other instances can forward commands there.
 */
final class SaleLock {
  private final String saleId;
  private final RedisLease lease;
  private volatile long renewedAtNanos;
  private volatile boolean released;

  SaleLock(RedisClient redis, SaleKeys keys, String address, Duration ttl) {
    this.saleId = keys.saleId();
    this.lease = new RedisLease(redis, keys.lock(), address + " " + UUID.randomUUID(), ttl);
    this.renewedAtNanos = System.nanoTime() - ttl.toNanos();
  }

  String getToken() {
    return lease.getToken();
  }

  long getTtlMillis() {
    return lease.getTtl().toMillis();
  }

  /** Acquires or renews the lease, or throws {@link NotLockOwnerException}. */
  void acquire() {
    if (released) {
      throw ErrorCode.UNAVAILABLE
          .withDetail("The command loop of sale " + saleId + " has stopped")
          .toException();
    }
    String ownerToken = Futures.await(lease.acquireOrGetOwner());
    if (!ownerToken.equals(getToken())) {
      throw new NotLockOwnerException(
          ownerToken.substring(0, Math.max(0, ownerToken.indexOf(' '))));
    }
    recordRenewal();
  }

  /**
   * Renews the lease until the returned loop is closed, for an owner that waits for another
   * service.
   */
  BackgroundLoop startRenewal() {
    return new BackgroundLoop(
            "sale-lock-renewal",
            saleId,
            lease.getTtl().dividedBy(4),
            () -> {
              Futures.await(lease.renew());
              return false;
            })
        .start();
  }

  void recordRenewal() {
    renewedAtNanos = System.nanoTime();
  }

  /** An estimate that saves a round trip. Correctness depends only on the fence. */
  boolean isLikelyHeld() {
    return System.nanoTime() - renewedAtNanos < lease.getTtl().toNanos();
  }

  /** Releases the lock permanently. If Redis does not respond, the lease expires. */
  void release() {
    released = true;
    if (isLikelyHeld()) {
      Futures.await(lease.release());
    }
  }
}
