package io.seckill.inventory.config;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;

/** The settings of inventory-service. */
@ConfigMapping(prefix = "seckill")
public interface InventoryConfig {
  /**
   * The {@code host:port} to which other instances forward commands while this one owns a sale's
   * lock.
   */
  String advertisedAddress();

  /** The number of events in a sale's outbox at which new orders are rejected with 503. */
  @WithDefault("500000")
  long maxBacklog();

  /** Whether to accept a Redis whose settings can lose acknowledged writes. */
  @WithDefault("false")
  boolean allowLossyStore();
}
