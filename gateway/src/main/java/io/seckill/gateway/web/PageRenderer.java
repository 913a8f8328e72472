package io.seckill.gateway.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.quarkus.qute.Location;
import io.quarkus.qute.Template;
import jakarta.inject.Singleton;
import java.util.Currency;
import java.util.stream.Collectors;

/** Renders a page's HTML skeleton, which its JavaScript module fills in. Thread-safe. */
@Singleton
final class PageRenderer {
  /**
   * The currencies that do not have two decimals. The API's minor units follow ISO 4217, from which
   * the browsers' own table differs.
   */
  private static final String CURRENCY_DECIMALS =
      Currency.getAvailableCurrencies().stream()
          .filter(
              currency ->
                  currency.getDefaultFractionDigits() >= 0
                      && currency.getDefaultFractionDigits() != 2)
          .map(currency -> currency.getCurrencyCode() + currency.getDefaultFractionDigits())
          .sorted()
          .collect(Collectors.joining(" "));

  private final ShopBranding branding;
  private final AssetRoute assets;
  private final Template shopTemplate;
  private final Template consoleTemplate;

  PageRenderer(
      ShopBranding branding,
      AssetRoute assets,
      @Location("shop.html") Template shopTemplate,
      @Location("console.html") Template consoleTemplate) {
    this.branding = branding;
    this.assets = assets;
    this.shopTemplate = shopTemplate;
    this.consoleTemplate = consoleTemplate;
  }

  StaticAsset renderShopPage(String pageName, String title) {
    return renderPage(shopTemplate, "shop", pageName, title);
  }

  StaticAsset renderConsolePage(String pageName, String title) {
    return renderPage(consoleTemplate, "console", pageName, title);
  }

  private StaticAsset renderPage(
      Template template, String application, String pageName, String title) {
    String module = application + "/pages/" + pageName + ".js";
    String html =
        template
            .data("brand", branding)
            .data("assets", assets.getBasePath())
            .data("side", application)
            .data("title", title)
            .data("module", module)
            .data("imports", assets.getTransitiveImports(module))
            .data("decimals", CURRENCY_DECIMALS)
            .render();
    return new StaticAsset("text/html", html.getBytes(UTF_8));
  }
}
