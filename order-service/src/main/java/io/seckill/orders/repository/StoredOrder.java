package io.seckill.orders.repository;

import io.seckill.domain.order.Order;
import org.jspecify.annotations.Nullable;

/**
 * {@code sealedAllocation} is the allocation at the seal; null unless the order has changed since.
 */
public record StoredOrder(Order order, Order.@Nullable Allocation sealedAllocation) {}
