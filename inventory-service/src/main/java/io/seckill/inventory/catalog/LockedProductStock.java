package io.seckill.inventory.catalog;

import static java.util.Objects.requireNonNull;

import io.quarkus.panache.common.Sort;
import io.seckill.domain.error.ErrorCode;
import jakarta.persistence.LockModeType;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Debits and credits the stock of locked product rows, within the caller's transaction. */
public final class LockedProductStock {
  private final Map<String, ProductEntity> products = new HashMap<>();

  private LockedProductStock() {}

  /** Locks the products in SKU order, so that two transactions cannot deadlock. */
  public static LockedProductStock lockProducts(Collection<String> skus) {
    LockedProductStock lockedStock = new LockedProductStock();
    ProductEntity.<ProductEntity>find("sku in ?1", Sort.by("sku"), skus)
        .withLock(LockModeType.PESSIMISTIC_WRITE)
        .list()
        .forEach(product -> lockedStock.products.put(product.sku, product));
    return lockedStock;
  }

  public @Nullable ProductEntity findProduct(String sku) {
    return products.get(sku);
  }

  /**
   * Subtracts {@code units}, which may be negative. Throws {@code NOT_ENOUGH} if the stock is
   * lower.
   */
  public void debitUnits(String sku, long units) {
    ProductEntity product = requireNonNull(products.get(sku), sku);
    if (product.stock < units) {
      throw ErrorCode.NOT_ENOUGH
          .withDetail(
              "The stock of product "
                  + sku
                  + " is "
                  + product.stock
                  + ", but "
                  + units
                  + " are needed")
          .toException();
    }
    product.stock -= units;
  }

  public void creditUnits(String sku, long units) {
    debitUnits(sku, -units);
  }
}
