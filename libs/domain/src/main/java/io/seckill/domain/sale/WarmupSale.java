package io.seckill.domain.sale;

import java.util.UUID;

/** A synthetic one-item sale, used to JIT-compile the order path before real traffic arrives. */
public record WarmupSale(long units, SaleDefinition.PaymentMode payment) {
  public static final String SKU = "SKU-1";

  /** Not a valid first character of a real sale id or shopper id. */
  private static final String ID_PREFIX = "~";

  /** Returns an unguessable id for a warm-up sale, or a prefix for its shopper ids. */
  public static String generateId() {
    return ID_PREFIX + UUID.randomUUID();
  }

  /** Whether {@code id} belongs to a warm-up sale or to one of its shoppers. */
  public static boolean isWarmupId(String id) {
    return id.startsWith(ID_PREFIX);
  }
}
