package io.seckill.gateway.web;

import static io.vertx.redis.client.Command.SISMEMBER;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.seckill.domain.admin.UploadedImage;
import io.seckill.domain.error.ErrorCode;
import io.seckill.gateway.client.InventoryServiceClient;
import io.seckill.gateway.ratelimit.RateLimiter;
import io.seckill.redis.client.RedisClient;
import io.seckill.runtime.concurrent.Futures;
import io.seckill.runtime.http.ProblemExceptionMapper;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.concurrent.CompletableFuture;

/** Serves uploaded images from a cache. Concurrent misses share one call to inventory-service. */
@Singleton
final class ImageRoute {
  private static final long MAX_CACHE_BYTES = 32 << 20;

  /** An SVG file that is opened directly must not run its scripts in the shop's origin. */
  private static final String CONTENT_SECURITY_POLICY =
      "default-src 'none'; style-src 'unsafe-inline'; sandbox";

  private final RedisClient redis;
  private final InventoryServiceClient inventoryService;
  private final RateLimiter rateLimiter;
  private final AsyncCache<String, StaticAsset> imagesByName =
      Caffeine.newBuilder()
          .maximumWeight(MAX_CACHE_BYTES)
          .weigher((String name, StaticAsset image) -> image.getSizeBytes())
          .executor(Thread::startVirtualThread)
          .buildAsync();

  ImageRoute(RedisClient redis, InventoryServiceClient inventoryService, RateLimiter rateLimiter) {
    this.redis = redis;
    this.inventoryService = inventoryService;
    this.rateLimiter = rateLimiter;
  }

  void registerRoute(@Observes Router router) {
    router
        .route(UploadedImage.PATH_PREFIX + "*")
        .method(HttpMethod.GET)
        .method(HttpMethod.HEAD)
        .handler(this::handleRequest);
  }

  private void handleRequest(RoutingContext context) {
    String name = context.normalizedPath().replace(UploadedImage.PATH_PREFIX, "");
    CompletableFuture<StaticAsset> result = imagesByName.getIfPresent(name);
    if (result == null) {
      result =
          CompletableFuture.supplyAsync(
              () -> loadImage(name, context.request()), Thread::startVirtualThread);
    }
    Future.fromCompletionStage(result, context.vertx().getOrCreateContext())
        .onComplete(
            image -> {
              context.response().putHeader("Content-Security-Policy", CONTENT_SECURITY_POLICY);
              image.sendResponse(context, StaticAsset.IMMUTABLE_CACHE_CONTROL);
            },
            failure ->
                ProblemExceptionMapper.sendProblem(
                    context, ProblemExceptionMapper.toRejection(failure)));
  }

  private StaticAsset loadImage(String name, HttpServerRequest request) {
    rateLimiter.enforceAnonymousLimit(request);
    if (!Futures.await(redis.send(SISMEMBER, UploadedImage.NAMES_KEY, name)).toBoolean()) {
      throw ErrorCode.NOT_FOUND.withDetail("No such picture").toException();
    }
    return imagesByName.get(name, this::fetchImage).join();
  }

  private StaticAsset fetchImage(String name) {
    UploadedImage image = inventoryService.getImage(name);
    return new StaticAsset(image.mediaType(), image.content());
  }
}
