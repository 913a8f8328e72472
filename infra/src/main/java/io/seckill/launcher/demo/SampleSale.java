package io.seckill.launcher.demo;

import io.seckill.launcher.admin.AdminApiClient;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A sale that opens at once and takes no payment, with the products that it sells. */
public record SampleSale(String id, String name, List<Item> items) {
  private static final String CURRENCY = "EUR";
  private static final Duration DURATION = Duration.ofDays(30);

  /** A product and its sale item. Prices are in cents. */
  public record Item(
      String sku,
      String name,
      String description,
      long listPrice,
      long price,
      int units,
      int limitPerShopper) {}

  /** Creates the products and the sale unless the sale exists, and waits until it opens. */
  public void createAndAwaitOpen(AdminApiClient admin) throws IOException, InterruptedException {
    if (admin.hasSale(id)) {
      return;
    }
    List<Map<String, ?>> saleItems = new ArrayList<>();
    for (Item item : items) {
      admin.putProduct(
          item.sku(),
          Map.of(
              "name",
              item.name(),
              "description",
              item.description(),
              "listPrice",
              item.listPrice(),
              "currency",
              CURRENCY,
              "stock",
              item.units()));
      saleItems.add(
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
    Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    admin.createSale(
        Map.of(
            "id",
            id,
            "name",
            name,
            "currency",
            CURRENCY,
            "startsAt",
            now.toString(),
            "endsAt",
            now.plus(DURATION).toString(),
            "payment",
            "none",
            "items",
            saleItems));
    admin.awaitOpen(id);
  }
}
