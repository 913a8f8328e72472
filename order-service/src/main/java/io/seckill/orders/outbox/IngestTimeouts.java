package io.seckill.orders.outbox;

import java.time.Duration;

/** How long a request waits for Postgres to catch up with Redis. */
public final class IngestTimeouts {
  /** For a request that can respond with slightly stale data. */
  public static final Duration BEST_EFFORT = Duration.ofSeconds(2);

  /** For a request that needs current data. It is shorter than the calling service's timeout. */
  public static final Duration REQUIRED = Duration.ofSeconds(5);

  /** For an order export, where completeness matters more than latency. */
  public static final Duration EXPORT = Duration.ofMinutes(1);

  public static final Duration POLL_INTERVAL = Duration.ofMillis(10);

  private IngestTimeouts() {}
}
