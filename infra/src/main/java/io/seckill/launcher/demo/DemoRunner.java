package io.seckill.launcher.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.launcher.LauncherException;
import io.seckill.launcher.admin.AdminApiClient;
import io.seckill.launcher.admin.SaleAudit;
import io.seckill.launcher.stack.SupervisedStack;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;

/**
 * Sends one order per shopper to a sale of a running stack, settles the sale, and verifies the
 * totals.
 */
public record DemoRunner(int shopperCount, int unitCount, int connectionCount) {
  private static final String SKU = "SHOE-42";

  /**
   * Runs {@code roundCount} sales in sequence, and throws if the totals of one are inconsistent.
   */
  public void runRounds(SupervisedStack stack, int roundCount)
      throws IOException, InterruptedException {
    AdminApiClient admin = stack.createAdminClient();
    printLine("Signing in %,d shoppers", shopperCount);
    List<String> tokens =
        admin.createShopperTokens(
            IntStream.range(0, shopperCount).mapToObj(i -> "shopper-" + i).toList());
    for (int round = 1; round <= roundCount; round++) {
      String saleId = roundCount == 1 ? "noon-drop" : "noon-drop-" + round;
      var item = new SampleSale.Item(SKU, "Trail shoe", "Size 42", 14_900, 9_900, unitCount, 1);
      new SampleSale(saleId, "Noon drop", List.of(item)).createAndAwaitOpen(admin);
      printLine(
          "Sending %,d shoppers at %,d units, over %,d connections",
          shopperCount, unitCount, connectionCount);
      DemoLoadResult result =
          DemoLoadResult.sendOrders(
              URI.create(stack.getUrl()).getPort(), saleId, SKU, tokens, connectionCount);
      System.out.print(result.formatSummary());
      printLine("Settling");
      admin.settleSale(saleId);
      verifySale(result, admin.getAudit(saleId), countConfirmedUnits(admin, saleId));
    }
  }

  private void verifySale(DemoLoadResult result, SaleAudit audit, long postgresUnitCount) {
    int acknowledgedCount = result.getCount(DemoLoadResult.ORDERED);
    System.out.print(audit.formatTable());
    printLine(
        "Sold: %,d in the engine, %,d in Postgres, %,d told to shoppers",
        audit.countSoldUnits(), postgresUnitCount, acknowledgedCount);
    int expectedCount = Math.min(shopperCount, unitCount);
    if (!audit.isBalanced()
        || audit.countSoldUnits() != expectedCount
        || postgresUnitCount != expectedCount
        || acknowledgedCount != expectedCount) {
      throw new LauncherException(
          "the totals are inconsistent: expected " + expectedCount + " units sold");
    }
    if (acknowledgedCount + result.getCount("sold-out") != shopperCount) {
      throw new LauncherException(
          (shopperCount - acknowledgedCount - result.getCount("sold-out"))
              + " shoppers received neither an order nor a sold-out response");
    }
  }

  private static long countConfirmedUnits(AdminApiClient admin, String saleId)
      throws IOException, InterruptedException {
    CSVFormat format = CSVFormat.RFC4180.builder().setHeader().get();
    try (CSVParser rows = format.parse(new InputStreamReader(admin.exportOrders(saleId), UTF_8))) {
      return rows.stream()
          .filter(row -> row.get("state").equals("confirmed"))
          .mapToLong(row -> Long.parseLong(row.get("quantity")))
          .sum();
    }
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on this module's class path.
  private static void printLine(String format, Object... arguments) {
    System.out.println(String.format(Locale.ROOT, format, arguments));
  }
}
