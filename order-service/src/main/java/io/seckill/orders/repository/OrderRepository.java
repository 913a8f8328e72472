package io.seckill.orders.repository;

import static io.seckill.orders.jdbc.SqlColumns.toArrayLiteral;
import static io.seckill.orders.jdbc.SqlColumns.toLongArray;
import static io.seckill.orders.jdbc.SqlColumns.toTextArray;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Rejection;
import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.json.Json;
import io.seckill.domain.order.Order;
import io.seckill.domain.order.OrderIds;
import io.seckill.orders.jdbc.BulkSql;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes order rows. A query by shopper and sale appends an empty string to the sale id,
 * so that Postgres uses the index on the shopper instead of scanning the sale.
 */
@Singleton
public class OrderRepository implements PanacheRepositoryBase<OrderEntity, String> {
  /** A position in a shopper's orders, which are sorted by these fields in descending order. */
  public record ShopperOrderPosition(Instant createdAt, long placedSequence, String saleId) {}

  private final BulkSql sql;

  OrderRepository(BulkSql sql) {
    this.sql = sql;
  }

  public static Rejection createNotFoundRejection() {
    return ErrorCode.NOT_FOUND.withDetail("No such order");
  }

  public Optional<Order> findOrder(String orderId) {
    return OrderIds.parseSaleId(orderId) == null
        ? Optional.empty()
        : findByIdOptional(orderId).map(OrderEntity::toOrder);
  }

  public Optional<Order> findOrderPlacedAt(String saleId, String shopperId, long placedSequence) {
    return find(
            "shopperId = ?1 and saleId = ?2 and placedSequence = ?3",
            shopperId,
            saleId,
            placedSequence)
        .firstResultOptional()
        .map(OrderEntity::toOrder);
  }

  public boolean hasShopperOrder(String saleId, String shopperId) {
    return count("shopperId = ?1 and saleId || '' = ?2", shopperId, saleId) > 0;
  }

  /** Returns all orders of the shopper, oldest first. */
  public List<Order> findShopperOrders(String shopperId) {
    return toOrders(list("shopperId = ?1 order by createdAt, placedSequence", shopperId));
  }

  /** Returns the shopper's orders that precede {@code position}, newest first. */
  public List<Order> findShopperOrdersBefore(
      String shopperId, List<String> excludedSaleIds, ShopperOrderPosition position, int maxCount) {
    return toOrders(
        find(
"""
shopperId = ?1 and saleId not in ?2 and (createdAt, placedSequence, saleId) < (?3, ?4, ?5)
order by createdAt desc, placedSequence desc, saleId desc
""",
                shopperId,
                excludedSaleIds,
                position.createdAt(),
                position.placedSequence(),
                position.saleId())
            .page(0, maxCount)
            .list());
  }

  /**
   * Returns the sale's orders that have any of {@code shopperIds} and any of {@code
   * idempotencyKeys}.
   */
  public List<Order> findByIdempotencyKeys(
      String saleId, List<String> shopperIds, List<String> idempotencyKeys) {
    return shopperIds.isEmpty()
        ? List.of()
        : toOrders(
            list(
                "shopperId in ?1 and idempotencyKey in ?2 and saleId || '' = ?3",
                shopperIds,
                idempotencyKeys,
                saleId));
  }

  public Map<String, StoredOrder> readOrdersById(Collection<String> orderIds) {
    return sql.queryMap(
        "select * from sale_order where id = any(?::text[])",
        row -> OrderEntity.fromRow(row).toStoredOrder(),
        (Object) orderIds.toArray(String[]::new));
  }

  /**
   * Returns the orders placed in {@code range}, oldest first. The range bounds the cost of any
   * query plan.
   */
  public List<StoredOrder> readOrdersPlacedIn(String saleId, SequenceRange range) {
    return sql.queryList(
"""
select * from sale_order where sale = ? and placed_sequence > ? and placed_sequence <= ?
order by placed_sequence
""",
        row -> OrderEntity.fromRow(row).toStoredOrder(),
        saleId,
        range.afterSequence(),
        range.lastSequence());
  }

  /** {@code sqlCondition} follows {@code where}, and may include a sort order and a limit. */
  public List<Order> scanOrders(String sqlCondition, Object... arguments) {
    return sql.queryList(
        "select * from sale_order where " + sqlCondition,
        row -> OrderEntity.fromRow(row).toOrder(),
        arguments);
  }

  public void insertOrders(Collection<Order> orders) {
    if (orders.isEmpty()) {
      return;
    }
    sql.copyRows(
"""
sale_order (id, sale, placed_sequence, version, created_at, expires_at, shopper, key, skus,
            quantities, unit_prices, currency, state, allocation, payment_id, abandoned, address)
""",
        orders,
        order ->
            Arrays.asList(
                order.id(),
                order.saleId(),
                order.placedSequence(),
                order.version(),
                Instant.ofEpochMilli(order.createdAt()),
                order.expiresAt() == null ? null : Instant.ofEpochMilli(order.expiresAt()),
                order.shopperId(),
                order.idempotencyKey(),
                toArrayLiteral(order.lines(), Order.Line::sku),
                toArrayLiteral(order.lines(), Order.Line::quantity),
                toArrayLiteral(order.lines(), Order.Line::unitPrice),
                order.currency(),
                order.state().toText(),
                order.allocation().toText(),
                order.paymentId(),
                order.abandoned(),
                order.address() == null ? null : Json.toText(order.address())));
  }

  /**
   * Writes the mutable fields other than personal data. If {@code isSaleSealed}, keeps the
   * allocation at the seal.
   */
  public void updateOrders(Collection<Order> orders, boolean isSaleSealed) {
    if (orders.isEmpty()) {
      return;
    }
    int updatedCount =
        sql.update(
"""
update sale_order old
set state = new.state, allocation = new.allocation, payment_id = new.payment_id,
    abandoned = new.abandoned::boolean, version = new.version,
    sealed_allocation = case when ? then coalesce(old.sealed_allocation, old.allocation) end
from unnest(?::text[], ?::text[], ?::text[], ?::text[], ?::text[], ?::bigint[])
     new (id, state, allocation, payment_id, abandoned, version)
where old.id = new.id
""",
            isSaleSealed,
            toTextArray(orders, Order::id),
            toTextArray(orders, order -> order.state().toText()),
            toTextArray(orders, order -> order.allocation().toText()),
            toTextArray(orders, Order::paymentId),
            toTextArray(orders, Order::abandoned),
            toLongArray(orders, Order::version));
    if (updatedCount < orders.size()) {
      throw new IllegalStateException(
          "Postgres has only " + updatedCount + " of the " + orders.size() + " orders to update");
    }
  }

  /**
   * Applies {@link Order#anonymize} to the shopper's orders in the sale.
   *
   * @param version the sequence number of the erasure event; null to keep each order's version
   */
  public void anonymizeOrders(
      String saleId, SaleEvent.ShopperErased erasure, @Nullable Long version) {
    sql.update(
"""
update sale_order
set shopper = ?, key = '', address = null, version = coalesce(?::bigint, version),
    sealed_allocation = case when (select sealed from sale where id = ?)
                             then coalesce(sealed_allocation, allocation) end
where shopper = ? and sale || '' = ?
""",
        erasure.alias(),
        version,
        saleId,
        erasure.shopperId(),
        saleId);
  }

  private static List<Order> toOrders(List<OrderEntity> entities) {
    return entities.stream().map(OrderEntity::toOrder).toList();
  }
}
