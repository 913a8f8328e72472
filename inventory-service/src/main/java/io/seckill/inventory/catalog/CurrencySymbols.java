package io.seckill.inventory.catalog;

import java.text.Normalizer;
import java.util.Currency;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The symbols accepted for each currency. Thread-safe. */
final class CurrencySymbols {
  private static final Set<String> COUNTRIES =
      Locale.getISOCountries(Locale.IsoCountryCode.PART1_ALPHA2);
  private static final Map<Currency, Set<String>> SYMBOLS_BY_CURRENCY = new ConcurrentHashMap<>();

  /** Common symbols that the JDK's locale data lacks. */
  private static final Map<String, String> ADDITIONAL_SYMBOLS =
      Map.of(
          "JPY", "円", "CNY", "元", "KRW", "원", "INR", "Rs", "KWD", "KD", "BHD", "BD", "CHF", "Fr");

  private CurrencySymbols() {}

  static boolean matchesCurrency(String symbol, Currency currency) {
    return symbol.isEmpty()
        || SYMBOLS_BY_CURRENCY
            .computeIfAbsent(currency, CurrencySymbols::listSymbols)
            .contains(normalizeSymbol(symbol));
  }

  /**
   * Returns the ISO code, the international symbol and the domestic symbols of {@code currency}.
   */
  private static Set<String> listSymbols(Currency currency) {
    Stream<Locale> domesticLocales =
        Locale.availableLocales()
            .filter(
                locale ->
                    COUNTRIES.contains(locale.getCountry())
                        && currency.equals(Currency.getInstance(locale)));
    return Stream.concat(
            Stream.of(
                currency.getCurrencyCode(),
                ADDITIONAL_SYMBOLS.getOrDefault(currency.getCurrencyCode(), "")),
            Stream.concat(Stream.of(Locale.ROOT, Locale.US), domesticLocales)
                .map(currency::getSymbol))
        .map(CurrencySymbols::normalizeSymbol)
        .collect(Collectors.toSet());
  }

  private static String normalizeSymbol(String symbol) {
    return Normalizer.normalize(symbol, Normalizer.Form.NFKC)
        .replaceAll("[.\\p{Cf}]", "")
        .toUpperCase(Locale.ROOT);
  }
}
