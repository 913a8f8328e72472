package io.seckill.orders.shopper;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import io.quarkus.scheduler.Scheduled;
import io.seckill.domain.json.Json;
import io.seckill.domain.shopper.Account;
import io.seckill.domain.shopper.AccountView;
import io.seckill.domain.shopper.Address;
import io.seckill.domain.shopper.FeedEntry;
import io.seckill.domain.shopper.ShopperChange;
import io.seckill.domain.shopper.ShopperChange.Kind;
import io.seckill.orders.jdbc.Transactions;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.ShopperKeys;
import io.seckill.redis.shopper.ShopperRecordWriter;
import io.seckill.runtime.concurrent.Futures;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.vertx.redis.client.Command;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Reads and erases a {@link ShopperProfile}. Callers first wait on {@link ShopperDataBarrier}. */
@Singleton
public final class ShopperProfileService {
  private final RedisClient redis;
  private final Transactions transactions;
  private final ShopperRecordRepository records;
  private final ShopperCacheWriter cacheWriter;
  private final Clock clock;

  ShopperProfileService(
      RedisClient redis,
      Transactions transactions,
      ShopperRecordRepository records,
      ShopperCacheWriter cacheWriter,
      Clock clock) {
    this.redis = redis;
    this.transactions = transactions;
    this.records = records;
    this.cacheWriter = cacheWriter;
    this.clock = clock;
  }

  public Optional<AccountView> findAccount(String email) {
    return transactions
        .call(() -> records.findAccount(Account.computeLoginId(email)))
        .map(AccountView::of);
  }

  /** Runs in the caller's transaction. Carts and the feed are only in Redis. */
  public ShopperProfile readProfile(String shopperId) {
    List<ShopperChange> shopperRecords = records.findShopperRecords(shopperId);
    ShopperKeys keys = new ShopperKeys(shopperId);
    return new ShopperProfile(
        filterByKind(shopperRecords, Kind.ACCOUNT)
            .map(record -> AccountView.of(record.parseValue(Account.class)))
            .findAny()
            .orElse(null),
        filterByKind(shopperRecords, Kind.ADDRESS)
            .map(record -> record.parseValue(Address.class))
            .toList(),
        filterByKind(shopperRecords, Kind.LIKE).map(ShopperChange::id).toList(),
        filterByKind(shopperRecords, Kind.FOLLOW).map(ShopperChange::id).toList(),
        readCarts(keys),
        Futures.await(redis.send(Command.LRANGE, keys.feed(), 0, -1)).stream()
            .map(json -> Json.read(json.toBytes(), FeedEntry.class))
            .toList());
  }

  /** Removes the profile from Postgres and Redis, and revokes the account's sessions. */
  public void eraseProfile(String shopperId) {
    transactions.run(
        () -> {
          records.lockRecords();
          List<ShopperChange> shopperRecords = records.findShopperRecords(shopperId);
          long nowMicros = TimeUnit.MILLISECONDS.toMicros(clock.millis());
          List<ShopperChange> changes =
              Stream.concat(
                      shopperRecords.stream().map(ShopperChange::asRemoval),
                      filterByKind(shopperRecords, Kind.ACCOUNT)
                          .map(
                              record ->
                                  ShopperChange.ofSignOut(
                                          record.parseValue(Account.class).securityStamp())
                                      .withTimestamp(nowMicros)))
                  .toList();
          records.upsertVersions(changes.stream().map(ShopperRecordVersion::of).toList());
          Futures.await(
              redis.send(Command.DEL, new ShopperKeys(shopperId).listAllKeys().toArray()));
          cacheWriter.writeChanges(changes);
        });
  }

  /** Tombstones have the same retention as sign-outs, which is longer than any redelivery takes. */
  @Scheduled(identity = "shopper-record-pruning", every = "1h", concurrentExecution = SKIP)
  @RunOnVirtualThread
  void deleteExpiredRecords() {
    long cutoffMicros =
        TimeUnit.MILLISECONDS.toMicros(
            clock.instant().minus(ShopperRecordWriter.getSignOutTtl()).toEpochMilli());
    transactions.run(() -> records.deleteTombstonesAndSignOutsBefore(cutoffMicros));
  }

  /** Returns units by sale id and SKU. */
  private Map<String, Map<String, Long>> readCarts(ShopperKeys keys) {
    Map<String, Map<String, Long>> carts = new TreeMap<>();
    redis.scanHash(
        keys.cart(),
        page ->
            page.forEach(
                (field, units) -> {
                  String[] saleIdAndSku = field.split(" ", 2);
                  carts
                      .computeIfAbsent(saleIdAndSku[0], saleId -> new TreeMap<>())
                      .put(saleIdAndSku[1], units.toLong());
                }));
    return carts;
  }

  private static Stream<ShopperChange> filterByKind(List<ShopperChange> shopperRecords, Kind kind) {
    return shopperRecords.stream().filter(record -> record.kind() == kind);
  }
}
