package io.seckill.redis.sale;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.seckill.domain.event.SaleCommit;
import io.seckill.domain.json.Json;
import io.seckill.domain.order.Order;
import io.seckill.domain.order.WaitlistEntry;
import io.seckill.domain.sale.Head;
import io.seckill.domain.sale.ProductDetails;
import io.seckill.domain.sale.SaleState;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.SaleKeys;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads one sale's stored state, except for the single writer's batch reads. Thread-safe, and cheap
 * to create.
 */
public final class SaleReader {
  /** The field of a {@link SaleCommit} that gives the position of the outbox. */
  record CommitPosition(@JsonProperty("previous") Head previousHead) {}

  private final RedisClient redis;
  private final SaleKeys keys;

  public SaleReader(RedisClient redis, String saleId) {
    this.redis = redis;
    this.keys = new SaleKeys(saleId);
  }

  public String getSaleId() {
    return keys.saleId();
  }

  /** {@code cached} is the caller's previous result, if any; its unchanged parts are reused. */
  public Future<SaleSnapshot> readSnapshot(@Nullable SaleState cached) {
    return SaleSnapshot.read(redis, keys.saleId(), cached);
  }

  /** Returns null if Redis does not have the sale. */
  public Future<@Nullable Head> readHead() {
    return redis
        .send(Command.GET, keys.head())
        .map(head -> head == null ? null : Head.parse(head.toString()));
  }

  public Future<@Nullable String> readVerifiedRunId() {
    return redis
        .send(Command.GET, keys.verifiedRunId())
        .map(runId -> runId == null ? null : runId.toString());
  }

  public Future<@Nullable Order> readOrder(String orderId) {
    return redis
        .send(Command.HGET, keys.ordersById(), orderId)
        .map(json -> RedisClient.parseJson(json, Order.class));
  }

  public Future<Boolean> hasOrder(String orderId) {
    return redis.send(Command.HEXISTS, keys.ordersById(), orderId).map(Response::toBoolean);
  }

  /** Returns the shopper's orders, unsorted. */
  public Future<List<Order>> readShopperOrders(String shopperId) {
    return redis
        .send(Command.SMEMBERS, keys.shopperOrderIds(shopperId))
        .map(RedisClient::toStrings)
        .compose(this::readOrders);
  }

  /** Passes order JSON by id to {@code pageConsumer}, and blocks until done. An id may repeat. */
  public void scanOrders(Consumer<Map<String, Response>> pageConsumer) {
    redis.scanHash(keys.ordersById(), pageConsumer);
  }

  /** Whether the shopper has an order or a waitlist entry. */
  public Future<Boolean> hasShopper(String shopperId) {
    // In this order, since a commit replaces an entry with an order.
    return redis
        .sendPipeline(
            List.of(
                RedisClient.buildRequest(Command.HEXISTS, keys.waitlistEntries(), shopperId),
                RedisClient.buildRequest(Command.EXISTS, keys.shopperOrderIds(shopperId))))
        .map(replies -> replies.stream().anyMatch(Response::toBoolean));
  }

  public Future<@Nullable WaitlistEntry> readWaitlistEntry(String shopperId) {
    return redis
        .send(Command.HGET, keys.waitlistEntries(), shopperId)
        .map(json -> RedisClient.parseJson(json, WaitlistEntry.class));
  }

  /** Returns the shopper's highest one-based position in the waitlists of {@code skus}, if any. */
  public Future<Optional<Long>> readWaitlistPosition(String shopperId, Collection<String> skus) {
    return redis
        .sendPipeline(
            skus.stream()
                .map(sku -> RedisClient.buildRequest(Command.ZRANK, keys.waitlist(sku), shopperId))
                .toList())
        .map(
            ranks ->
                ranks.stream()
                    .filter(Objects::nonNull)
                    .map(rank -> rank.toLong() + 1)
                    .max(Long::compare));
  }

  /** Returns entries for {@link BuyerHashCodec#decode}; {@code toIndex} is exclusive. */
  public Future<List<byte[]>> readBuyerHashes(long fromIndex, long toIndex) {
    return redis
        .send(Command.LRANGE, keys.buyerHashes(), fromIndex, toIndex - 1)
        .map(entries -> entries.stream().map(Response::toBytes).toList());
  }

  public Future<List<String>> readSkus() {
    return redis.send(Command.LRANGE, keys.products(), 0, -1).map(RedisClient::toStrings);
  }

  /** Returns details by SKU, omitting those that have expired. */
  public Future<Map<String, ProductDetails>> readProductDetails(List<String> skus) {
    List<Request> requests =
        skus.stream()
            .map(
                sku ->
                    RedisClient.appendArguments(
                        RedisClient.buildRequest(Command.HMGET, keys.product(sku)),
                        ProductDetails.HASH_FIELDS))
            .toList();
    return redis
        .sendPipeline(requests)
        .map(
            hashes -> {
              Map<String, ProductDetails> detailsBySku = new HashMap<>();
              for (int i = 0; i < skus.size(); i++) {
                List<@Nullable String> values = new ArrayList<>();
                hashes.get(i).forEach(value -> values.add(value == null ? null : value.toString()));
                ProductDetails details = ProductDetails.fromHashValues(values);
                if (details != null) {
                  detailsBySku.put(skus.get(i), details);
                }
              }
              return detailsBySku;
            });
  }

  /** Whether the details of none of {@code skus} have expired. */
  public Future<Boolean> hasAllProductDetails(Set<String> skus) {
    return redis
        .send(
            RedisClient.appendArguments(
                RedisClient.buildRequest(Command.EXISTS),
                skus.stream().map(keys::product).toList()))
        .map(count -> count.toInteger() == skus.size());
  }

  public Future<Boolean> hasStockMove(String moveId) {
    return redis.send(Command.HEXISTS, keys.stockMoves(), moveId).map(Response::toBoolean);
  }

  public Future<Boolean> hasStockMoves() {
    return redis.send(Command.EXISTS, keys.stockMoves()).map(Response::toBoolean);
  }

  /** Returns the last reserved order number, or 0 if there is none. */
  public Future<Long> readOrderNumberCounter() {
    return redis
        .send(Command.GET, keys.orderNumberCounter())
        .map(counter -> counter == null ? 0 : counter.toLong());
  }

  /**
   * Passes the ids of all shoppers with an order to {@code pageConsumer}, and blocks until done. An
   * id may repeat.
   */
  public void scanBuyerIds(Consumer<Set<String>> pageConsumer) {
    redis.scanHash(keys.shopperQuotas(), quotas -> pageConsumer.accept(quotas.keySet()));
  }

  /** Returns the last commit that was removed from the outbox, or null if the outbox is empty. */
  public Future<@Nullable Head> readLastDrainedHead() {
    return redis
        .send(Command.LINDEX, keys.outbox(), 0)
        .map(
            json ->
                json == null
                    ? null
                    : Json.read(json.toBytes(), CommitPosition.class).previousHead());
  }

  public Future<Boolean> isOutboxEmpty() {
    return redis.send(Command.EXISTS, keys.outbox()).map(exists -> !exists.toBoolean());
  }

  private Future<List<Order>> readOrders(List<String> orderIds) {
    if (orderIds.isEmpty()) {
      return Future.succeededFuture(List.of());
    }
    return redis
        .send(
            RedisClient.appendArguments(
                RedisClient.buildRequest(Command.HMGET, keys.ordersById()), orderIds))
        .map(
            orders ->
                orders.stream()
                    .filter(Objects::nonNull)
                    .map(json -> Json.read(json.toBytes(), Order.class))
                    .toList());
  }
}
