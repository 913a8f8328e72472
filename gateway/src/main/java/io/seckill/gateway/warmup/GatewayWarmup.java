package io.seckill.gateway.warmup;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.seckill.gateway.config.GatewayConfig;
import io.seckill.gateway.sale.LiveSale;
import io.seckill.gateway.sale.SaleRegistry;
import io.seckill.runtime.concurrent.Deadline;
import io.seckill.runtime.concurrent.Futures;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Runs synthetic load before the gateway reports ready, since JIT compilation needs many seconds of
 * traffic and a real sale is shorter than that. Real requests are served meanwhile.
 */
@Readiness
@Singleton
final class GatewayWarmup implements HealthCheck {
  private static final Logger LOG = Logger.getLogger(GatewayWarmup.class);

  /** inventory-service may still be starting. */
  private static final Duration DEPENDENCY_TIMEOUT = Duration.ofSeconds(30);

  private static final Duration POLL_INTERVAL = Duration.ofMillis(200);

  /**
   * The warm-up stops after this many events in real sales, so that it does not compete with them
   * for CPU.
   */
  private static final long MAX_REAL_EVENTS = 200;

  private final Duration duration;
  private final WarmupLoadRunner loadRunner;
  private final SaleRegistry sales;
  private volatile boolean finished;

  // Accessed only by the warm-up thread.
  private long initialEventCount;
  private @Nullable Exception lastProbeFailure;

  GatewayWarmup(GatewayConfig config, WarmupLoadRunner loadRunner, SaleRegistry sales) {
    this.duration = Duration.ofSeconds(config.warmUpSeconds());
    this.loadRunner = loadRunner;
    this.sales = sales;
    this.finished = !duration.isPositive();
  }

  void startWarmup(@Observes StartupEvent event) {
    if (!finished) {
      // A platform thread, since the load generator is CPU-bound and would occupy a carrier thread.
      Thread.ofPlatform().daemon().name("warm-up").start(this::runWarmup);
    }
  }

  void stopWarmup(@Observes ShutdownEvent event) {
    finished = true;
  }

  @Override
  public HealthCheckResponse call() {
    return HealthCheckResponse.named("warm-up").status(finished).build();
  }

  private void runWarmup() {
    try {
      if (Deadline.after(DEPENDENCY_TIMEOUT)
          .waitUntil(POLL_INTERVAL, () -> finished || probeDependencies())) {
        LOG.infof("Warmed up with %d synthetic orders", runSales());
      } else {
        logAbort(lastProbeFailure);
      }
    } catch (IOException | RuntimeException e) {
      logAbort(e);
    } finally {
      finished = true;
    }
  }

  /** Returns whether a synthetic sale can be run, and records {@link #initialEventCount}. */
  private boolean probeDependencies() {
    try {
      initialEventCount = countRealEvents();
      loadRunner.runSale(Duration.ZERO);
      return true;
    } catch (IOException | RuntimeException e) {
      lastProbeFailure = e;
      return false;
    }
  }

  /** Returns the number of orders placed. */
  private int runSales() throws IOException {
    int orderCount = 0;
    Deadline deadline = Deadline.after(duration);
    while (!finished
        && !deadline.isExpired()
        && countRealEvents() - initialEventCount < MAX_REAL_EVENTS) {
      orderCount += loadRunner.runSale(deadline.getRemaining());
    }
    return orderCount;
  }

  private long countRealEvents() {
    long eventCount = 0;
    for (String saleId : Futures.await(sales.listLiveSaleIds())) {
      if (Futures.await(sales.getSale(saleId)) instanceof LiveSale sale) {
        eventCount += Futures.await(sale.getState()).head().sequence();
      }
    }
    return eventCount;
  }

  private static void logAbort(@Nullable Exception cause) {
    LOG.warn("The warm-up was aborted, so the first seconds under load will be slower: " + cause);
  }
}
