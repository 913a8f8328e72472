package io.seckill.launcher.demo;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.seckill.launcher.admin.AdminApiClient;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Creates the products and sales of {@code showcase.json} in a new data directory. */
public final class ShowcaseSales {
  /**
   * {@code definition} holds fields of the admin API's sale request. {@code fromDay} and {@code
   * toDay} are offsets from today.
   */
  record SaleTemplate(
      Map<String, Object> definition, int fromDay, int toDay, List<ItemTemplate> items) {}

  /** Prices are in cents. The image is the resource {@code SKU.svg}. */
  record ItemTemplate(
      String sku,
      String brand,
      String name,
      String description,
      long listPrice,
      long price,
      int units,
      int limitPerShopper) {}

  private static final String CURRENCY = "EUR";

  private ShowcaseSales() {}

  /** Creates the missing sales, and waits until the first one opens. */
  public static void createAndAwaitOpen(AdminApiClient admin)
      throws IOException, InterruptedException {
    List<SaleTemplate> templates =
        new ObjectMapper().readValue(readResource("showcase.json"), new TypeReference<>() {});
    Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    for (SaleTemplate template : templates) {
      if (!admin.hasSale(getSaleId(template))) {
        createSale(admin, template, now);
      }
    }
    admin.awaitOpen(getSaleId(templates.getFirst()));
  }

  private static void createSale(AdminApiClient admin, SaleTemplate template, Instant now)
      throws IOException, InterruptedException {
    List<Map<String, ?>> items = new ArrayList<>();
    for (ItemTemplate item : template.items()) {
      admin.putProduct(
          item.sku(), buildProduct(item, admin.uploadImage(readResource(item.sku() + ".svg"))));
      items.add(
          Map.of(
              "sku",
              item.sku(),
              "price",
              item.price(),
              "stock",
              item.units(),
              "limitPerShopper",
              item.limitPerShopper()));
    }
    Map<String, Object> sale = new HashMap<>(template.definition());
    sale.put("currency", CURRENCY);
    sale.put("startsAt", now.plus(template.fromDay(), ChronoUnit.DAYS).toString());
    sale.put("endsAt", now.plus(template.toDay(), ChronoUnit.DAYS).toString());
    sale.put("items", items);
    admin.createSale(sale);
  }

  private static Map<String, ?> buildProduct(ItemTemplate item, String imageUrl) {
    return Map.ofEntries(
        Map.entry("name", item.name()),
        Map.entry("brand", item.brand()),
        Map.entry("description", item.description()),
        Map.entry("imageUrl", imageUrl),
        Map.entry("listPrice", item.listPrice()),
        Map.entry("currency", CURRENCY),
        // Half of the stock stays out of the sale, so that an operator can add some.
        Map.entry("stock", 2 * item.units()));
  }

  private static String getSaleId(SaleTemplate template) {
    return String.valueOf(template.definition().get("id"));
  }

  private static byte[] readResource(String name) throws IOException {
    try (InputStream file =
        Objects.requireNonNull(ShowcaseSales.class.getResourceAsStream(name), name)) {
      return file.readAllBytes();
    }
  }
}
