package io.seckill.launcher.draw;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.launcher.LauncherException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The public record of a raffle. Every field is validated as untrusted input.
 *
 * @param units the stock by SKU when the draw began
 * @param entries sorted by entry number
 */
public record PublishedDrawRecord(
    String seed, String seedHash, Map<String, Long> units, List<Entry> entries) {
  /** Fetches a page by its zero-based index. */
  public interface PageFetcher {
    JsonNode fetchPage(long pageIndex) throws IOException, InterruptedException;
  }

  enum Outcome {
    WAITING,
    WON,
    CALLED,
    LEFT;

    String toText() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * {@code waitedUntil} is the sequence number at which the entry stopped waiting, or else its
   * page's {@code asOf}.
   */
  record Entry(long number, Map<String, Long> units, Outcome outcome, long waitedUntil) {}

  public static PublishedDrawRecord readPages(PageFetcher fetcher)
      throws IOException, InterruptedException {
    JsonNode firstPage = fetcher.fetchPage(0);
    List<Entry> entries = new ArrayList<>();
    long pageCount = parseCount(firstPage, "pages");
    for (long index = 0; index < pageCount; index++) {
      JsonNode page = index == 0 ? firstPage : fetcher.fetchPage(index);
      requireValid(
          page.path("seed").isTextual() && page.get("seed").equals(firstPage.get("seed")), "seed");
      requireValid(page.path("items").isArray(), "items");
      for (JsonNode item : page.get("items")) {
        Entry entry = parseEntry(item, parseCount(page, "asOf"));
        requireValid(entries.isEmpty() || entries.getLast().number() < entry.number(), "entry");
        entries.add(entry);
      }
    }
    return new PublishedDrawRecord(
        firstPage.path("seed").asText(), parseSeedHash(firstPage), parseUnits(firstPage), entries);
  }

  private static Entry parseEntry(JsonNode item, long asOf) {
    for (Outcome outcome : Outcome.values()) {
      if (outcome.toText().equals(item.path("outcome").asText())) {
        return new Entry(
            parseCount(item, "entry"),
            parseUnits(item),
            outcome,
            outcome == Outcome.WAITING ? asOf : parseCount(item, "step"));
      }
    }
    throw createMalformedException("outcome");
  }

  private static String parseSeedHash(JsonNode page) {
    String hash = page.path("seedHash").asText();
    requireValid(hash.matches("[0-9a-f]{64}"), "seedHash");
    return hash;
  }

  private static Map<String, Long> parseUnits(JsonNode parent) {
    JsonNode units = parent.path("units");
    requireValid(units.isObject(), "units");
    Map<String, Long> unitsBySku = new HashMap<>();
    for (Map.Entry<String, JsonNode> line : units.properties()) {
      requireValid(isCount(line.getValue()), "units");
      unitsBySku.put(line.getKey(), line.getValue().asLong());
    }
    return Map.copyOf(unitsBySku);
  }

  private static long parseCount(JsonNode parent, String field) {
    requireValid(isCount(parent.path(field)), field);
    return parent.get(field).asLong();
  }

  private static boolean isCount(JsonNode value) {
    return value.isIntegralNumber() && value.canConvertToLong() && value.asLong() >= 0;
  }

  private static void requireValid(boolean valid, String field) {
    if (!valid) {
      throw createMalformedException(field);
    }
  }

  private static LauncherException createMalformedException(String field) {
    return new LauncherException("the draw's record has a missing or wrong \"" + field + "\"");
  }
}
