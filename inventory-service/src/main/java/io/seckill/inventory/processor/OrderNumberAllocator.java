package io.seckill.inventory.processor;

import io.seckill.domain.sale.Head;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.SaleKeys;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.redis.client.Command;

/**
 * Allocates order numbers from blocks reserved in Redis. A number is never reused, even after a
 * failed commit, since that commit may have been applied.
 */
final class OrderNumberAllocator {
  private static final int BLOCK_SIZE = 10_000;

  private final RedisClient redis;
  private final SaleKeys keys;
  private long epoch;
  private long nextNumber;
  private long blockEnd;

  OrderNumberAllocator(RedisClient redis, SaleKeys keys) {
    this.redis = redis;
    this.keys = keys;
  }

  /** Returns the first of {@code count} consecutive numbers. */
  long allocateNumbers(Head head, int count) {
    if (head.epoch() != epoch || nextNumber + count > blockEnd) {
      int blockSize = Math.max(BLOCK_SIZE, count);
      blockEnd =
          Futures.await(redis.send(Command.INCRBY, keys.orderNumberCounter(), blockSize)).toLong()
              + 1;
      nextNumber = blockEnd - blockSize;
      epoch = head.epoch();
    }
    nextNumber += count;
    return nextNumber - count;
  }
}
