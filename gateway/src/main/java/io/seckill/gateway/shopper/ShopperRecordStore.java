package io.seckill.gateway.shopper;

import static io.vertx.redis.client.Command.SISMEMBER;
import static io.vertx.redis.client.Command.SMEMBERS;
import static io.vertx.redis.client.Command.SREM;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.json.Json;
import io.seckill.domain.shopper.ShopperChange;
import io.seckill.redis.client.LuaScript;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.ShopperKeys;
import io.seckill.redis.shopper.ShopperRecordWriter;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.core.Future;
import io.vertx.redis.client.Response;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads and changes shoppers' durable records. A change is first appended to the shoppers' outbox,
 * from which order-service stores it in Postgres and completes any write that a crash interrupted.
 * Thread-safe. Reads are asynchronous, since the Buy path uses them; writes block.
 */
@Singleton
public final class ShopperRecordStore {
  /** Reached while Postgres is down. Likes and follows are rejected at half of this length. */
  private static final int MAX_OUTBOX_LENGTH = 1_000_000;

  /** The end of a change's JSON, which {@link #ENQUEUE_SCRIPT} replaces with the timestamp. */
  private static final String TIMESTAMP_PLACEHOLDER = "0}";

  // Timestamps increase strictly, so they have the same order as the outbox.
  private static final LuaScript ENQUEUE_SCRIPT =
      LuaScript.of(
          """
          if redis.call('LLEN', KEYS[1]) >= tonumber(ARGV[1]) then return false end
          local time = redis.call('TIME')
          redis.call('SET', KEYS[2], math.max(time[1] * 1000000 + time[2], (redis.call('GET', KEYS[2]) or 0) + 1))
          local timestamp = redis.call('GET', KEYS[2])
          for i = 2, #ARGV do redis.call('RPUSH', KEYS[1], ARGV[i] .. timestamp .. '}') end
          return timestamp
          """);

  private static final LuaScript RESERVE_SCRIPT =
      LuaScript.of(
          """
          if redis.call('SISMEMBER', KEYS[1], ARGV[1]) == 1 then return 'exists' end
          if redis.call('SCARD', KEYS[1]) >= tonumber(ARGV[2]) then return 'full' end
          redis.call('SADD', KEYS[1], ARGV[1])
          return 'added'
          """);

  private final RedisClient redis;
  private final ShopperRecordWriter writer;

  public ShopperRecordStore(RedisClient redis) {
    this.redis = redis;
    this.writer = new ShopperRecordWriter(redis);
  }

  /** Fails with {@code UNAVAILABLE} until records of {@code kind} are restored after data loss. */
  public Future<Void> requireRestored(ShopperChange.Kind kind) {
    return redis
        .send(SISMEMBER, ShopperKeys.RESTORED, ShopperKeys.getRestoredMember(kind))
        .compose(
            restored ->
                restored.toBoolean()
                    ? Future.succeededFuture()
                    : Future.failedFuture(
                        ErrorCode.UNAVAILABLE
                            .withDetail("Shoppers' data is being restored")
                            .toException()));
  }

  /** Returns all of a shopper's addresses, likes or follows, after {@link #requireRestored}. */
  public Future<List<String>> listMembers(ShopperChange.Kind kind, String shopperId) {
    return requireRestored(kind).compose(ignored -> listAvailableMembers(kind, shopperId));
  }

  /** As {@link #listMembers}, in one round trip, but incomplete during a restore. */
  public Future<List<String>> listAvailableMembers(ShopperChange.Kind kind, String shopperId) {
    return redis
        .send(SMEMBERS, new ShopperKeys(shopperId).records(kind))
        .map(RedisClient::toStrings);
  }

  /**
   * Adds to one of a shopper's sets, or throws {@code CONFLICT} if it has {@code maxCount} members.
   *
   * @param pluralName what the error message calls the members
   */
  public void addMember(ShopperChange change, int maxCount, String pluralName) {
    String setKey = new ShopperKeys(change.shopperId()).records(change.kind());
    String outcome =
        Futures.await(
                redis.runScript(RESERVE_SCRIPT, List.of(setKey), List.of(change.value(), maxCount)))
            .toString();
    if (outcome.equals("full")) {
      throw ErrorCode.CONFLICT
          .withDetail("A shopper can keep " + maxCount + " " + pluralName + "; delete one first")
          .toException();
    }
    List<ShopperChange> enqueued;
    try {
      enqueued = enqueueChanges(List.of(change));
    } catch (RuntimeException e) {
      if (outcome.equals("added")) {
        // Not awaited, since Redis may be the cause of the failure.
        redis.send(SREM, setKey, change.value());
      }
      throw e;
    }
    writeChanges(enqueued);
  }

  /** Applies all of {@code changes} or none. */
  public void saveChanges(ShopperChange... changes) {
    writeChanges(enqueueChanges(List.of(changes)));
  }

  /** Returns {@code changes} with the timestamp that the outbox assigned. */
  private List<ShopperChange> enqueueChanges(List<ShopperChange> changes) {
    int maxLength =
        switch (changes.getFirst().kind()) {
          case LIKE, FOLLOW -> MAX_OUTBOX_LENGTH / 2;
          case ACCOUNT, ADDRESS, SIGN_OUT -> MAX_OUTBOX_LENGTH;
        };
    List<Object> arguments = new ArrayList<>(List.of(maxLength));
    for (ShopperChange change : changes) {
      String json = Json.toText(change.withTimestamp(0));
      arguments.add(json.substring(0, json.length() - TIMESTAMP_PLACEHOLDER.length()));
    }
    Response timestamp =
        Futures.await(
            redis.runScript(
                ENQUEUE_SCRIPT, List.of(ShopperKeys.OUTBOX, ShopperKeys.OUTBOX_CLOCK), arguments));
    if (timestamp == null) {
      throw ErrorCode.UNAVAILABLE
          .withDetail("The limit of " + maxLength + " changes waiting for Postgres is reached")
          .toException();
    }
    return changes.stream().map(change -> change.withTimestamp(timestamp.toLong())).toList();
  }

  private void writeChanges(List<ShopperChange> changes) {
    Futures.await(
        Future.all(
            changes.stream()
                .map(change -> writer.writeChange(change, /* isPersisted= */ false))
                .toList()));
  }
}
