package io.seckill.inventory.processor;

import static java.util.Objects.requireNonNull;

import io.seckill.domain.event.SaleCommit;
import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.json.Json;
import io.seckill.domain.order.Order;
import io.seckill.domain.order.WaitlistEntry;
import io.seckill.domain.sale.SaleState;
import io.seckill.domain.sale.Stock;
import io.seckill.inventory.decision.BatchInput;
import io.seckill.inventory.decision.Decision;
import io.seckill.inventory.decision.RecordSet;
import io.seckill.inventory.decision.RecordType;
import io.seckill.redis.keys.SaleKeys;
import io.seckill.redis.sale.BuyerHashCodec;
import io.seckill.redis.sale.SaleSnapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Converts a decision to Redis commands that write its records and the indexes derived from them.
 */
final class RedisWriteBuilder {
  record Write(String command, String key, List<Object> arguments) {
    static Write of(String command, String key, Object... arguments) {
      return new Write(command, key, Arrays.asList(arguments));
    }
  }

  /**
   * Lua's unpack is limited to about 8,000 values. The number is even, so that no pair is split.
   */
  private static final int MAX_ARGUMENTS = 2000;

  private static final Map<RecordType<?>, Function<SaleKeys, String>> HASH_KEYS =
      Map.of(
          RecordType.QUOTAS, SaleKeys::shopperQuotas,
          RecordType.IDEMPOTENCY_KEYS, SaleKeys::idempotencyKeys,
          RecordType.ORDERS, SaleKeys::ordersById,
          RecordType.PAYMENTS, SaleKeys::payments,
          RecordType.WAITLIST_ENTRIES, SaleKeys::waitlistEntries,
          RecordType.STOCK_MOVES, SaleKeys::stockMoves);

  private record CommandAndKey(String command, String key) {}

  private final SaleKeys keys;
  private final RecordSet previousRecords;
  private final RecordSet updatedRecords;
  private final SaleState sale;
  private final List<Write> writes = new ArrayList<>();
  private final Map<CommandAndKey, Write> mergeableWrites = new HashMap<>();

  private RedisWriteBuilder(
      SaleKeys keys, SaleState sale, RecordSet previousRecords, RecordSet updatedRecords) {
    this.keys = keys;
    this.sale = sale;
    this.previousRecords = previousRecords;
    this.updatedRecords = updatedRecords;
  }

  static List<Write> buildCommitWrites(SaleKeys keys, BatchInput input, Decision decision) {
    SaleCommit commit = decision.commit();
    return commit == null
        ? List.of()
        : new RedisWriteBuilder(keys, decision.sale(), input.records(), decision.writes())
            .addCommit(input.sale(), commit);
  }

  /**
   * Returns the writes for one page of a rebuild. They omit the head, so the sale still counts as
   * lost.
   */
  static List<Write> buildRecordWrites(
      SaleKeys keys, SaleState sale, RecordSet previousRecords, RecordSet updatedRecords) {
    RedisWriteBuilder builder = new RedisWriteBuilder(keys, sale, previousRecords, updatedRecords);
    builder.addRecords();
    return builder.writes;
  }

  /** Returns the final writes of a rebuild, which include the head. */
  static List<Write> buildStateWrites(SaleKeys keys, SaleState sale) {
    RedisWriteBuilder builder = new RedisWriteBuilder(keys, sale, new RecordSet(), new RecordSet());
    builder.addDefinition();
    sale.stock().forEach(builder::addStock);
    builder.addWrite("SET", keys.head(), sale.head().toText());
    return builder.writes;
  }

  static String getHashKey(SaleKeys keys, RecordType<?> recordType) {
    return requireNonNull(HASH_KEYS.get(recordType)).apply(keys);
  }

  private List<Write> addCommit(@Nullable SaleState previousState, SaleCommit commit) {
    if (previousState == null || !previousState.status().equals(sale.status())) {
      addDefinition();
    }
    commit.stock().forEach(this::addStock);
    addRecords();
    for (SaleEvent event : commit.events()) {
      if (event instanceof SaleEvent.ShopperErased erased) {
        addWrite("DEL", keys.shopperOrderIds(erased.shopperId()));
      }
    }
    addWrite("RPUSH", keys.outbox(), (Object) Json.toBytes(commit));
    addWrite("SET", keys.head(), commit.head().toText());
    return writes;
  }

