package io.seckill.inventory.processor;

import static io.vertx.redis.client.Command.HMGET;
import static io.vertx.redis.client.Command.SMEMBERS;
import static io.vertx.redis.client.Command.TIME;
import static io.vertx.redis.client.Command.ZRANGE;

import io.seckill.domain.command.SaleCommand;
import io.seckill.domain.sale.SaleState;
import io.seckill.inventory.decision.BatchInput;
import io.seckill.inventory.decision.ReadSetResolver;
import io.seckill.inventory.decision.RecordSet;
import io.seckill.inventory.decision.RecordType;
import io.seckill.inventory.decision.SaleStateMachine;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.SaleKeys;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the input of a batch. New orders take one round trip; a record that refers to another, such
 * as an idempotency key, takes one more. The commit's fence verifies that nothing changed in
 * between.
 */
final class BatchInputReader {
  private record PendingRead(Request request, Consumer<Response> replyHandler) {}

  private final RedisClient redis;
  private final SaleKeys keys;
  private final Clock clock;

  /** Redis time minus local time at the last read. It only selects candidates for expiry. */
  private long clockOffsetMillis;

  BatchInputReader(RedisClient redis, SaleKeys keys, Clock clock) {
    this.clock = clock;
    this.redis = redis;
    this.keys = keys;
  }

  BatchInput readInput(@Nullable SaleState sale, boolean outboxFull, List<SaleCommand> commands) {
    BatchInput input =
        new BatchInput(
            sale,
            0,
            outboxFull,
            new ArrayList<>(),
            new HashMap<>(),
            new HashMap<>(),
            new RecordSet());
    AtomicLong redisTimeMillis = new AtomicLong();
    List<PendingRead> reads = buildIndexReads(input, commands);
    reads.add(
        new PendingRead(
            RedisClient.buildRequest(TIME),
            time -> redisTimeMillis.set(RedisClient.toEpochMillis(time))));
    reads.addAll(buildRecordReads(input, commands));
    while (!reads.isEmpty()) {
      executeReads(reads);
      reads = buildRecordReads(input, commands);
    }
    clockOffsetMillis = redisTimeMillis.get() - clock.millis();
    return new BatchInput(
        sale,
        redisTimeMillis.get(),
        outboxFull,
        input.expiredOrderIds(),
        input.waitlistPages(),
        input.orderIdsByShopper(),
        input.records());
  }

  RecordSet readRecords(RecordType<?> recordType, Set<String> recordKeys) {
    RecordSet records = new RecordSet();
    executeReads(
        recordKeys.isEmpty() ? List.of() : List.of(buildHashRead(recordType, recordKeys, records)));
    return records;
  }

  boolean hasExpiredHold(long nowMillis) {
    return Futures.await(redis.send(buildExpiredHoldsRequest(nowMillis, 1))).size() > 0;
  }

  private List<PendingRead> buildIndexReads(BatchInput input, List<SaleCommand> commands) {
    List<PendingRead> reads = new ArrayList<>();
    SaleState sale = input.sale();
    if (sale == null) {
      return reads;
    }
    if (sale.hasHolds()) {
      reads.add(
          new PendingRead(
              buildExpiredHoldsRequest(clock.millis() + clockOffsetMillis, BatchInput.PAGE_SIZE),
              orderIds -> input.expiredOrderIds().addAll(RedisClient.toStrings(orderIds))));
    }
    SaleStateMachine.getOfferCursors(sale)
        .forEach(
            (sku, cursor) ->
                reads.add(
                    new PendingRead(
                        buildRangeRequest(
                            keys.waitlist(sku), "(" + cursor, "+inf", BatchInput.PAGE_SIZE),
                        shopperIds ->
                            input.waitlistPages().put(sku, RedisClient.toStrings(shopperIds)))));
    for (SaleCommand command : commands) {
      if (command instanceof SaleCommand.EraseShopper erasure) {
        reads.add(
            new PendingRead(
                RedisClient.buildRequest(SMEMBERS, keys.shopperOrderIds(erasure.shopperId())),
                orderIds ->
                    input
                        .orderIdsByShopper()
                        .put(erasure.shopperId(), RedisClient.toStrings(orderIds))));
      }
    }
    return reads;
  }

  private List<PendingRead> buildRecordReads(BatchInput input, List<SaleCommand> commands) {
    List<PendingRead> reads = new ArrayList<>();
    ReadSetResolver.findMissingKeys(input, commands)
        .forEach(
            (recordType, recordKeys) ->
                reads.add(buildHashRead(recordType, recordKeys, input.records())));
    return reads;
  }

  private PendingRead buildHashRead(
      RecordType<?> recordType, Set<String> recordKeys, RecordSet target) {
    return new PendingRead(
        RedisClient.appendArguments(
            RedisClient.buildRequest(HMGET, RedisWriteBuilder.getHashKey(keys, recordType)),
            recordKeys),
        values -> {
          int index = 0;
          for (String key : recordKeys) {
            target.put(
                recordType,
                key,
                RedisClient.parseJson(values.get(index++), recordType.valueClass()));
          }
        });
  }

  private void executeReads(List<PendingRead> reads) {
    List<Response> replies =
        Futures.await(redis.sendPipeline(reads.stream().map(PendingRead::request).toList()));
    for (int i = 0; i < reads.size(); i++) {
      reads.get(i).replyHandler().accept(replies.get(i));
    }
  }

  private Request buildExpiredHoldsRequest(long nowMillis, int limit) {
    return buildRangeRequest(keys.holds(), "-inf", nowMillis, limit);
  }

  private static Request buildRangeRequest(
      String key, Object minScore, Object maxScore, int limit) {
    return RedisClient.buildRequest(ZRANGE, key, minScore, maxScore, "BYSCORE", "LIMIT", 0, limit);
  }
}
