package io.seckill.orders.feed;

import io.quarkus.runtime.StartupEvent;
import io.seckill.domain.sale.SaleDefinition;
import io.seckill.orders.jdbc.Transactions;
import io.seckill.orders.repository.SaleRepository;
import io.seckill.orders.shopper.ShopperRecordRepository;
import io.seckill.runtime.concurrent.BackgroundLoops;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * Fills shoppers' feeds from Postgres, off the order path. An advisory lock serialises the
 * instances, which share their progress through Postgres.
 */
@Singleton
final class FeedFanoutJob {
  private final Transactions transactions;
  private final SaleRepository sales;
  private final ShopperRecordRepository records;
  private final FeedFanoutCursorRepository cursors;
  private final UpcomingSaleNotifier upcomingSaleNotifier;
  private final WaitlistPromotionNotifier promotionNotifier;

  /** The revision of each sale whose cursors are complete. Only the loop's thread uses it. */
  private Map<String, Long> preparedRevisions = Map.of();

  FeedFanoutJob(
      Transactions transactions,
      SaleRepository sales,
      ShopperRecordRepository records,
      FeedFanoutCursorRepository cursors,
      UpcomingSaleNotifier upcomingSaleNotifier,
      WaitlistPromotionNotifier promotionNotifier) {
    this.transactions = transactions;
    this.sales = sales;
    this.records = records;
    this.cursors = cursors;
    this.upcomingSaleNotifier = upcomingSaleNotifier;
    this.promotionNotifier = promotionNotifier;
  }

  void startLoop(@Observes StartupEvent event, BackgroundLoops loops) {
    loops.start("feed-fanout", Duration.ofSeconds(1), this::runBatch);
  }

  private boolean runBatch() {
    Map<String, Long> newPreparedRevisions = new HashMap<>();
    boolean hasMoreWork =
        transactions.call(
            () -> {
              // Also excludes an erasure, which a concurrent push would partly undo.
              records.lockRecords();
              Map<String, SaleDefinition> definitions = new HashMap<>();
              Function<String, SaleDefinition> definitionLoader =
                  saleId ->
                      definitions.computeIfAbsent(
                          saleId, key -> sales.findDefinition(key).orElseThrow());
              newPreparedRevisions.putAll(prepareCursors(definitionLoader));
              boolean hasMorePromotions = promotionNotifier.notifyBatch(definitionLoader);
              return upcomingSaleNotifier.notifyBatch(definitionLoader) || hasMorePromotions;
            });
    preparedRevisions = newPreparedRevisions;
    return hasMoreWork;
  }

  /** Returns the revision of each sale whose cursors are now complete. */
  private Map<String, Long> prepareCursors(Function<String, SaleDefinition> definitionLoader) {
    Map<String, Long> unendedRevisions = sales.findUnendedRevisions();
    cursors.deleteCursorsOfOtherSales(unendedRevisions.keySet());
    Map<String, Long> completeRevisions = new HashMap<>();
    unendedRevisions.forEach(
        (saleId, revision) -> {
          if (revision.equals(preparedRevisions.get(saleId))
              || upcomingSaleNotifier.updateCursors(definitionLoader.apply(saleId))) {
            completeRevisions.put(saleId, revision);
          }
        });
    return completeRevisions;
  }
}
