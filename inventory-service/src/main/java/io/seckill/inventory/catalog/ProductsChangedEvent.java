package io.seckill.inventory.catalog;

import java.util.Set;

/** Fired once an edit of these products has been committed. */
public record ProductsChangedEvent(Set<String> skus) {}
