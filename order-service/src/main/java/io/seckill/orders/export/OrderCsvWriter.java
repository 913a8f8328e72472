package io.seckill.orders.export;

import io.seckill.domain.order.Order;
import io.seckill.domain.shopper.Address;
import io.seckill.domain.shopper.ShopperIds;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.Currency;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** Writes orders as CSV, with one row for each order line. */
final class OrderCsvWriter {
  private static final List<String> HEADER =
      List.of(
          "order_id",
          "shopper",
          "sku",
          "quantity",
          "unit_price",
          "currency",
          "state",
          "created_at",
          "payment_id",
          "ship_name",
          "ship_line1",
          "ship_line2",
          "ship_city",
          "ship_region",
          "ship_postal_code",
          "ship_country",
          "ship_phone",
          "shopper_kind");

  private final CSVPrinter printer;
  private final Function<@Nullable String, String> escaper;

  OrderCsvWriter(OutputStream out, Function<@Nullable String, String> escaper) throws IOException {
    this.escaper = escaper;
    printer = CsvExportFormat.createPrinter(out, HEADER);
  }

  void writeOrder(Order order) throws IOException {
    int fractionDigits = Currency.getInstance(order.currency()).getDefaultFractionDigits();
    Address shippingAddress = order.address();
    List<@Nullable String> addressFields =
        shippingAddress == null
            ? Collections.nCopies(8, null)
            : Arrays.asList(
                shippingAddress.name(),
                shippingAddress.line1(),
                shippingAddress.line2(),
                shippingAddress.city(),
                shippingAddress.region(),
                shippingAddress.postalCode(),
                shippingAddress.country(),
                shippingAddress.phone());
    for (Order.Line line : order.lines()) {
      printer.print(order.id());
      printer.print(escaper.apply(ShopperIds.toDisplayId(order.shopperId())));
      printer.print(escaper.apply(line.sku()));
      printer.print(line.quantity());
      printer.print(BigDecimal.valueOf(line.unitPrice(), fractionDigits).toPlainString());
      printer.print(order.currency());
      printer.print(order.state().toText());
      printer.print(Instant.ofEpochMilli(order.createdAt()));
      printer.print(escaper.apply(order.paymentId()));
      for (String field : addressFields) {
        printer.print(escaper.apply(field));
      }
      printer.print(ShopperIds.getOrigin(order.shopperId()).toText());
      printer.println();
    }
  }

  void flush() throws IOException {
    printer.flush();
  }
}
