package io.seckill.launcher.admin;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The admin API's audit response for one sale. */
public record SaleAudit(String saleId, JsonNode json) {
  private static final List<String> COUNT_FIELDS = List.of("total", "available", "held", "sold");

  public String getState() {
    return json.path("state").asText();
  }

  public boolean isBalanced() {
    return json.path("balanced").asBoolean();
  }

  public long countSoldUnits() {
    return json.path("items").valueStream().mapToLong(item -> item.path("sold").asLong()).sum();
  }

  /** Formats the audit for the terminal. */
  public String formatTable() {
    int width =
        json.path("items")
            .valueStream()
            .mapToInt(item -> item.path("sku").asText().length())
            .reduce(3, Math::max);
    String rowFormat = "  %-" + width + "s %10s %10s %10s %10s%n";
    StringBuilder text = new StringBuilder();
    text.append(
        "Audit of %s: %s, %s, backlog %d%n"
            .formatted(
                saleId,
                getState(),
                isBalanced() ? "balanced" : "NOT BALANCED",
                json.path("backlog").asLong()));
    text.append(
        rowFormat.formatted(Stream.concat(Stream.of("sku"), COUNT_FIELDS.stream()).toArray()));
    for (JsonNode item : json.path("items")) {
      Stream<String> counts =
          COUNT_FIELDS.stream()
              .map(name -> String.format(Locale.ROOT, "%,d", item.path(name).asLong()));
      text.append(
          rowFormat.formatted(
              Stream.concat(Stream.of(item.path("sku").asText()), counts).toArray()));
    }
    for (JsonNode difference : json.path("differences")) {
      text.append(
          "  difference: %s%n"
              .formatted(difference.isTextual() ? difference.asText() : difference));
    }
    return text.toString();
  }
}
