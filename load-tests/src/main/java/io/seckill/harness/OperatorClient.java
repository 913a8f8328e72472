package io.seckill.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A client of the admin API for test setup. Thread-safe. */
public record OperatorClient(ApiClient api) {
  public static final long PRICE = 9900;
  public static final String CURRENCY = "EUR";

  /** Returns a random id that starts with {@code prefix}. */
  public static String createUniqueId(String prefix) {
    return prefix + "-" + Long.toString(ThreadLocalRandom.current().nextLong(1L << 50), 36);
  }

  /** Returns a client of the same gateway without a token. */
  public ApiClient createAnonymousClient() {
    return new ApiClient(api.url());
  }

  /** Creates a product, and returns its SKU. */
  public String createProduct(long stock) {
    String sku = createUniqueId("SKU");
    setStock(sku, stock);
    return sku;
  }

  public void setStock(String sku, long stock) {
    api.send(
            "PUT /api/admin/products/" + sku,
            Map.of("name", "Trail shoe", "listPrice", 14_900, "currency", CURRENCY, "stock", stock))
        .requireSuccess();
  }

  /** Returns the product's stock that is not allocated to a sale. */
  public long getStock(String sku) {
    return api.send("GET /api/admin/products/" + sku)
        .requireSuccess()
        .getJson()
        .path("stock")
        .asLong();
  }

  /** Creates a product, and returns a sale item with all of its stock. */
  public Map<String, Object> createItem(long units, long limitPerShopper) {
    return Map.of(
        "sku",
        createProduct(units),
        "price",
        PRICE,
        "stock",
        units,
        "limitPerShopper",
        limitPerShopper);
  }

  /**
   * Returns the request for a sale that is open for the next hour and takes no payment, with {@code
   * overrides} applied.
   */
  public static Map<String, Object> buildSaleRequest(
      List<Map<String, Object>> items, Map<String, ?> overrides) {
    Instant now = Instant.now();
    Map<String, Object> request = new HashMap<>();
    request.putAll(
        Map.of(
            "id",
            createUniqueId("sale"),
            "name",
            "Noon drop",
            "currency",
            CURRENCY,
            "payment",
            "none",
            "items",
            items));
    request.putAll(
        Map.of(
            "startsAt",
            now.minusSeconds(1).toString(),
            "endsAt",
            now.plusSeconds(3600).toString()));
    request.putAll(overrides);
    return request;
  }

  /**
   * Returns the overrides for a sale with a waiting room, which stays scheduled until {@link
   * SaleClient#startNow}.
   */
  public static Map<String, Object> buildQueueSettings(long perSecond, long passSeconds) {
    return Map.of(
        "admission",
        "queue",
        "queue",
        Map.of("perSecond", perSecond, "passSeconds", passSeconds),
        "startsAt",
        Instant.now().plusSeconds(1800).toString());
  }

  public SaleClient createSale(Map<String, Object> request) {
    JsonNode created = api.send("POST /api/admin/sales", request).requireSuccess().getJson();
    return new SaleClient(
        this,
        created.path("id").asText(),
        created.path("items").valueStream().map(item -> item.path("sku").asText()).toList());
  }

  /** Returns a token for each of {@code shopperIds}. */
  public List<String> createTokens(List<String> shopperIds) {
    return api.send("POST /api/admin/shopper-tokens", Map.of("shoppers", shopperIds))
        .requireSuccess()
        .getJson()
        .path("tokens")
        .valueStream()
        .map(JsonNode::asText)
        .toList();
  }

  public List<ShopperClient> signIn(List<String> shopperIds) {
    List<String> tokens = createTokens(shopperIds);
    return IntStream.range(0, shopperIds.size())
        .mapToObj(
            i ->
                new ShopperClient(
                    shopperIds.get(i), createAnonymousClient().withToken(tokens.get(i))))
        .toList();
  }

  public List<ShopperClient> createShoppers(int count) {
    return signIn(Stream.generate(() -> createUniqueId("shopper")).limit(count).toList());
  }

  public ShopperClient createShopper() {
    return createShoppers(1).getFirst();
  }

  /** Returns the items of all pages of the list at {@code path}. */
  public List<JsonNode> listAll(String path) {
    List<JsonNode> items = new ArrayList<>();
    for (String query = ""; ; ) {
      JsonNode page = api.send("GET " + path + query).requireSuccess().getJson();
      page.path("items").forEach(items::add);
      if (!page.hasNonNull("next")) {
        return items;
      }
      query = "?cursor=" + URLEncoder.encode(page.path("next").asText(), UTF_8);
    }
  }
}
