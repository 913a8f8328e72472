package io.seckill.harness;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.seckill.launcher.Polling;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Admin API operations on one sale. */
public record SaleClient(OperatorClient operator, String id, List<String> skus) {
  private static final Duration TIMEOUT = Duration.ofSeconds(60);

  /** The stock counts of one item. */
  public record StockCounts(long available, long held, long sold) {}

  public String getFirstSku() {
    return skus.getFirst();
  }

  public String getAdminPath() {
    return "/api/admin/sales/" + id;
  }

  /** Sends {@code action}: pause, resume, end or cancel. */
  public ApiResponse sendAction(String action) {
    return operator.api().send("POST " + getAdminPath() + "/" + action);
  }

  /** Sets the start time of a scheduled sale to now, and waits until it is open. */
  public SaleClient startNow() throws InterruptedException {
    ObjectNode definition =
        (ObjectNode) operator.api().send("GET " + getAdminPath()).requireSuccess().getJson();
    operator
        .api()
        .send("PUT " + getAdminPath(), definition.put("startsAt", Instant.now().toString()))
        .requireSuccess();
    return awaitState("open");
  }

  /** Waits until the public API shows the sale in {@code state}. */
  public SaleClient awaitState(String state) throws InterruptedException {
    Polling.waitUntil(
        () -> {
          ApiResponse response =
              operator.createAnonymousClient().trySend("GET /api/sales/" + id, "");
          return response.isSuccessful() && response.getField("state").equals(state);
        },
        TIMEOUT,
        "the sale " + id + " was not " + state);
    return this;
  }

  /** Ends the sale, and waits until it has settled. */
  public void settle() throws InterruptedException {
    Polling.waitUntil(
        () -> operator.api().trySend("POST " + getAdminPath() + "/end", "").isSuccessful(),
        TIMEOUT,
        "the sale " + id + " did not end");
    awaitState("settled");
  }

  public JsonNode getAudit() {
    return operator.api().send("GET " + getAdminPath() + "/audit").requireSuccess().getJson();
  }

  /** Returns the first item's stock counts from the audit. */
  public StockCounts getStockCounts() {
    JsonNode item =
        getAudit()
            .path("items")
            .valueStream()
            .filter(candidate -> candidate.path("sku").asText().equals(getFirstSku()))
            .findAny()
            .orElseThrow();
    return new StockCounts(
        item.path("available").asLong(), item.path("held").asLong(), item.path("sold").asLong());
  }

  /** Waits until the sale's backlog is empty. */
  public void awaitPostgres() throws InterruptedException {
    Polling.waitUntil(
        () -> getAudit().path("backlog").asLong() == 0,
        TIMEOUT,
        "the backlog of " + id + " did not drain");
  }

  /** Waits until the backlog is empty, and returns the CSV export. */
  public String exportCsv() throws InterruptedException {
    awaitPostgres();
    return operator.api().send("GET " + getAdminPath() + "/orders.csv").requireSuccess().text();
  }

  public List<CSVRecord> exportRows() throws IOException, InterruptedException {
    try (CSVParser rows =
        CSVParser.parse(
            exportCsv().replaceFirst("^\uFEFF", ""),
            CSVFormat.RFC4180.builder().setHeader().get())) {
      return rows.getRecords();
    }
  }
}
