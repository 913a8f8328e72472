package io.seckill.gateway.engagement;

import static io.vertx.redis.client.Command.LRANGE;

import io.seckill.domain.json.Json;
import io.seckill.domain.shopper.FeedEntry;
import io.seckill.domain.shopper.ShopperChange;
import io.seckill.domain.shopper.ShopperChange.Kind;
import io.seckill.gateway.sale.SaleRegistry;
import io.seckill.gateway.shopper.ShopperRecordStore;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.ShopperKeys;
import io.seckill.runtime.concurrent.Futures;
import jakarta.inject.Singleton;
import java.util.List;

/** A shopper's liked products, followed brands and notification feed. Its methods block. */
@Singleton
final class FavouritesService {
  private static final int MAX_LIKES = 1000;
  private static final int MAX_FOLLOWS = 200;

  private final SaleRegistry saleRegistry;
  private final ShopperRecordStore recordStore;
  private final RedisClient redis;

  FavouritesService(SaleRegistry saleRegistry, ShopperRecordStore recordStore, RedisClient redis) {
    this.saleRegistry = saleRegistry;
    this.recordStore = recordStore;
    this.redis = redis;
  }

  /** Returns the liked SKUs or followed brands, sorted. */
  List<String> listFavourites(Kind kind, String shopperId) {
    return Futures.await(recordStore.listMembers(kind, shopperId)).stream().sorted().toList();
  }

  /** The like outlives the sale: {@code saleId} is used only to verify that {@code sku} exists. */
  void addLike(String shopperId, String saleId, String sku) {
    Futures.await(saleRegistry.getLiveSaleWithItem(saleId, sku));
    recordStore.addMember(ShopperChange.of(Kind.LIKE, shopperId, sku), MAX_LIKES, "likes");
  }

  void addFollow(String shopperId, String brand) {
    recordStore.addMember(ShopperChange.of(Kind.FOLLOW, shopperId, brand), MAX_FOLLOWS, "brands");
  }

  /** Writes nothing for an absent {@code member}, so that arbitrary names cannot fill Postgres. */
  void removeFavourite(Kind kind, String shopperId, String member) {
    if (Futures.await(recordStore.listMembers(kind, shopperId)).contains(member)) {
      recordStore.saveChanges(ShopperChange.of(kind, shopperId, member).asRemoval());
    }
  }

  /** Newest first. */
  List<FeedEntry> readFeed(String shopperId) {
    return Futures.await(redis.send(LRANGE, new ShopperKeys(shopperId).feed(), 0, -1)).stream()
        .map(json -> Json.read(json.toBytes(), FeedEntry.class))
        .toList();
  }
}
