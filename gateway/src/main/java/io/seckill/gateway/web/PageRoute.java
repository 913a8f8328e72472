package io.seckill.gateway.web;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.seckill.domain.admin.UploadedImage;
import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Validation;
import io.seckill.domain.json.Json;
import io.seckill.domain.sale.SalePage;
import io.seckill.gateway.ratelimit.RateLimiter;
import io.seckill.gateway.sale.SaleHandle;
import io.seckill.gateway.sale.SaleRegistry;
import io.seckill.runtime.http.ProblemExceptionMapper;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Serves the HTML pages of the shop and the console. A page is the same for all clients, so a CDN
 * may cache it.
 */
@Singleton
final class PageRoute {
  /** Forbids inline scripts and styles, cross-origin code, and HTML injection sinks. */
  private static final String CONTENT_SECURITY_POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self';"
          + " img-src 'self' https: http:; base-uri 'none'; form-action 'self';"
          + " frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'";

  private static final String CACHE_CONTROL = "public, max-age=0, s-maxage=10";

  private final PageRenderer renderer;
  private final SaleRegistry saleRegistry;
  private final RateLimiter rateLimiter;
  private final StaticAsset notFoundPage;
  private final Map<String, StaticAsset> pagesByPath = new HashMap<>();
  private final List<Map.Entry<Pattern, StaticAsset>> pagesByPattern = new ArrayList<>();

  /** By sale id. These contain the sale's name, for link previews. */
  private final Cache<String, StaticAsset> salePages =
      Caffeine.newBuilder().maximumSize(1000).expireAfterWrite(Duration.ofSeconds(10)).build();

  private final StaticAsset genericSalePage;

  PageRoute(PageRenderer renderer, SaleRegistry saleRegistry, RateLimiter rateLimiter) {
    this.renderer = renderer;
    this.saleRegistry = saleRegistry;
    this.rateLimiter = rateLimiter;
    this.notFoundPage = renderer.renderShopPage("not-found", "Page not found");
    this.genericSalePage = renderer.renderShopPage("sale", "Sale");
    addPage("/", renderer.renderShopPage("home", "Sales"));
    addPage("/sales/*/items/*", renderer.renderShopPage("item", "Product"));
    addPage("/sales/*/cart", renderer.renderShopPage("cart", "Cart"));
    addPage("/orders", renderer.renderShopPage("orders", "Your orders"));
    addPage("/orders/*", renderer.renderShopPage("order", "Your order"));
    addPage("/for-you", renderer.renderShopPage("for-you", "For you"));
    addPage("/account", renderer.renderShopPage("account", "Account"));
    addPage("/admin", renderer.renderConsolePage("sales", "Sales"));
    addPage("/admin/new-sale", renderer.renderConsolePage("sale-form", "New sale"));
    addPage("/admin/sales/*", renderer.renderConsolePage("live", "Sale"));
    addPage("/admin/sales/*/edit", renderer.renderConsolePage("sale-form", "Edit sale"));
    addPage("/admin/sales/*/audit", renderer.renderConsolePage("audit", "Audit"));
    addPage("/admin/products", renderer.renderConsolePage("products", "Products"));
    addPage("/admin/import", renderer.renderConsolePage("import", "Import products"));
    addPage("/admin/orders", renderer.renderConsolePage("orders", "Orders"));
    addPage("/admin/orders/*", renderer.renderConsolePage("order", "Order"));
    addPage("/admin/refunds", renderer.renderConsolePage("refunds", "Refunds due"));
    addPage("/admin/parked", renderer.renderConsolePage("parked", "Parked events"));
    addPage("/admin/webhooks", renderer.renderConsolePage("webhooks", "Webhooks"));
    addPage("/admin/webhooks/*", renderer.renderConsolePage("deliveries", "Deliveries"));
    addPage("/admin/exports", renderer.renderConsolePage("exports", "Exports"));
    addPage("/admin/operators", renderer.renderConsolePage("operators", "Operators"));
    addPage("/admin/activity", renderer.renderConsolePage("activity", "Activity"));
  }

  /** A single route for all pages, so that an API request skips them in one step. */
  void registerRoute(@Observes Router router) {
    router.route().method(HttpMethod.GET).method(HttpMethod.HEAD).handler(this::handleRequest);
  }

  private void addPage(String path, StaticAsset page) {
    if (path.contains("*")) {
      pagesByPattern.add(Map.entry(Pattern.compile(path.replace("*", "[\\w.-]+")), page));
    } else {
      pagesByPath.put(path, page);
    }
  }

  private void handleRequest(RoutingContext context) {
    String path = context.normalizedPath();
    // Only scripts and styles, since a webjar's HTML would be served without a content security
    // policy.
    boolean isLibraryFile =
        path.startsWith("/webjars/") && (path.endsWith(".js") || path.endsWith(".css"));
    if (isLibraryFile
        || Stream.of("/api/", "/q/", "/assets/", UploadedImage.PATH_PREFIX)
            .anyMatch(path::startsWith)) {
      context.next();
      return;
    }
    String trimmedPath =
        path.length() > 1 && path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
    if (trimmedPath.startsWith("/sales/")
        && Validation.isId(trimmedPath.substring("/sales/".length()))) {
      getSalePage(context, trimmedPath.substring("/sales/".length()))
          .onSuccess(page -> sendPage(context, page));
    } else {
      sendPage(context, findPage(trimmedPath));
    }
  }

  private StaticAsset findPage(String path) {
    StaticAsset page = pagesByPath.get(path);
    return page != null
        ? page
        : pagesByPattern.stream()
            .filter(entry -> entry.getKey().matcher(path).matches())
            .map(Map.Entry::getValue)
            .findFirst()
            .orElse(notFoundPage);
  }

  /** Falls back to the generic page if the sale cannot be read; the page's script then retries. */
  private Future<StaticAsset> getSalePage(RoutingContext context, String saleId) {
    StaticAsset cached = salePages.getIfPresent(saleId);
    if (cached != null) {
      return Future.succeededFuture(cached);
    }
    return Future.succeededFuture()
        .compose(
            ignored -> {
              rateLimiter.enforceAnonymousLimit(context.request());
              return saleRegistry.getSale(saleId);
            })
        .compose(SaleHandle::getPage)
        .map(
            page ->
                salePages.get(
                    saleId,
                    key ->
                        renderer.renderShopPage(
                            "sale", Json.read(page.json(), SalePage.class).name())))
        .otherwise(
            failure ->
                ProblemExceptionMapper.toRejection(failure).code() == ErrorCode.NOT_FOUND
                    ? notFoundPage
                    : genericSalePage);
  }

  private void sendPage(RoutingContext context, StaticAsset page) {
    context
        .response()
        .setStatusCode(page.equals(notFoundPage) ? 404 : 200)
        .putHeader("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        .putHeader("Referrer-Policy", "same-origin");
    page.sendResponse(context, page.equals(notFoundPage) ? "no-store" : CACHE_CONTROL);
  }
}
