package io.seckill.inventory.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.seckill.domain.error.RejectionException;
import jakarta.validation.Validation;
import jakarta.validation.Validator;
import java.nio.charset.Charset;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CatalogFileTest {
  private static final Validator VALIDATOR =
      Validation.buildDefaultValidatorFactory().getValidator();
  private static final String HEADER = "sku;name;list_price;currency;stock\n";

  static Stream<String> listFileVariants() {
    return Stream.of(
        "sku,name,list_price,currency,stock\n007-A,Café,1299.50,EUR,1200\n",
        "\uFEFF\"sku\",name,list_price,currency,stock\r\n007-A,Café,1299.50,EUR,1200",
        "SKU; Name ;List Price;Currency;STOCK\n007-A;Café;1.299,50 €;eur;1.200\n",
        "sku\tname\tlistPrice\tcurrency\tstock\n007-A\tCafé\t€1,299.50\tEUR\t1,200\n",
        "Winter sale, final;;\n\nsku;name;list_price;currency;stock;\n;;;;\n007-A;Café;1\u202F299,5;EUR;1 200;\n\n",
        "\"Winter\" list\r\n\r\nsku,name,list_price,currency,stock\r\n007-A,Café,1299.50,EUR,1200\r\n",
        "sep=,\nstock,currency,list_price,name,sku\n1200.0, EUR, \"EUR 1'299.50\",Café\u00A0,007-A\n");
  }

  @ParameterizedTest
  @MethodSource("listFileVariants")
  void parsesCommonFileVariantsIdentically(String file) {
    assertThat(parseFile(file).products().values())
        .extracting("sku", "name", "listPrice", "currency", "stock")
        .containsExactly(tuple("007-A", "Café", 129950L, "EUR", 1200L));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "12500|JPY|12500",
        "¥12,500|JPY|12500",
        "12.500 ￥|JPY|12500",
        "1500.00|JPY|1500",
        "1.250|KWD|1250",
        "1,25|KWD|1250",
        "1,234.500|KWD|1234500",
        "0,125|KWD|125",
        "$5|USD|500",
        "$.50|USD|50",
        "1200円|JPY|1200",
        "KD 1.250|KWD|1250",
        "1.250 د.ك|KWD|1250",
        "Rs.50|INR|5000",
        "$ 5.5|CAD|550",
        "1,23,456.00|INR|12345600",
        "12.-|CHF|1200",
        ".99|GBP|99",
        "1.234.567|EUR|123456700",
        "49,00 zł|PLN|4900"
      })
  void parsesAPriceInMinorUnits(String priceText, String currency, long expectedMinorUnits) {
    assertThat(
            parseFile(HEADER + "A;a;" + priceText + ";" + currency + ";1")
                .products()
                .get("A")
                .listPrice)
        .isEqualTo(expectedMinorUnits);
  }

  @Test
  void resolvesAnAmbiguousNumberFromOtherRows() {
    assertThat(parseFile(HEADER + "A;a;1.299;EUR;1\nB;b;8,50;EUR;1").products().get("A").listPrice)
        .isEqualTo(129900);
    assertThat(parseFile(HEADER + "A;a;1,250;KWD;1\nB;b;8,50;EUR;1").products().get("A").listPrice)
        .isEqualTo(1250);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "A;a;1,299;EUR;1|Row 2, column list_price: \"1,299\" is ambiguous",
        "A;a;1,250;KWD;1|Row 2, column list_price: \"1,250\" is ambiguous",
        "A;a;8.50;EUR;1.000|Row 2, column stock: \"1.000\" is ambiguous",
        "A;a;1.2345;EUR;1|has more than 2 decimals",
        "A;a;12.5;JPY;1|must be a whole number",
        "A;a;1,2,3;EUR;1|is not a number",
        "A;a;-5;EUR;1|is not a number of zero or more",
        "A;a;1.2E+03;EUR;1|is not a number",
        "A;a;$5;EUR;1|is not a price in EUR",
        "A;a;5 kg;EUR;1|is not a price in EUR",
        "A;a;99999999999999999999;EUR;1|exceeds the maximum of 100000000000 minor units",
        "A;;5;EUR;1|Row 2, column name: is empty",
        "A;a;5;EURO;1|Row 2, column currency",
        "A;a;5;EUR;1000000000001|Row 2, column stock: must be from 0 to 1000000000000",
        "A b;a;5;EUR;1|Row 2, column sku",
        "A;a;5;EUR;1;2|Row 2 has more cells than the header",
        "A;\"a;5;EUR;1|Row 2 has a quote that is not closed"
      })
  void rejectsAnInvalidRowWithItsLocationAndCause(String row, String message) {
    assertThatThrownBy(() -> parseFile(HEADER + row))
        .isInstanceOf(RejectionException.class)
        .hasMessageContaining(message);
  }

  @Test
  void listsEachErrorWithItsSpreadsheetRowNumber() {
    assertThatThrownBy(
            () ->
                parseFile(
                    "Title\n" + HEADER + "A;\"two\nlines\";5;EUR;1\n\nA;a;5;EUR;1\nB;b;x;EUR;1"))
        .hasMessageContainingAll("Row 5, column sku: A repeats row 3", "Row 6, column list_price");
  }

  @ParameterizedTest
  @CsvSource({
    "windows-1252, 'Row 2, column name: is not UTF-8'",
    "UTF-16, Row 1 is not UTF-8",
    "UTF-16LE, Row 1 is not UTF-8"
  })
  void rejectsAnEncodingOtherThanUtf8(String encoding, String message) {
    byte[] file = (HEADER + "A;Café;5;EUR;1").getBytes(Charset.forName(encoding));
    assertThatThrownBy(() -> CatalogFile.parse(file, VALIDATOR)).hasMessageContaining(message);
  }

  @Test
  void requiresEachMandatoryColumnExactlyOnce() {
    assertThatThrownBy(() -> parseFile("sku,name,currency\n"))
        .hasMessageContaining("has no column list_price");
    assertThatThrownBy(() -> parseFile("sku,name,list_price,currency,Name\n"))
        .hasMessageContaining("two columns named name");
    assertThatThrownBy(() -> parseFile("")).hasMessageContaining("no header");
  }

  @Test
  void rejectsAValueInAnUntitledColumn() {
    assertThatThrownBy(() -> parseFile("sku,name,currency,list_price,,\nA,a,EUR,1,299.00"))
        .hasMessageContaining("Row 2 has more cells than the header");
  }

  @Test
  void rejectsALineOverTheMaximumLength() {
    assertThatThrownBy(() -> parseFile(HEADER + ";".repeat(1_000_001)))
        .hasMessageContaining("a line of more than 1000000 characters");
  }

  @Test
  void reportsAnUnknownColumnAndKeepsTheStock() {
    CatalogFile file = parseFile("sku,name,list_price,currency,stok\nA,a,5,EUR,9");
    assertThat(file.ignoredColumns()).containsExactly("stok");
    assertThat(file.products().get("A").stock).isEqualTo(CatalogFile.KEEP_STOCK);
  }

  private static CatalogFile parseFile(String file) {
    return CatalogFile.parse(file.getBytes(UTF_8), VALIDATOR);
  }
}
