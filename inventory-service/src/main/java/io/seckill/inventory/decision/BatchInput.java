package io.seckill.inventory.decision;

import io.seckill.domain.sale.SaleState;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The state on which one batch is decided, read at one head.
 *
 * @param sale null if Redis has no such sale
 * @param nowMillis the Redis server time, in epoch milliseconds
 * @param outboxFull whether the outbox is over its limit, so that new orders and entries are
 *     rejected
 * @param expiredOrderIds held orders whose grace period may have ended
 * @param waitlistPages for each SKU offered to the waitlist, the next {@link #PAGE_SIZE} shopper
 *     ids
 * @param orderIdsByShopper the order ids of each shopper who is being erased
 * @param records the records that {@link ReadSetResolver} requested
 */
public record BatchInput(
    @Nullable SaleState sale,
    long nowMillis,
    boolean outboxFull,
    List<String> expiredOrderIds,
    Map<String, List<String>> waitlistPages,
    Map<String, List<String>> orderIdsByShopper,
    RecordSet records) {

  /**
   * The maximum number of expired holds, or waitlist entries per SKU, in a batch. It bounds order
   * latency.
   */
  public static final int PAGE_SIZE = 500;
}
