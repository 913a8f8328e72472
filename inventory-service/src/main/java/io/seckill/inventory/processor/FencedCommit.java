package io.seckill.inventory.processor;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.sale.Head;
import io.seckill.redis.client.LuaScript;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.SaleKeys;
import io.seckill.redis.topology.ReplicaAckWaiter;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Applies a batch's writes atomically, and only if this instance owns the lock and the head is
 * unchanged. This rejects an owner that was paused past its lease.
 */
class FencedCommit {
  static final String FENCE_SOURCE =
      """
      if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
      if (redis.call('GET', KEYS[2]) or '') ~= ARGV[2] then return 0 end
      """;

  /**
   * For each key after the first two, ARGV has a command, an argument count and the arguments. A
   * channel and message may follow.
   */
  static final String WRITE_SOURCE =
      """
      local call, argv, keys, index = redis.call, ARGV, KEYS, 4
      for key = 3, #keys do
        local last = index + 1 + tonumber(argv[index + 1])
        call(argv[index], keys[key], unpack(argv, index + 2, last))
        index = last + 1
      end
      if argv[index] then call('PUBLISH', argv[index], argv[index + 1]) end
      call('PEXPIRE', keys[1], argv[3])
      return 1
      """;

  static final LuaScript SCRIPT = LuaScript.of(FENCE_SOURCE + WRITE_SOURCE);

  private final RedisClient redis;
  private final SaleKeys keys;
  private final SaleLock lock;
  private final LuaScript script;
  private final ReplicaAckWaiter replicaAckWaiter;
  private int requiredReplicas;

  FencedCommit(RedisClient redis, SaleKeys keys, SaleLock lock, LuaScript script) {
    this.redis = redis;
    this.keys = keys;
    this.lock = lock;
    this.script = script;
    this.replicaAckWaiter = new ReplicaAckWaiter(redis);
  }

  /** Later commits succeed only once {@code replicaCount} replicas have acknowledged them. */
  void setRequiredReplicas(int replicaCount) {
    requiredReplicas = replicaCount;
  }

  void releaseConnection() {
    replicaAckWaiter.release();
  }

  /**
   * Returns false if the fence rejected the commit. With no writes, it still verifies the state on
   * which the batch's rejections and replays were decided.
   *
   * @param expectedHead null for a sale that did not exist
   * @param publishInvalidation whether to invalidate the gateways' caches. The script publishes, so
   *     that this also happens if its reply is lost; a stale gateway could reject the retry of an
   *     existing order.
   */
  boolean tryApply(
      @Nullable Head expectedHead,
      List<RedisWriteBuilder.Write> writes,
      boolean publishInvalidation) {
    List<String> scriptKeys = new ArrayList<>(List.of(keys.lock(), keys.head()));
    List<Object> arguments =
        new ArrayList<>(
            List.of(
                lock.getToken(),
                expectedHead == null ? "" : expectedHead.toText(),
                lock.getTtlMillis()));
    for (RedisWriteBuilder.Write write : writes) {
      scriptKeys.add(write.key());
      arguments.add(write.command());
      arguments.add(write.arguments().size());
      arguments.addAll(write.arguments());
    }
    if (publishInvalidation) {
      arguments.addAll(List.of(SaleKeys.INVALIDATION_CHANNEL, keys.saleId()));
    }
    // Renewing the lease is a write, so a read-only batch also waits for earlier replication.
    Response reply =
        requiredReplicas == 0
            ? Futures.await(redis.runScript(script, scriptKeys, arguments))
            : replicaAckWaiter.sendAndWait(
                List.of(RedisClient.buildEvalRequest(script, scriptKeys, arguments)),
                requiredReplicas);
    boolean applied = reply.toInteger() == 1;
    if (applied) {
      lock.recordRenewal();
    }
    return applied;
  }

  /** As {@link #tryApply}, but throws {@code UNAVAILABLE} if the fence rejects the commit. */
  void applyOrThrow(@Nullable Head expectedHead, List<RedisWriteBuilder.Write> writes) {
    if (!tryApply(expectedHead, writes, /* publishInvalidation= */ false)) {
      throw ErrorCode.UNAVAILABLE
          .withDetail("Another instance has acquired the lock of sale " + keys.saleId())
          .toException();
    }
  }
}
