package io.seckill.orders.outbox;

import static io.seckill.orders.outbox.IngestTimeouts.POLL_INTERVAL;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.RejectionException;
import io.seckill.domain.error.Validation;
import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.IngestPosition;
import io.seckill.orders.ingest.CommitIngestor;
import io.seckill.orders.kafka.KafkaTransport;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.sale.SaleIndexReader;
import io.seckill.redis.sale.SaleReader;
import io.seckill.runtime.concurrent.Deadline;
import io.seckill.runtime.concurrent.Futures;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/** Blocks a request until Postgres has the commits that Redis had when the request arrived. */
@Singleton
public final class IngestBarrier {
  private final RedisClient redis;
  private final SaleIndexReader saleIndex;
  private final OutboxRelay relay;
  private final CommitIngestor ingestor;
  private final KafkaTransport kafka;

  IngestBarrier(
      RedisClient redis,
      SaleIndexReader saleIndex,
      OutboxRelay relay,
      CommitIngestor ingestor,
      KafkaTransport kafka) {
    this.redis = redis;
    this.saleIndex = saleIndex;
    this.relay = relay;
    this.ingestor = ingestor;
    this.kafka = kafka;
  }

  public static RejectionException createLagException(String saleId) {
    return ErrorCode.UNAVAILABLE
        .withDetail("Postgres has not yet applied the latest commits of sale " + saleId)
        .toException();
  }

  public boolean tryAwaitSaleApplied(String saleId) {
    return tryAwaitSaleApplied(saleId, IngestTimeouts.BEST_EFFORT);
  }

  /**
   * Returns false after {@code timeout}, if commits are parked, or if Redis or Kafka is
   * unavailable.
   */
  public boolean tryAwaitSaleApplied(String saleId, Duration timeout) {
    return evaluateConditionIfAvailable(
        () ->
            !Validation.isId(saleId)
                || (awaitSaleIngested(saleId, Deadline.after(timeout))
                    && !ingestor.hasParkedCommits(saleId)));
  }

  public boolean tryAwaitAllSalesIngested() {
    return evaluateConditionIfAvailable(
        () -> awaitAllSalesIngested(Deadline.after(IngestTimeouts.BEST_EFFORT)));
  }

  /** Returns true once the current head of every live sale is applied or parked. */
  public boolean awaitAllSalesIngested(Deadline deadline) {
    return Futures.await(saleIndex.readLiveSaleIds()).stream()
        .allMatch(saleId -> awaitSaleIngested(saleId, deadline));
  }

  /** Returns true once neither the outbox nor Kafka has a commit of the sale. */
  public boolean awaitQueueDrained(String saleId, Deadline deadline) {
    return deadline.waitUntil(POLL_INTERVAL, createDrainCondition(saleId)::getAsBoolean);
  }

  /**
   * Returns the last commit that left the outbox, after waiting for those in Kafka to be ingested.
   */
  public IngestPosition awaitPosition(String saleId) {
    if (!Deadline.after(IngestTimeouts.REQUIRED)
        .waitUntil(POLL_INTERVAL, kafka.createBarrier()::getAsBoolean)) {
      throw createLagException(saleId);
    }
    return ingestor.getPosition(saleId);
  }

  /** Returns true once the current head in Redis is applied or parked, or the queue is drained. */
  private boolean awaitSaleIngested(String saleId, Deadline deadline) {
    Head targetHead = Futures.await(new SaleReader(redis, saleId).readHead());
    if (targetHead == null) {
      return awaitQueueDrained(saleId, deadline);
    }
    BooleanSupplier isDrained = createDrainCondition(saleId);
    return deadline.waitUntil(
        POLL_INTERVAL,
        () -> {
          Head ingestedHead = ingestor.getPosition(saleId).head();
          return (ingestedHead.epoch() == targetHead.epoch()
                  && ingestedHead.sequence() >= targetHead.sequence())
              || isDrained.getAsBoolean();
        });
  }

  /**
   * Each evaluation forwards one batch. Kafka's end offsets are read only after the outbox is
   * empty.
   */
  private BooleanSupplier createDrainCondition(String saleId) {
    BooleanSupplier isKafkaConsumed = kafka.createBarrier();
    AtomicBoolean isOutboxEmptied = new AtomicBoolean();
    return () -> {
      isOutboxEmptied.set(
          isOutboxEmptied.get()
              || relay.forwardBatch(saleId) == SaleOutboxForwarder.Outcome.EMPTIED);
      return isOutboxEmptied.get() && isKafkaConsumed.getAsBoolean();
    };
  }

  private static boolean evaluateConditionIfAvailable(BooleanSupplier condition) {
    try {
      return condition.getAsBoolean();
    } catch (RejectionException e) {
      return false;
    }
  }
}
