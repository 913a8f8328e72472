package io.seckill.orders.outbox;

import io.seckill.redis.client.RedisClient;
import io.seckill.redis.lease.RedisLease;
import io.seckill.redis.outbox.OutboxReader;
import io.seckill.redis.topology.RedisTopology;
import io.seckill.redis.topology.ReplicaAckWaiter;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/**
 * Forwards one sale's outbox in batches whose size adapts to the size of its commits. Thread-safe.
 */
final class SaleOutboxForwarder {
  enum Outcome {
    EMPTIED,
    MORE_ENTRIES,

    /** Another reader holds the lease. */
    LEASE_HELD
  }

  private static final int MIN_BATCH_SIZE = 16;
  private static final int MAX_BATCH_SIZE = 1024;
  private static final long TARGET_BATCH_BYTES = 2 << 20;
  private static final Duration LEASE_TTL = Duration.ofSeconds(3);

  private final RedisClient redis;
  private final RedisTopology topology;
  private final ReplicaAckWaiter replicaAckWaiter;
  private final String outboxKey;
  private final String leaseKey;
  private final OutboxReader reader;
  private volatile int nextBatchSize = MIN_BATCH_SIZE;

  SaleOutboxForwarder(
      RedisClient redis,
      RedisTopology topology,
      ReplicaAckWaiter replicaAckWaiter,
      String outboxKey) {
    this.redis = redis;
    this.topology = topology;
    this.replicaAckWaiter = replicaAckWaiter;
    this.outboxKey = outboxKey;
    this.leaseKey = outboxKey + ":reader";
    this.reader = OutboxReader.ofList(redis, outboxKey);
  }

  /** Passes the oldest entries to {@code sink}, and removes them after it returns. */
  Outcome forwardBatch(Consumer<List<byte[]>> sink) {
    if (reader.countEntries() == 0) {
      return Outcome.EMPTIED;
    }
    // A new token for each call, so that the lease also excludes this instance's other threads.
    RedisLease lease = new RedisLease(redis, leaseKey, LEASE_TTL);
    // The lease only avoids duplicate work. Redis rejects it at maxmemory, when draining matters
    // most.
    if (!Futures.await(lease.tryAcquire().otherwise(true))) {
      return Outcome.LEASE_HELD;
    }
    try {
      return forwardEntries(nextBatchSize, sink);
    } finally {
      Futures.await(lease.release());
    }
  }

  private Outcome forwardEntries(int batchSize, Consumer<List<byte[]>> sink) {
    // If this batch fails, for example by a read timeout, the next one has the minimum size.
    nextBatchSize = MIN_BATCH_SIZE;
    List<byte[]> entries = reader.readEntries(batchSize, this::sendReplicatedRead);
    if (entries.isEmpty()) {
      return Outcome.EMPTIED;
    }
    sink.accept(entries);
    reader.acknowledge(entries);
    long meanBytes = entries.stream().mapToLong(entry -> entry.length).sum() / entries.size() + 1;
    nextBatchSize =
        Math.clamp(
            Math.min(TARGET_BATCH_BYTES / meanBytes, 2L * entries.size()),
            MIN_BATCH_SIZE,
            MAX_BATCH_SIZE);
    return entries.size() < batchSize ? Outcome.EMPTIED : Outcome.MORE_ENTRIES;
  }

  /**
   * Returns only entries that would survive a failover. If Postgres had a commit that the next
   * master lacks, it would classify that master's commits as a fork.
   */
  private Response sendReplicatedRead(Request readRequest) {
    int replicaCount = topology.getServerRun(outboxKey).requiredReplicas();
    return replicaCount == 0
        ? Futures.await(redis.send(readRequest))
        : replicaAckWaiter.sendAndWait(
            List.of(
                readRequest,
                RedisClient.buildRequest(Command.PEXPIRE, leaseKey, LEASE_TTL.toMillis())),
            replicaCount);
  }
}
