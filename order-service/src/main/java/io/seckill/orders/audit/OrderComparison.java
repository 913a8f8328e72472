package io.seckill.orders.audit;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.domain.json.Json;
import io.seckill.domain.order.Order;
import io.seckill.domain.sale.Head;
import io.seckill.orders.jdbc.BulkSql;
import io.seckill.orders.repository.OrderRepository;
import io.seckill.orders.repository.SaleCheckpoint;
import io.seckill.orders.repository.StoredOrder;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.sale.SaleReader;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.redis.client.Response;
import java.util.BitSet;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares the orders in Redis, which keep changing, with a Postgres snapshot. If an order's
 * version is above the checkpoint, only its immutable fields are compared. Memory use is one bit
 * per event.
 */
final class OrderComparison {
  private final BulkSql sql;
  private final OrderRepository orders;
  private final SaleCheckpoint checkpoint;
  private final AuditDifferences differences;

  /** The placed sequence numbers of the orders that are in both stores. */
  private final BitSet matchedSequences = new BitSet();

  private @Nullable Order highestVersionOrder;

  OrderComparison(
      BulkSql sql,
      OrderRepository orders,
      SaleCheckpoint checkpoint,
      AuditDifferences differences) {
    this.sql = sql;
    this.orders = orders;
    this.checkpoint = checkpoint;
    this.differences = differences;
  }

  void compareOrders(SaleReader reader) {
    reader.scanOrders(this::comparePage);
    Head redisHead = Futures.await(reader.readHead());
    if (highestVersionOrder != null
        && redisHead != null
        && highestVersionOrder.version() > redisHead.sequence()) {
      differences.addMessage(
          "Order "
              + highestVersionOrder.id()
              + " in the engine has version "
              + highestVersionOrder.version()
              + ", which is above the head sequence "
              + redisHead.sequence()
              + ".");
    }
    sql.forEachRow(
        "select placed_sequence, id from sale_order where sale = ?",
        row ->
            isMatchedSequence(row.getLong(1))
                ? Optional.<String>empty()
                : Optional.of(row.getString(2)),
        unmatchedId ->
            unmatchedId.ifPresent(
                orderId ->
                    differences.addMessage(
                        "Order " + orderId + " is in Postgres but not in the engine.")),
        reader.getSaleId());
  }

  private void comparePage(Map<String, Response> jsonByOrderId) {
    Map<String, StoredOrder> storedOrders = orders.readOrdersById(jsonByOrderId.keySet());
    jsonByOrderId.forEach(
        (orderId, json) -> {
          StoredOrder storedOrder = storedOrders.get(orderId);
          if (storedOrder != null && isAppliedSequence(storedOrder.order().placedSequence())) {
            matchedSequences.set((int) storedOrder.order().placedSequence());
          }
          Order redisOrder = tryParseOrder(json);
          if (redisOrder == null) {
            differences.addMessage("Order " + orderId + " cannot be read in the engine.");
          } else {
            compareOrder(orderId, redisOrder, storedOrder);
          }
        });
  }

  private void compareOrder(String orderId, Order redisOrder, @Nullable StoredOrder storedOrder) {
    if (highestVersionOrder == null || redisOrder.version() > highestVersionOrder.version()) {
      highestVersionOrder = redisOrder;
    }
    long appliedSequence = checkpoint.head().sequence();
    if (storedOrder == null) {
      if (redisOrder.placedSequence() <= appliedSequence
          || redisOrder.version() < redisOrder.placedSequence()) {
        differences.addMessage("Order " + orderId + " is in the engine but not in Postgres.");
      }
      return;
    }
    Order expectedOrder = storedOrder.order();
    Order.Allocation sealedAllocation = storedOrder.sealedAllocation();
    if (checkpoint.sealed() && sealedAllocation != null) {
      expectedOrder = copyMutableFields(redisOrder, expectedOrder, sealedAllocation);
    } else if (redisOrder.version() > appliedSequence) {
      expectedOrder = copyMutableFields(redisOrder, expectedOrder, redisOrder.allocation());
    }
    if (!expectedOrder.equals(redisOrder)) {
      differences.addMessage(
          "Order "
              + orderId
              + " differs between the engine and Postgres in "
              + listDifferingFields(redisOrder, expectedOrder)
              + ".");
    }
  }

  /**
   * Returns {@code target} with {@code allocation}, and with its other mutable fields from {@code
   * source}.
   */
  private static Order copyMutableFields(Order source, Order target, Order.Allocation allocation) {
    return new Order(
        target.id(),
        target.saleId(),
        source.shopperId(),
        source.idempotencyKey(),
        target.lines(),
        target.currency(),
        source.address(),
        target.createdAt(),
        target.expiresAt(),
        source.state(),
        allocation,
        source.paymentId(),
        source.abandoned(),
        target.placedSequence(),
        source.version());
  }

  /**
   * Omits the values: an audit report is stored permanently, so it must contain no personal data.
   */
  private static String listDifferingFields(Order actual, Order expectedOrder) {
    JsonNode actualJson = Json.MAPPER.valueToTree(actual);
    JsonNode expectedJson = Json.MAPPER.valueToTree(expectedOrder);
    return Stream.concat(actualJson.propertyStream(), expectedJson.propertyStream())
        .map(Map.Entry::getKey)
        .distinct()
        .filter(name -> !actualJson.path(name).equals(expectedJson.path(name)))
        .collect(Collectors.joining(", "));
  }

  private boolean isAppliedSequence(long sequence) {
    return sequence > 0 && sequence <= Math.min(checkpoint.head().sequence(), Integer.MAX_VALUE);
  }

  private boolean isMatchedSequence(long placedSequence) {
    return isAppliedSequence(placedSequence) && matchedSequences.get((int) placedSequence);
  }

  private static @Nullable Order tryParseOrder(Response json) {
    try {
      return RedisClient.parseJson(json, Order.class);
    } catch (IllegalArgumentException e) {
      return null;
    }
  }
}
