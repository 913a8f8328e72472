package io.seckill.gateway.admin;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;
import static io.vertx.redis.client.Command.BGREWRITEAOF;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.scheduler.Scheduled;
import io.seckill.domain.error.RejectionException;
import io.seckill.redis.client.RedisClient;
import io.seckill.runtime.concurrent.Futures;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;

/**
 * Requests a rewrite of the Redis append-only file, which retains erased data until then.
 * Thread-safe.
 */
@Singleton
final class AofRewriteJob {
  /** The errors of a managed Redis, which never permits the command. */
  private static final Pattern PERMANENT_ERROR = Pattern.compile("unknown command|NOPERM");

  private final AtomicBoolean rewriteRequested = new AtomicBoolean();
  private final RedisClient redis;

  AofRewriteJob(RedisClient redis) {
    this.redis = redis;
  }

  void requestRewrite() {
    rewriteRequested.set(true);
  }

  /** The interval is long so that a series of erasures causes few rewrites. */
  @Scheduled(identity = "aof-rewrite", every = "10s", concurrentExecution = SKIP)
  @RunOnVirtualThread
  void rewriteAofIfRequested() {
    if (!rewriteRequested.getAndSet(false)) {
      return;
    }
    try {
      Futures.await(redis.send(BGREWRITEAOF));
    } catch (RejectionException e) {
      // Also retried if a rewrite is in progress, since that may have copied the erased data.
      if (!PERMANENT_ERROR.matcher(String.valueOf(e.getCause())).find()) {
        requestRewrite();
      }
    }
  }

  void rewriteAofOnShutdown(@Observes ShutdownEvent event) {
    rewriteAofIfRequested();
  }
}
