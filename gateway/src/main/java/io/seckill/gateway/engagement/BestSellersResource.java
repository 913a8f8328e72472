package io.seckill.gateway.engagement;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.seckill.domain.error.Rejection;
import io.seckill.domain.json.Json;
import io.seckill.domain.shopper.BestSeller;
import io.seckill.gateway.cache.RefreshingCache;
import io.seckill.gateway.ratelimit.AnonymousRateLimit;
import io.seckill.gateway.sale.CacheableJson;
import io.seckill.redis.client.LuaScript;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.ShopperKeys;
import io.seckill.runtime.concurrent.Futures;
import io.seckill.runtime.http.Page;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** Serves, from a cache, the rankings that order-service maintains in Redis. */
@Path("/api/best-sellers")
@Produces("application/json")
@PermitAll
@AnonymousRateLimit
@RunOnVirtualThread
public class BestSellersResource {
  /** The OpenAPI schema of the response. */
  @Schema(name = "BestSellerList")
  public record BestSellerList(
      List<BestSeller> items, @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable String next) {}

  private static final Duration CACHE_TTL = Duration.ofSeconds(1);
  private static final LuaScript READ_RANKING_SCRIPT =
      LuaScript.of(
          """
          local skus = redis.call('ZREVRANGE', KEYS[1], 0, -1)
          if #skus == 0 then return {} end
          return redis.call('HMGET', KEYS[2], unpack(skus))
          """);

  private final Map<String, RefreshingCache<CacheableJson>> rankingsByPeriod = new HashMap<>();

  BestSellersResource(Vertx vertx, RedisClient redis) {
    for (BestSeller.Period period : BestSeller.Period.values()) {
      rankingsByPeriod.put(
          period.toText(),
          new RefreshingCache<>(vertx, CACHE_TTL, previous -> readRanking(redis, period)));
    }
  }

  @GET
  @APIResponseSchema(BestSellerList.class)
  public RestResponse<byte[]> listBestSellers(
      @Context HttpServerRequest request, @RestQuery @Nullable String period) {
    RefreshingCache<CacheableJson> ranking =
        rankingsByPeriod.get(period == null ? BestSeller.Period.TODAY.toText() : period);
    if (ranking == null) {
      throw Rejection.ofInvalidField("period", "must be today or week").toException();
    }
    return Futures.await(ranking.getValue()).toResponse(request);
  }

  private static Future<CacheableJson> readRanking(RedisClient redis, BestSeller.Period period) {
    return redis
        .runScript(
            READ_RANKING_SCRIPT,
            List.of(ShopperKeys.bestSellers(period), ShopperKeys.bestSellerDetails(period)),
            List.of())
        .map(
            reply -> {
              List<BestSeller> items =
                  reply.stream()
                      .filter(Objects::nonNull)
                      .map(json -> Json.read(json.toBytes(), BestSeller.class))
                      .toList();
              return CacheableJson.of(Json.toBytes(new Page<>(items, null)));
            });
  }
}
