package io.seckill.faultinjection.verification;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The responses that the shoppers of one sale received, recorded independently of the product.
 * Thread-safe.
 */
public final class ClientHistory {
  /** An order of one unit that was acknowledged with 201. */
  public record AcknowledgedOrder(String id, String key, String sku) {}

  private final Map<String, AcknowledgedOrder> ordersByKey = new HashMap<>();
  private final Set<String> cancelledOrderIds = new HashSet<>();
  private final Set<String> notFoundOrderIds = new HashSet<>();
  private final Set<String> unexpectedResponses = new TreeSet<>();
  private long lastOrderNanos = System.nanoTime();
  private long maxGapNanos;

  synchronized void recordOrder(AcknowledgedOrder order) {
    ordersByKey.put(order.key(), order);
    long now = System.nanoTime();
    maxGapNanos = Math.max(maxGapNanos, now - lastOrderNanos);
    lastOrderNanos = now;
  }

  synchronized void recordCancellation(AcknowledgedOrder order) {
    cancelledOrderIds.add(order.id());
  }

  /** Records that a later request for {@code order} returned 404. */
  synchronized void recordNotFound(AcknowledgedOrder order) {
    notFoundOrderIds.add(order.id());
  }

  synchronized void recordUnexpectedResponse(String description) {
    unexpectedResponses.add(description);
  }

  /** The longest time without a new order since this was last called. */
  public synchronized Duration getAndResetMaxGap() {
    Duration gap = Duration.ofNanos(Math.max(maxGapNanos, System.nanoTime() - lastOrderNanos));
    maxGapNanos = 0;
    return gap;
  }

  public synchronized int getOrderCount() {
    return ordersByKey.size();
  }

  /** Returns the responses that were neither expected nor retryable. */
  public synchronized List<String> getUnexpectedResponses() {
    return List.copyOf(unexpectedResponses);
  }

  synchronized List<AcknowledgedOrder> getOrders() {
    return List.copyOf(ordersByKey.values());
  }

  synchronized boolean wasCancelled(AcknowledgedOrder order) {
    return cancelledOrderIds.contains(order.id());
  }

  synchronized boolean wasNotFound(AcknowledgedOrder order) {
    return notFoundOrderIds.contains(order.id());
  }
}
