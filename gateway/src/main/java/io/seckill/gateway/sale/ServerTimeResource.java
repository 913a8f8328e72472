package io.seckill.gateway.sale;

import io.seckill.gateway.cache.RefreshingCache;
import io.seckill.gateway.ratelimit.AnonymousRateLimit;
import io.seckill.redis.client.RedisClient;
import io.seckill.runtime.concurrent.Futures;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Command;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/**
 * The Redis clock, which decides when a sale opens. Countdowns use it in place of the browser's
 * clock.
 */
@Path("/api/time")
@PermitAll
@AnonymousRateLimit
@RunOnVirtualThread
public final class ServerTimeResource {
  @Schema(name = "ClockTime")
  public record ServerTime(Instant now) {}

  private record ClockSample(long redisTimeMillis, long sampledAtNanos) {}

  private static final Duration SAMPLE_TTL = Duration.ofSeconds(10);

  private final RefreshingCache<ClockSample> sampleCache;

  ServerTimeResource(Vertx vertx, RedisClient redis) {

    this.sampleCache =
        new RefreshingCache<>(
            vertx,
            SAMPLE_TTL,
            previous ->
                redis
                    .send(Command.TIME)
                    .map(
                        time ->
                            new ClockSample(RedisClient.toEpochMillis(time), System.nanoTime())));
  }

  @GET
  public ServerTime getTime() {

    ClockSample sample = Futures.await(sampleCache.getValue());
    long elapsedMillis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - sample.sampledAtNanos());
    return new ServerTime(Instant.ofEpochMilli(sample.redisTimeMillis() + elapsedMillis));
  }
}
