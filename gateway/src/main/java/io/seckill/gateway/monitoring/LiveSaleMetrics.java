package io.seckill.gateway.monitoring;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Metrics;
import io.quarkus.runtime.StartupEvent;
import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.SalePhase;
import io.seckill.domain.sale.SaleState;
import io.seckill.domain.sale.Stock;
import io.seckill.gateway.sale.LiveSale;
import io.seckill.gateway.sale.SaleRegistry;
import io.seckill.runtime.concurrent.Deadline;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.core.Future;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gauges over the sales that are not settled. They are totals, since a label per sale would have
 * unbounded cardinality. The sales are read only during a scrape, on a worker thread.
 */
@Singleton
final class LiveSaleMetrics {
  /** Long enough for all gauges of one scrape to share their samples. */
  private static final Duration SAMPLE_TTL = Duration.ofMillis(500);

  private record SaleSample(
      SaleState sale,
      SalePhase phase,
      IngestBacklogReader.Backlog backlog,
      long backlogAgeMillis) {}

  private final SaleRegistry sales;
  private final IngestBacklogReader backlogReader;
  private final Map<String, BacklogAgeTracker> ageTrackers = new ConcurrentHashMap<>();
  private final ReentrantLock sampleLock = new ReentrantLock();

  /** Null if Redis did not respond. */
  private @Nullable List<SaleSample> cachedSamples;

  private @Nullable Deadline cacheExpiry;
  private volatile long unreadableSaleCount;

  LiveSaleMetrics(SaleRegistry sales, IngestBacklogReader backlogReader) {
    this.sales = sales;
    this.backlogReader = backlogReader;
  }

  void registerGauges(@Observes StartupEvent event) {
    for (SalePhase phase : EnumSet.range(SalePhase.SCHEDULED, SalePhase.ENDED)) {
      registerGauge(
          "sales", "Sales", countSales(sample -> sample.phase() == phase), "state", phase.toText());
    }
    registerGauge("units", "Units in sales", sumUnits(Stock::available), "state", "available");
    registerGauge("units", "Units in sales", sumUnits(Stock::held), "state", "held");
    registerGauge("units", "Units in sales", sumUnits(Stock::sold), "state", "sold");
    registerGauge(
        "sales.rebuilt",
        "Sales that were rebuilt after the engine lost data",
        countSales(sample -> sample.sale().head().epoch() > Head.NONE.epoch()));
    registerGauge(
        "sales.unreadable",
        "Sales that cannot be read from the engine",
        samples -> unreadableSaleCount);
    registerGauge(
        "sales.unrecorded",
        "Sales for which order-service or Postgres does not respond",
        countSales(sample -> !sample.backlog().orderServiceAvailable()));
    registerGauge(
        "backlog.events",
        "Events that Postgres has yet to apply",
        samples -> samples.mapToLong(sample -> sample.backlog().eventCount()).sum());
    registerGauge(
        "backlog.age.seconds",
        "Time since the oldest unapplied event was first scraped",
        samples -> samples.mapToLong(SaleSample::backlogAgeMillis).max().orElse(0) / 1000.0);
  }

  private void registerGauge(
      String name,
      String description,
      Function<Stream<SaleSample>, Number> aggregator,
      String... tags) {
    Gauge.builder(
            "seckill." + name,
            () -> {
              List<SaleSample> samples = getSamples();
              return samples == null
                  ? Double.NaN
                  : aggregator.apply(samples.stream()).doubleValue();
            })
        .description(description)
        .tags(tags)
        .register(Metrics.globalRegistry);
  }

  private static Function<Stream<SaleSample>, Number> countSales(Predicate<SaleSample> predicate) {
    return samples -> samples.filter(predicate).count();
  }

  private static Function<Stream<SaleSample>, Number> sumUnits(ToLongFunction<Stock> unitCount) {
    return samples ->
        samples
            .flatMap(sample -> sample.sale().stock().values().stream())
            .mapToLong(unitCount)
            .sum();
  }

  private @Nullable List<SaleSample> getSamples() {
    sampleLock.lock();
    try {
      if (cacheExpiry == null || cacheExpiry.isExpired()) {
        List<String> saleIds = Futures.await(sales.listLiveSaleIds().otherwiseEmpty());
        cachedSamples = saleIds == null ? null : sampleSales(saleIds);
        cacheExpiry = Deadline.after(SAMPLE_TTL);
      }
      return cachedSamples;
    } finally {
      sampleLock.unlock();
    }
  }

  private List<SaleSample> sampleSales(List<String> saleIds) {
    ageTrackers.keySet().retainAll(saleIds);
    List<Future<Optional<SaleSample>>> reads =
        saleIds.stream()
            .map(saleId -> Futures.runOnVirtualThread(() -> sampleSale(saleId)))
            .toList();
    // One unreadable sale must not hide the other sales from the alerts.
    Futures.await(Future.join(reads).otherwiseEmpty());
    unreadableSaleCount = reads.stream().filter(Future::failed).count();
    return reads.stream()
        .filter(Future::succeeded)
        .flatMap(read -> read.result().stream())
        .toList();
  }

  /** Returns an empty result if the sale has been settled since it was listed. */
  private Optional<SaleSample> sampleSale(String saleId) {
    if (!(Futures.await(sales.getSale(saleId)) instanceof LiveSale sale)) {
      return Optional.empty();
    }
    SaleState state = Futures.await(sale.getState());
    long nowMillis = sale.getRedisTimeMillis();
    IngestBacklogReader.Backlog backlog = backlogReader.readBacklog(state);
    long backlogAgeMillis =
        ageTrackers
            .computeIfAbsent(saleId, ignored -> new BacklogAgeTracker())
            .updateAgeMillis(state.head().sequence(), backlog.eventCount(), nowMillis);
    return Optional.of(
        new SaleSample(state, state.getPhaseAt(nowMillis), backlog, backlogAgeMillis));
  }
}
