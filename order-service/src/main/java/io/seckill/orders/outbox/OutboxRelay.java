package io.seckill.orders.outbox;

import io.quarkus.runtime.StartupEvent;
import io.seckill.orders.ingest.CommitIngestor;
import io.seckill.orders.kafka.KafkaTransport;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.SaleKeys;
import io.seckill.redis.sale.SaleIndexReader;
import io.seckill.redis.topology.RedisTopology;
import io.seckill.redis.topology.ReplicaAckWaiter;
import io.seckill.runtime.concurrent.BackgroundLoops;
import io.seckill.runtime.concurrent.Futures;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Forwards the outbox of every live sale, round-robin, to Postgres or Kafka. */
@Singleton
final class OutboxRelay {
  /** Commits accumulate during this interval, so that a steady load needs few transactions. */
  private static final Duration POLL_INTERVAL = Duration.ofMillis(100);

  private final RedisClient redis;
  private final RedisTopology topology;
  private final SaleIndexReader saleIndex;
  private final CommitIngestor ingestor;
  private final KafkaTransport kafka;
  private final ReplicaAckWaiter replicaAckWaiter;
  private final Map<String, SaleOutboxForwarder> forwardersBySaleId = new ConcurrentHashMap<>();

  OutboxRelay(
      RedisClient redis,
      RedisTopology topology,
      SaleIndexReader saleIndex,
      CommitIngestor ingestor,
      KafkaTransport kafka) {
    this.redis = redis;
    this.topology = topology;
    this.saleIndex = saleIndex;
    this.ingestor = ingestor;
    this.kafka = kafka;
    this.replicaAckWaiter = new ReplicaAckWaiter(redis);
  }

  void startLoop(@Observes StartupEvent event, BackgroundLoops loops) {
    loops.start("sale-outbox-relay", POLL_INTERVAL, this::forwardAllSales);
  }

  /** Thread-safe: a request that waits for ingest also calls it. */
  SaleOutboxForwarder.Outcome forwardBatch(String saleId) {
    return forwardersBySaleId
        .computeIfAbsent(saleId, this::createForwarder)
        .forwardBatch(
            entries -> {
              if (kafka.isEnabled()) {
                kafka.publishEntries(saleId, entries);
              } else {
                ingestor.ingestEntries(saleId, entries);
              }
            });
  }

  private SaleOutboxForwarder createForwarder(String saleId) {
    return new SaleOutboxForwarder(
        redis, topology, replicaAckWaiter, new SaleKeys(saleId).outbox());
  }

  private boolean forwardAllSales() {
    Set<String> liveSaleIds = Futures.await(saleIndex.readLiveSaleIds());
    forwardersBySaleId.keySet().retainAll(liveSaleIds);
    boolean hasMoreEntries = false;
    RuntimeException failure = null;
    for (String saleId : liveSaleIds) {
      try {
        hasMoreEntries |= forwardBatch(saleId) == SaleOutboxForwarder.Outcome.MORE_ENTRIES;
      } catch (RuntimeException e) {
        failure = e;
      }
    }
    // Throwing pauses the loop for POLL_INTERVAL, which would slow the backlog of another sale.
    if (failure != null && !hasMoreEntries) {
      throw failure;
    }
    return hasMoreEntries;
  }
}
