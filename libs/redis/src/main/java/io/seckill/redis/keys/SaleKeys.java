package io.seckill.redis.keys;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/**
 * The names of a sale's Redis keys. The hash tag keeps them in one Cluster slot. The names are a
 * stored format.
 */
public record SaleKeys(String saleId) {
  /** Set: the ids of the sales that are stored in Redis. */
  public static final String LIVE_SALES = "sales:live";

  /** Hash: id to the last page of each settled sale. */
  public static final String SETTLED_SALES = "sales:settled";

  /**
   * String: exists once {@link #LIVE_SALES} and {@link #SETTLED_SALES} have been verified against
   * Postgres.
   */
  public static final String SALE_LISTS_VERIFIED = "sales:complete";

  /** Channel: the id of a sale whose cached state must be invalidated. */
  public static final String INVALIDATION_CHANNEL = "sales:changes";

  /** String: the last commit, which the next commit's fence compares. */
  public String head() {
    return buildKey("head");
  }

  /** String with expiry: the one instance that may commit. */
  public String lock() {
    return buildKey("lock");
  }

  public String definition() {
    return buildKey("terms");
  }

  public String status() {
    return buildKey("status");
  }

  /** List: the SKUs, in the merchant's order. */
  public String products() {
    return buildKey("products");
  }

  /** Hash with expiry: a product's details, for display. */
  public String product(String sku) {
    return buildKey("product:" + sku);
  }

  /** Sorted set: SKU to available units. */
  public String stock() {
    return buildKey("stock");
  }

  /** Hash: SKU to its total, held, sold and waitlist counts. */
  public String counts() {
    return buildKey("counts");
  }

  /** Hash: order id to order. */
  public String ordersById() {
    return buildKey("ledger");
  }

  /** Set: the ids of a shopper's orders. */
  public String shopperOrderIds(String shopperId) {
    return buildKey("orders:" + shopperId);
  }

  /** Hash: shopper id to their usage of the limits. */
  public String shopperQuotas() {
    return buildKey("accounts");
  }

  /** Hash: shopper and idempotency key to order id. */
  public String idempotencyKeys() {
    return buildKey("replays");
  }

  /** Append-only list: for each commit, the hashes of its first-time buyers. */
  public String buyerHashes() {
    return buildKey("buyers");
  }

  /** Sorted set: held order id to the end of its grace period. */
  public String holds() {
    return buildKey("holds");
  }

  /** Hash: payment id to payment. */
  public String payments() {
    return buildKey("payments");
  }

  /** Hash: shopper id to waitlist entry. */
  public String waitlistEntries() {
    return buildKey("places");
  }

  /** Sorted set: shopper id to score, for the waitlist entries that request {@code sku}. */
  public String waitlist(String sku) {
    return buildKey("waitlist:" + sku);
  }

  /** List: the log from which gateways compute the waiting room's state. */
  public String waitingRoomLog() {
    return buildKey("queue");
  }

  /** String: incremented when an entry of the waiting room log is rewritten. */
  public String waitingRoomLogVersion() {
    return buildKey("queue-edition");
  }

  /** String with expiry: the lease for reloading product details from Postgres. */
  public String productRefillLease() {
    return buildKey("refill");
  }

  /** Hash: the stock moves that were applied, by id. */
  public String stockMoves() {
    return buildKey("moves");
  }

  /** String: the last allocated order number. */
  public String orderNumberCounter() {
    return buildKey("order-numbers");
  }

  /** String: the run id of the server on which the head was last checked against the queue. */
  public String verifiedRunId() {
    return buildKey("checked");
  }

  /** List: commits not yet written to Postgres or Kafka, oldest first. */
  public String outbox() {
    return buildKey("outbox");
  }

  /**
   * Returns every key of the sale except {@link #lock}, {@link #productRefillLease} and {@link
   * #shopperOrderIds}.
   */
  public List<String> listAllKeys(Collection<String> skus) {
    List<String> allKeys =
        new ArrayList<>(
            List.of(
                head(),
                definition(),
                status(),
                products(),
                stock(),
                counts(),
                ordersById(),
                shopperQuotas(),
                idempotencyKeys(),
                buyerHashes(),
                holds(),
                payments(),
                waitlistEntries(),
                waitingRoomLog(),
                waitingRoomLogVersion(),
                stockMoves(),
                orderNumberCounter(),
                verifiedRunId(),
                outbox()));
    skus.forEach(sku -> Collections.addAll(allKeys, product(sku), waitlist(sku)));
    return allKeys;
  }

  private String buildKey(String name) {
    return "sale:{" + saleId + "}:" + name;
  }
}
