package io.seckill.gateway.warmup;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.quarkus.vertx.http.runtime.VertxHttpConfig;
import io.seckill.domain.sale.SaleDefinition;
import io.seckill.domain.sale.WarmupSale;
import io.seckill.gateway.auth.ShopperTokenService;
import io.seckill.gateway.client.InventoryServiceClient;
import io.seckill.gateway.ratelimit.RateLimiter;
import io.seckill.gateway.sale.SaleRegistry;
import io.seckill.loadgen.LoadPlan;
import io.seckill.loadgen.RequestEncoder;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.IntFunction;

/**
 * Runs short synthetic sales through this gateway's own port, inventory-service and Redis. Each has
 * accepted orders, retries, page reads and rejections. Not thread-safe.
 */
@Singleton
final class WarmupLoadRunner {
  /** Leaves most of the CPU to the JIT compilers, which are the bottleneck of the warm-up. */
  private static final int REQUESTS_PER_SECOND = 3000;

  private static final int REQUESTS_PER_SALE = 3000;
  private static final int CONNECTION_COUNT = 128;
  private static final Duration TOKEN_TTL = Duration.ofSeconds(60);
  private static final String ORDER_BODY =
      "{\"lines\":[{\"sku\":\"" + WarmupSale.SKU + "\",\"quantity\":1}]}";

  private final InetSocketAddress gatewayAddress;
  private final SaleRegistry sales;
  private final InventoryServiceClient inventoryService;
  private final ShopperTokenService tokens;
  private final RateLimiter rateLimiter;
  private final Clock clock;
  private int saleCount;

  WarmupLoadRunner(
      VertxHttpConfig httpConfig,
      SaleRegistry sales,
      InventoryServiceClient inventoryService,
      ShopperTokenService tokens,
      RateLimiter rateLimiter,
      Clock clock)
      throws UnknownHostException {
    InetAddress host = InetAddress.getByName(httpConfig.host());
    this.gatewayAddress =
        new InetSocketAddress(
            host.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : host, httpConfig.port());
    this.sales = sales;
    this.inventoryService = inventoryService;
    this.tokens = tokens;
    this.rateLimiter = rateLimiter;
    this.clock = clock;
  }

  /** Returns the number of orders placed. */
  int runSale(Duration maxDuration) throws IOException {
    String saleId = WarmupSale.generateId();
    var paymentMode =
        saleCount++ % 2 == 0 ? SaleDefinition.PaymentMode.NONE : SaleDefinition.PaymentMode.WEBHOOK;
    inventoryService.createWarmupSale(
        saleId, new WarmupSale(REQUESTS_PER_SALE * 2 / 3, paymentMode));
    sales.addWarmupSale(saleId);
    try {
      return new LoadPlan(
              gatewayAddress,
              createRequestEncoder(saleId),
              REQUESTS_PER_SALE,
              maxDuration,
              CONNECTION_COUNT,
              REQUESTS_PER_SECOND)
          .run()
          .getOrderIds()
          .size();
    } finally {
      sales.removeWarmupSale(saleId);
      rateLimiter.resetAddressBuckets(gatewayAddress.getAddress().getHostAddress());
      inventoryService.deleteWarmupSale(saleId);
    }
  }

  private RequestEncoder createRequestEncoder(String saleId) {
    Instant expiresAt = clock.instant().plus(TOKEN_TTL);
    // One shopper in 256 is subject to the per-address rate limit, so that its code is compiled
    // too.
    IntFunction<byte[]> tokenFactory =
        index ->
            tokens
                .mintToken((index % 256 == 0 ? "warm-up:" : saleId) + index, expiresAt)
                .getBytes(US_ASCII);
    RequestEncoder orderEncoder =
        RequestEncoder.forShoppers(
            "POST /api/sales/" + saleId + "/orders", ORDER_BODY, tokenFactory);
    RequestEncoder pageEncoder = RequestEncoder.forAnonymousGet("/api/sales/" + saleId);
    return (index, output) -> {
      switch (index % 32) {
        case 10 -> pageEncoder.writeRequest(index, output);
        case 20 -> orderEncoder.writeRequest(index / 2, output);
        default -> orderEncoder.writeRequest(index, output);
      }
    };
  }
}