  private void addDefinition() {
    addWrite("SET", keys.status(), Json.toText(sale.status()));
    addWrite("SET", keys.definition(), Json.toText(sale.definition()));
    addWrite("DEL", keys.products());
    sale.definition().items().keySet().forEach(sku -> mergeWrite("RPUSH", keys.products(), sku));
  }

  private void addStock(String sku, Stock stock) {
    if (sale.definition().items().containsKey(sku)) {
      mergeWrite("ZADD", keys.stock(), stock.available(), sku);
      mergeWrite("HSET", keys.counts(), sku, SaleSnapshot.encodeCounts(stock));
    } else {
      mergeWrite("ZREM", keys.stock(), sku);
      mergeWrite("HDEL", keys.counts(), sku);
    }
  }

  private void addRecords() {
    updatedRecords.getRecordTypes().forEach(this::addRecords);
    addBuyerHashes();
    updatedRecords.getKeys(RecordType.ORDERS).forEach(this::addOrderIndexes);
    updatedRecords.getKeys(RecordType.WAITLIST_ENTRIES).forEach(this::addWaitlistIndexes);
  }

  private void addRecords(RecordType<?> recordType) {
    String hashKey = getHashKey(keys, recordType);
    for (String key : updatedRecords.getKeys(recordType)) {
      Object value = updatedRecords.get(recordType, key);
      if (value == null) {
        mergeWrite("HDEL", hashKey, key);
      } else {
        mergeWrite("HSET", hashKey, key, Json.toBytes(value));
      }
    }
  }

  private void addBuyerHashes() {
    List<String> newBuyerIds =
        updatedRecords.getKeys(RecordType.QUOTAS).stream()
            .filter(shopperId -> findPreviousRecord(RecordType.QUOTAS, shopperId) == null)
            .toList();
    if (!newBuyerIds.isEmpty()) {
      addWrite("RPUSH", keys.buyerHashes(), (Object) BuyerHashCodec.encode(newBuyerIds));
    }
  }

  private void addOrderIndexes(String orderId) {
    Order order = requireNonNull(updatedRecords.get(RecordType.ORDERS, orderId));
    Order previousOrder = findPreviousRecord(RecordType.ORDERS, orderId);
    if (previousOrder == null || !previousOrder.shopperId().equals(order.shopperId())) {
      addWrite("SADD", keys.shopperOrderIds(order.shopperId()), orderId);
    }
    if (order.state() == Order.State.HELD) {
      mergeWrite("ZADD", keys.holds(), sale.definition().getGraceEndsAt(order), orderId);
    } else if (previousOrder != null && previousOrder.state() == Order.State.HELD) {
      mergeWrite("ZREM", keys.holds(), orderId);
    }
  }

  private void addWaitlistIndexes(String shopperId) {
    WaitlistEntry previousEntry = findPreviousRecord(RecordType.WAITLIST_ENTRIES, shopperId);
    WaitlistEntry entry = updatedRecords.get(RecordType.WAITLIST_ENTRIES, shopperId);
    if (entry != null) {
      entry
          .request()
          .units()
          .keySet()
          .forEach(sku -> mergeWrite("ZADD", keys.waitlist(sku), entry.getScore(), shopperId));
    }
    if (previousEntry != null) {
      previousEntry.request().units().keySet().stream()
          .filter(sku -> entry == null || !entry.request().units().containsKey(sku))
          .forEach(sku -> mergeWrite("ZREM", keys.waitlist(sku), shopperId));
    }
  }

  private <V> @Nullable V findPreviousRecord(RecordType<V> recordType, String key) {
    return previousRecords.containsKey(recordType, key)
        ? previousRecords.get(recordType, key)
        : null;
  }

  private void addWrite(String command, String key, Object... arguments) {
    writes.add(Write.of(command, key, arguments));
  }

  /**
   * Appends to the last {@code command} on {@code key}. Each member is written once, so order is
   * irrelevant.
   */
  private void mergeWrite(String command, String key, Object... arguments) {
    CommandAndKey commandAndKey = new CommandAndKey(command, key);
    Write write = mergeableWrites.get(commandAndKey);
    if (write == null || write.arguments().size() >= MAX_ARGUMENTS) {
      write = new Write(command, key, new ArrayList<>());
      mergeableWrites.put(commandAndKey, write);
      writes.add(write);
    }
    Collections.addAll(write.arguments(), arguments);
  }
}
