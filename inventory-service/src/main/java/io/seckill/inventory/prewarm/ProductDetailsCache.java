package io.seckill.inventory.prewarm;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.seckill.domain.sale.ProductDetails;
import io.seckill.domain.sale.SaleDefinition;
import io.seckill.inventory.catalog.ProductEntity;
import io.seckill.inventory.catalog.ProductsChangedEvent;
import io.seckill.inventory.sale.ObservedSale;
import io.seckill.inventory.sale.PerSaleTaskRunner;
import io.seckill.inventory.sale.SaleStateReader;
import io.seckill.redis.client.LuaScript;
import io.seckill.redis.client.RedisClient;
import io.seckill.redis.keys.SaleKeys;
import io.seckill.redis.lease.RedisLease;
import io.seckill.redis.sale.SaleIndexReader;
import io.seckill.redis.sale.SaleReader;
import io.seckill.runtime.concurrent.Deadline;
import io.seckill.runtime.concurrent.Futures;
import io.vertx.core.Future;
import io.vertx.redis.client.Response;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import org.jboss.logging.Logger;

/** Writes the expiring Redis hashes of product details that sale pages show. Its methods block. */
@Singleton
public final class ProductDetailsCache {
  private static final Logger LOG = Logger.getLogger(ProductDetailsCache.class);
  private static final int MIN_TTL_SECONDS = 1800;
  private static final Duration REFILL_LEASE_TTL = Duration.ofSeconds(2);
  private static final Duration POLL_INTERVAL = Duration.ofMillis(20);

  /** Atomic, so that no reader sees a partial hash or one without an expiry. */
  private static final LuaScript REPLACE_HASH_SCRIPT =
      LuaScript.of(
          """
          redis.call('DEL', KEYS[1])
          redis.call('HSET', KEYS[1], unpack(ARGV, 2))
          redis.call('EXPIRE', KEYS[1], ARGV[1])
          """);

  private final RedisClient redis;
  private final SaleIndexReader saleIndex;
  private final SaleStateReader stateReader;

  ProductDetailsCache(RedisClient redis, SaleIndexReader saleIndex, SaleStateReader stateReader) {
    this.redis = redis;
    this.saleIndex = saleIndex;
    this.stateReader = stateReader;
  }

  /** Returns the details of the sale's products by SKU, read in the caller's transaction. */
  public static Map<String, ProductDetails> loadDetails(SaleDefinition definition) {
    Map<String, ProductDetails> detailsBySku = new HashMap<>();
    for (ProductEntity product :
        ProductEntity.<ProductEntity>list("sku in ?1", definition.items().keySet())) {
      // A list price in another currency is not comparable with the sale's price.
      Long listPrice = product.currency.equals(definition.currency()) ? product.listPrice : null;
      detailsBySku.put(
          product.sku,
          new ProductDetails(
              product.name, product.description, product.brand, product.imageUrl, listPrice));
    }
    return detailsBySku;
  }

  public void writeDetails(String saleId, Map<String, ProductDetails> detailsBySku) {
    SaleKeys keys = new SaleKeys(saleId);
    List<Future<Response>> writes = new ArrayList<>();
    detailsBySku.forEach(
        (sku, details) -> {
          List<Object> arguments = new ArrayList<>();
          // Jitter, so that the hashes of many sales do not expire together.
          arguments.add(MIN_TTL_SECONDS + ThreadLocalRandom.current().nextInt(MIN_TTL_SECONDS));
          details
              .toHashFields()
              .forEach((field, value) -> Collections.addAll(arguments, field, value));
          writes.add(redis.runScript(REPLACE_HASH_SCRIPT, List.of(keys.product(sku)), arguments));
        });
    Futures.await(Future.all(writes));
    redis.publishInvalidation(saleId);
  }

  /**
   * Among concurrent callers on all instances, one reads Postgres and the others wait. If that read
   * fails, the lease is left to expire, which delays the next attempt.
   */
  void refillExpiredDetails(String saleId) {
    ObservedSale sale = stateReader.findSaleInRedis(saleId);
    if (sale == null) {
      return;
    }
    RedisLease lease =
        new RedisLease(redis, new SaleKeys(saleId).productRefillLease(), REFILL_LEASE_TTL);
    Deadline.after(REFILL_LEASE_TTL)
        .waitUntil(
            POLL_INTERVAL,
            () -> !hasExpiredDetails(sale.state().definition()) || tryRefillDetails(saleId, lease));
  }

  void refillChangedProducts(@Observes ProductsChangedEvent event) {
    try {
      PerSaleTaskRunner.runForEachSale(
          Futures.await(saleIndex.readLiveSaleIds()),
          saleId ->
              refillDetailsIf(
                  saleId,
                  definition ->
                      definition.items().keySet().stream().anyMatch(event.skus()::contains)));
    } catch (RuntimeException e) {
      LOG.warnf(
          e,
          "%d products were saved, but sale pages may show their previous details until these expire",
          event.skus().size());
    }
  }

  /** Returns false if another caller holds {@code lease}. */
  private boolean tryRefillDetails(String saleId, RedisLease lease) {
    if (!Futures.await(lease.tryAcquire())) {
      return false;
    }
    refillDetailsIf(saleId, this::hasExpiredDetails);
    Futures.await(lease.release());
    return true;
  }

  private void refillDetailsIf(String saleId, Predicate<SaleDefinition> needsRefill) {
    ObservedSale sale = stateReader.findSaleInRedis(saleId);
    if (sale != null && needsRefill.test(sale.state().definition())) {
      QuarkusTransaction.requiringNew()
          .run(() -> writeDetails(saleId, loadDetails(sale.state().definition())));
    }
  }

  private boolean hasExpiredDetails(SaleDefinition definition) {
    return !Futures.await(
        new SaleReader(redis, definition.id()).hasAllProductDetails(definition.items().keySet()));
  }
}
