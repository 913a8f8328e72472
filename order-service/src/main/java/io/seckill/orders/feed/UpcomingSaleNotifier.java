package io.seckill.orders.feed;

import static java.util.Objects.requireNonNull;

import io.seckill.domain.sale.ProductDetails;
import io.seckill.domain.sale.SaleDefinition;
import io.seckill.domain.shopper.FeedEntry;
import io.seckill.domain.shopper.ShopperChange.Kind;
import io.seckill.orders.shopper.ShopperRecordEntity;
import io.seckill.orders.shopper.ShopperRecordRepository;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.sale.SaleReader;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.core.Future;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * Notifies the followers of a sale's brands and the likers of its SKUs. Shoppers are notified in
 * the order in which their records were stored, so a later follower or liker is notified too.
 */
@Singleton
final class UpcomingSaleNotifier {
  /** How long before the start of a sale its likers are notified. */
  private static final Duration LIKE_LEAD_TIME = Duration.ofHours(1);

  private static final int BATCH_SIZE = 500;

  private final RedisClient redis;
  private final FeedFanoutCursorRepository cursors;
  private final ShopperRecordRepository records;
  private final FeedWriter feedWriter;

  UpcomingSaleNotifier(
      RedisClient redis,
      FeedFanoutCursorRepository cursors,
      ShopperRecordRepository records,
      FeedWriter feedWriter) {
    this.redis = redis;
    this.cursors = cursors;
    this.records = records;
    this.feedWriter = feedWriter;
  }

  /**
   * Returns false if a product's details have expired in Redis, so that the brand cursors are not
   * yet updated.
   */
  boolean updateCursors(SaleDefinition sale) {
    List<String> skus = List.copyOf(sale.items().keySet());
    Map<String, ProductDetails> detailsBySku =
        Futures.await(new SaleReader(redis, sale.id()).readProductDetails(skus));
    cursors.replaceCursors(sale.id(), Kind.LIKE, skus, sale.startsAt() - LIKE_LEAD_TIME.toMillis());
    if (detailsBySku.size() < skus.size()) {
      return false;
    }
    List<String> brands =
        detailsBySku.values().stream()
            .map(ProductDetails::brand)
            .filter(Objects::nonNull)
            .map(String::strip)
            .distinct()
            .toList();
    cursors.replaceCursors(sale.id(), Kind.FOLLOW, brands, 0);
    return true;
  }

  /** Notifies approximately {@link #BATCH_SIZE} shoppers, and returns whether more may remain. */
  boolean notifyBatch(Function<String, SaleDefinition> definitionLoader) {
    List<FeedFanoutCursorEntity> dueCursors = cursors.findDueCursors();
    int notifiedCount = 0;
    for (int i = 0; i < dueCursors.size() && notifiedCount < BATCH_SIZE; i++) {
      FeedFanoutCursorEntity cursor = dueCursors.get(i);
      notifiedCount += advanceCursor(cursor, definitionLoader.apply(cursor.saleId));
    }
    return !dueCursors.isEmpty();
  }

  private int advanceCursor(FeedFanoutCursorEntity cursor, SaleDefinition sale) {
    List<ShopperRecordEntity> recipients =
        records.findRecordsAfter(cursor.kind, cursor.subject, cursor.lastNotifiedId, BATCH_SIZE);
    boolean isLike = cursor.kind.equals(Kind.LIKE.toText());
    FeedEntry entry =
        feedWriter.createEntry(
            isLike ? FeedEntry.Type.OPENS_SOON : FeedEntry.Type.ANNOUNCED, sale, cursor.subject);
    long startsAtMicros = TimeUnit.MILLISECONDS.toMicros(sale.startsAt());
    // A like that was added after the sale started gets no "opens soon" entry.
    Futures.await(
        Future.all(
            recipients.stream()
                .filter(recipient -> !isLike || recipient.changedAtMicros < startsAtMicros)
                .map(recipient -> feedWriter.pushEntry(requireNonNull(recipient.shopperId), entry))
                .toList()));
    cursor.lastNotifiedId = recipients.getLast().number;
    return recipients.size();
  }
}
