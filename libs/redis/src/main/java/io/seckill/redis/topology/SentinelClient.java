package io.seckill.redis.topology;

import static java.util.Objects.requireNonNull;

import io.quarkus.redis.client.RedisOptionsCustomizer;
import io.seckill.redis.client.RedisClient;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisClientType;
import io.vertx.redis.client.RedisOptions;
import io.vertx.redis.client.RedisRole;
import io.vertx.redis.client.Response;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Queries the Sentinels, if configured, with the options of the service's Redis client. */
@Singleton
public final class SentinelClient implements RedisOptionsCustomizer {
  /** {@code joining} is true if the replica is not known to have synchronised since it started. */
  record Replica(boolean down, boolean joining, int priority) {
    static Replica of(Response fields) {
      return new Replica(
          fields.get("flags").toString().contains("s_down"),
          fields.get("runid").toString().isEmpty()
              || fields.get("role-reported").toString().equals("master")
              || fields.get("master-link-down-time").toLong() < 0,
          fields.get("slave-priority").toInteger());
    }
  }

  private volatile @Nullable RedisOptions sentinelOptions;
  private @Nullable RedisClient client;

  @Override
  public void customize(String clientName, RedisOptions options) {
    if (options.getType() == RedisClientType.SENTINEL) {
      sentinelOptions = new RedisOptions(options).setRole(RedisRole.SENTINEL);
    }
  }

  boolean isConfigured() {
    return sentinelOptions != null;
  }

  /** Returns how many replicas must acknowledge a commit. */
  int countRequiredReplicas(Vertx vertx) {
    String masterName = requireNonNull(sentinelOptions).getMasterName();
    Response replicas =
        Futures.await(getClient(vertx).send(Command.SENTINEL, "REPLICAS", masterName));
    List<Replica> knownReplicas = replicas.stream().map(Replica::of).toList();
    if (knownReplicas.stream().anyMatch(Replica::down)) {
      // A Sentinel partitioned with the master reports as down the replica that the others are
      // promoting.
      Futures.await(getClient(vertx).send(Command.SENTINEL, "CKQUORUM", masterName));
    }
    return countRequired(knownReplicas);
  }

  /**
   * With equal priorities, Sentinel promotes the replica with the highest offset, which is never a
   * joining one such as a former master. Waiting for that one would stop the sale until it has
   * synchronised.
   */
  static int countRequired(List<Replica> replicas) {
    List<Replica> liveReplicas = replicas.stream().filter(replica -> !replica.down()).toList();
    long syncedCount = liveReplicas.stream().filter(replica -> !replica.joining()).count();
    boolean hasEqualPriorities =
        liveReplicas.stream().map(Replica::priority).distinct().count() == 1;
    return hasEqualPriorities && syncedCount > 0 ? (int) syncedCount : liveReplicas.size();
  }

  /** Creates the client lazily, because this bean is instantiated before Vert.x. */
  private synchronized RedisClient getClient(Vertx vertx) {
    if (client == null) {
      client = new RedisClient(Redis.createClient(vertx, requireNonNull(sentinelOptions)));
    }
    return client;
  }
}
