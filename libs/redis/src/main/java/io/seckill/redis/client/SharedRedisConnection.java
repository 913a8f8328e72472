package io.seckill.redis.client;

import io.seckill.domain.error.RejectionException;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisConnection;
import io.vertx.redis.client.Response;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One connection that all callers share, so that their commands are pipelined. After a failure it
 * reconnects, which follows a restart or a failover. Thread-safe.
 */
final class SharedRedisConnection {
  private static final long COMMAND_TIMEOUT_MILLIS = 3000;
  private static final long CONNECT_TIMEOUT_MILLIS = 1500;

  private final Redis redis;
  private volatile @Nullable RedisConnection currentConnection;
  private volatile boolean healthy;
  private @Nullable Future<RedisConnection> pendingConnection;

  SharedRedisConnection(Redis redis) {
    this.redis = redis;
  }

  /**
   * Runs {@code call}. A failure or timeout completes the future with an {@code UNAVAILABLE}
   * rejection.
   */
  <T> Future<T> executeCall(Function<RedisConnection, Future<T>> call) {
    RedisConnection connection = healthy ? currentConnection : null;
    Future<T> reply = connection == null ? reconnect().compose(call) : call.apply(connection);
    return reply
        .timeout(COMMAND_TIMEOUT_MILLIS, TimeUnit.MILLISECONDS)
        .recover(
            failure -> {
              healthy = false;
              return Future.failedFuture(toUnavailableException(failure));
            });
  }

  void release() {
    replaceConnection(null);
  }

  /** Clients see only the prefix of a Redis error, such as OOM, since its text may contain keys. */
  static RejectionException toUnavailableException(Throwable failure) {
    Throwable cause = redactPassword(failure);
    return failure instanceof Response error
        ? RejectionException.ofUnavailable("Redis", error.toString().split(" ", 2)[0], cause)
        : RejectionException.ofUnavailable("Redis", cause);
  }

  /**
   * Removes credentials from URLs in {@code failure}, since the Cluster client's errors contain
   * node URLs and are logged.
   */
  static Throwable redactPassword(Throwable failure) {
    String message = failure.toString();
    String redacted = message.replaceAll("://\\S*@", "://");
    return redacted.equals(message) ? failure : new IOException(redacted);
  }

  private Future<RedisConnection> reconnect() {
    Promise<RedisConnection> promise;
    synchronized (this) {
      if (pendingConnection != null && !pendingConnection.isComplete()) {
        return pendingConnection;
      }
      promise = Promise.promise();
      pendingConnection = promise.future();
    }
    redis
        .connect()
        .andThen(
            result -> {
              if (result.succeeded()) {
                replaceConnection(result.result());
              }
            })
        .timeout(CONNECT_TIMEOUT_MILLIS, TimeUnit.MILLISECONDS)
        // A Cluster client cannot connect while any node is down, but the old one serves the rest.
        .recover(
            failure ->
                currentConnection == null
                    ? Future.failedFuture(failure)
                    : Future.succeededFuture(currentConnection))
        .onComplete(promise);
    return promise.future();
  }

  private void replaceConnection(@Nullable RedisConnection replacement) {
    if (replacement != null) {
      replacement.endHandler(end -> healthy = false).exceptionHandler(failure -> healthy = false);
    }
    RedisConnection previousConnection;
    synchronized (this) {
      previousConnection = currentConnection;
      currentConnection = replacement;
      healthy = replacement != null;
    }
    if (previousConnection != null) {
      previousConnection
          .close(); // Returns it to the pool; commands in flight still get their replies.
    }
  }
}
