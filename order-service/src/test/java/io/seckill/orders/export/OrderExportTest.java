package io.seckill.orders.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.quarkus.test.junit.QuarkusTest;
import io.seckill.domain.order.Order;
import io.seckill.domain.shopper.ShopperIds;
import io.seckill.orders.FakeSaleWriter;
import io.seckill.orders.OrderServiceTestBase;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class OrderExportTest extends OrderServiceTestBase {
  @Test
  void writesOneUtf8RowPerOrderLineWithItsAddress() throws IOException {
    FakeSaleWriter sale = createSale(10);
    Order order =
        sale.expireOrder(
            sale.placeHold(
                ShopperIds.fromMintedId("zoë+1@shop, \"Z\""),
                FakeSaleWriter.createAddress("Zoë Müller"),
                new Order.Line(FakeSaleWriter.SHOE, 2, 9950),
                new Order.Line(FakeSaleWriter.HAT, 1, 5)));
    sale.commitEvents();

    List<CSVRecord> rows = exportOrders(sale);
    assertThat(rows).hasSize(2);
    assertThat(rows.getFirst().toList())
        .containsExactly(
            order.id(),
            "zoë+1@shop, \"Z\"",
            "SHOE",
            "2",
            "99.50",
            "EUR",
            "expired",
            Instant.ofEpochMilli(order.createdAt()).toString(),
            "",
            "Zoë Müller",
            "1 Rue d'Été",
            "",
            "Orléans",
            "",
            "45000",
            "FR",
            "'+33 1 23",
            "minted");
    assertThat(rows.getLast().get("unit_price")).isEqualTo("0.05");
  }

  @ParameterizedTest
  @CsvSource({"JPY, 9950", "KWD, 9.950"})
  void formatsPricesWithTheFractionDigitsOfTheCurrency(String currency, String expectedPrice)
      throws IOException {
    FakeSaleWriter sale = createSale(10, currency);
    sale.placeHold("ann");
    sale.commitEvents();

    assertThat(exportOrders(sale).getFirst().get("unit_price")).isEqualTo(expectedPrice);
  }

  @Test
  void wrapsNumericTextInAStringFormulaForExcel() {
    assertThat(
            Stream.of(
                    "1234567890123456789",
                    "01234",
                    "+33 1 23",
                    "12e5",
                    "1+1",
                    "=1",
                    "1\"&A1",
                    "ann")
                .map(CsvExportFormat::escapeTextForExcel))
        .containsExactly(
            "=\"1234567890123456789\"",
            "=\"01234\"",
            "=\"+33 1 23\"",
            "=\"12e5\"",
            "1+1",
            "'=1",
            "1\"&A1",
            "ann");
  }

  @Test
  void escapesFormulaPrefixes() {
    assertThat(
            Stream.of("=1+1", "+1", "-1", "@SUM(A1)", " =1", "＝1", "\"=1", "a;=1", "a-b=c", "a; b")
                .map(CsvExportFormat::escapeText))
        .containsExactly(
            "'=1+1", "'+1", "'-1", "'@SUM(A1)", "' =1", "'＝1", "'\"=1", "a;'=1", "a-b=c", "a; b");
  }

  @Test
  void exportsEachOrderOnceAndClosesTheConnectionOnFailure() throws IOException {
    FakeSaleWriter sale = createSale(5000);
    List<String> orderIds = new ArrayList<>();
    for (int commitIndex = 0; commitIndex < 10; commitIndex++) {
      IntStream.range(0, 500).forEach(i -> orderIds.add(sale.placeHold("s" + i).id()));
      sale.commitEvents();
    }
    waitUntilOutboxEmpty(sale);
    assertThat(exportOrders(sale).stream().map(row -> row.get("order_id")).toList())
        .isEqualTo(orderIds);

    executeSql("update sale_order set state = 'unreadable' where id = ?", orderIds.getLast());
    assertThatThrownBy(() -> exportOrders(sale)).hasCauseInstanceOf(IOException.class);
  }

  @Test
  void returns404ForAnUnknownSale() {
    assertThat(sendRequest("GET", "/api/admin/sales/never/orders.csv", null).statusCode())
        .isEqualTo(404);
    assertThat(sendRequest("GET", "/api/admin/sales/a%00%7Bb/orders.csv", null).statusCode())
        .isEqualTo(404);
  }

  private static List<CSVRecord> exportOrders(FakeSaleWriter sale) throws IOException {
    HttpResponse<String> response =
        sendRequest("GET", "/api/admin/sales/" + sale.id + "/orders.csv", null);
    assertThat(response.headers().firstValue("Content-Type").orElseThrow()).startsWith("text/csv");
    assertThat(response.body())
        .startsWith("\uFEFForder_id,shopper,sku,quantity,unit_price,currency,state,created_at,");
    try (CSVParser parser =
        CSVParser.parse(
            response.body().substring(1), CSVFormat.RFC4180.builder().setHeader().get())) {
      return parser.getRecords();
    }
  }
}
