package io.seckill.orders.feed;

import io.seckill.domain.sale.SaleDefinition;
import io.seckill.domain.shopper.FeedEntry;
import io.seckill.domain.shopper.ShopperIds;
import io.seckill.orders.jdbc.BulkSql;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.core.Future;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.Function;

/** Adds a feed entry for each order that was placed from a waitlist or raffle entry. */
@Singleton
final class WaitlistPromotionNotifier {
  private record Promotion(String shopperId, String saleId, String orderId) {}

  private static final int BATCH_SIZE = 500;

  private final BulkSql sql;
  private final FeedWriter feedWriter;

  WaitlistPromotionNotifier(BulkSql sql, FeedWriter feedWriter) {
    this.sql = sql;
    this.feedWriter = feedWriter;
  }

  /**
   * Returns whether more may remain. The shopper id is read from the order, so an erasure also
   * covers pending notifications.
   */
  boolean notifyBatch(Function<String, SaleDefinition> definitionLoader) {
    List<Promotion> promotions =
        sql.queryList(
"""
with claimed as (
  delete from pending_promotion_notification
  where order_id in (select order_id from pending_promotion_notification limit ?)
  returning order_id)
select shopper, sale, id from claimed join sale_order on id = order_id
""",
            row -> new Promotion(row.getString(1), row.getString(2), row.getString(3)),
            BATCH_SIZE);
    Futures.await(
        Future.all(
            promotions.stream()
                .filter(
                    promotion ->
                        ShopperIds.getOrigin(promotion.shopperId()) != ShopperIds.Origin.ERASED)
                .map(
                    promotion ->
                        feedWriter.pushEntry(
                            promotion.shopperId(),
                            feedWriter.createEntry(
                                FeedEntry.Type.TURN,
                                definitionLoader.apply(promotion.saleId()),
                                promotion.orderId())))
                .toList()));
    return promotions.size() == BATCH_SIZE;
  }
}
