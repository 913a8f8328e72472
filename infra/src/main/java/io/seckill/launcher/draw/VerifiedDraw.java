package io.seckill.launcher.draw;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.launcher.LauncherException;
import io.seckill.launcher.draw.PublishedDrawRecord.Entry;
import io.seckill.launcher.draw.PublishedDrawRecord.Outcome;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BinaryOperator;

/**
 * A raffle draw, recomputed from its public record by the rule in docs/fairness.md. It deliberately
 * shares no code with the service that it verifies.
 */
public final class VerifiedDraw {
  private static final int SORT_KEY_HEX_DIGITS = 13;

  private final List<Entry> rankedEntries;

  private VerifiedDraw(List<Entry> rankedEntries) {
    this.rankedEntries = rankedEntries;
  }

  /** Throws at the first result in {@code drawRecord} that does not follow from its seed. */
  public static VerifiedDraw verifyRecord(PublishedDrawRecord drawRecord) {
    if (!computeSha256Hex(drawRecord.seed()).equals(drawRecord.seedHash())) {
      throw new LauncherException("the seed does not have the hash " + drawRecord.seedHash());
    }
    // The sort is stable, so entries with equal keys stay in entry-number order.
    VerifiedDraw draw =
        new VerifiedDraw(
            drawRecord.entries().stream()
                .map(entry -> Map.entry(computeSortKey(drawRecord.seed(), entry), entry))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList());
    draw.checkWinners(drawRecord.units());
    draw.checkPromotionOrder();
    return draw;
  }

  public String formatSummary() {
    return String.format(
        Locale.ROOT,
        "of %,d entries, %,d won and %,d had a later turn",
        rankedEntries.size(),
        countEntries(Outcome.WON),
        countEntries(Outcome.CALLED));
  }

  public String describeEntry(long entryNumber) {
    for (int i = 0; i < rankedEntries.size(); i++) {
      if (rankedEntries.get(i).number() == entryNumber) {
        return "Entry %d has rank %d: %s."
            .formatted(entryNumber, i + 1, rankedEntries.get(i).outcome().toText());
      }
    }
    throw new LauncherException("entry " + entryNumber + " is not in the draw");
  }

  private void checkWinners(Map<String, Long> units) {
    Map<String, Long> remainingUnits = new HashMap<>(units);
    for (Entry entry : rankedEntries) {
      boolean expectedToWin = isWithinStock(entry.units(), remainingUnits);
      if (expectedToWin != (entry.outcome() == Outcome.WON)) {
        throw new LauncherException(
            "entry "
                + entry.number()
                + (expectedToWin ? " should have won, but did not" : " won, but should not have"));
      }
      if (expectedToWin) {
        entry.units().forEach((sku, requested) -> remainingUnits.merge(sku, -requested, Long::sum));
      }
    }
  }

  /** Returned units may skip a higher-ranked entry only if it requests more than they cover. */
  private void checkPromotionOrder() {
    BinaryOperator<Entry> longestWaiting =
        BinaryOperator.maxBy(Comparator.comparingLong(Entry::waitedUntil));
    // Among higher-ranked entries with equal requests, only the longest-waiting one needs checking.
    Map<Map<String, Long>, Entry> higherRanked = new HashMap<>();
    for (Entry entry : rankedEntries) {
      if (entry.outcome() == Outcome.CALLED) {
        for (Entry other : higherRanked.values()) {
          if (other.waitedUntil() >= entry.waitedUntil()
              && isWithinStock(other.units(), entry.units())) {
            throw new LauncherException(
                "entry " + entry.number() + " had a turn before entry " + other.number());
          }
        }
      }
      if (entry.outcome() != Outcome.WON) {
        higherRanked.merge(entry.units(), entry, longestWaiting);
      }
    }
  }

  private long countEntries(Outcome outcome) {
    return rankedEntries.stream().filter(entry -> entry.outcome() == outcome).count();
  }

  private static boolean isWithinStock(Map<String, Long> requested, Map<String, Long> available) {
    return requested.entrySet().stream()
        .allMatch(line -> line.getValue() <= available.getOrDefault(line.getKey(), 0L));
  }

  private static long computeSortKey(String seed, Entry entry) {
    return HexFormat.fromHexDigitsToLong(
        computeSha256Hex(seed + ":" + entry.number()), 0, SORT_KEY_HEX_DIGITS);
  }

  private static String computeSha256Hex(String text) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
