package io.seckill.inventory.processor;

import io.seckill.inventory.redis.DurabilityChecker;
import io.seckill.redis.client.RedisClient;
import java.time.Clock;

/**
 * The dependencies that all command loops of a process share.
 *
 * @param maxBacklog the number of events in a sale's outbox at which new orders are rejected
 */
record ProcessorContext(
    RedisClient redis,
    DurabilityChecker durabilityChecker,
    RecoverySource recoverySource,
    Clock clock,
    long maxBacklog) {}
