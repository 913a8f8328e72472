package io.seckill.inventory.processor;

import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.sale.IngestPosition;
import io.seckill.domain.sale.SaleState;
import java.util.List;
import java.util.function.Consumer;

/** The durable state of a sale outside Redis. Its methods block. */
public interface RecoverySource {
  /** False for a sale that has never been written to Redis. */
  boolean wasPrewarmed(String saleId);

  /** Returns the last commit that order-service has read from the outbox. */
  IngestPosition getIngestPosition(String saleId);

  /** Ends {@code epoch} permanently, and returns the initial state of the next epoch. */
  SaleState startNextEpoch(String saleId, long epoch);

  /**
   * Passes the sale's orders, payments, waitlist entries and stock moves to {@code pageConsumer}.
   */
  void readEvents(String saleId, Consumer<List<SaleEvent>> pageConsumer);
}
