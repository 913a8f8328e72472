package io.seckill.orders.export;

import io.seckill.domain.shopper.Account;
import io.seckill.domain.shopper.ShopperIds;
import io.seckill.orders.jdbc.BulkSql;
import io.seckill.orders.jdbc.SqlColumns;
import io.seckill.orders.jdbc.Transactions;
import io.seckill.orders.repository.SaleRepository;
import io.seckill.orders.shopper.ShopperDataBarrier;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/**
 * Exports an audience through a temporary file, so that a slow client holds no Postgres connection.
 */
@Singleton
final class AudienceExporter {
  static final List<String> HEADER = List.of("shopper", "shopper_kind", "email", "email_confirmed");

  private record AudienceMember(String shopperId, @Nullable Account account) {}

  private final Transactions transactions;
  private final BulkSql sql;
  private final SaleRepository sales;
  private final ShopperDataBarrier barrier;

  AudienceExporter(
      Transactions transactions, BulkSql sql, SaleRepository sales, ShopperDataBarrier barrier) {
    this.transactions = transactions;
    this.sql = sql;
    this.sales = sales;
    this.barrier = barrier;
  }

  /** Closing the returned stream deletes the file. */
  InputStream exportCsv(AudienceQuery query) throws IOException {
    barrier.awaitAllOutboxes();
    FileChannel file =
        FileChannel.open(
            Files.createTempFile("audience", ".csv"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    try {
      CSVPrinter printer = CsvExportFormat.createPrinter(Channels.newOutputStream(file), HEADER);
      transactions.run(() -> printMembers(query, printer));
      printer.flush();
      return Channels.newInputStream(file.position(0));
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  private void printMembers(AudienceQuery query, CSVPrinter printer) {
    for (String saleId : query.saleIds()) {
      if (!sales.getCheckpoint(saleId).hasEvents()) {
        throw SaleRepository.createNotFoundException(saleId);
      }
    }
    sql.forEachRow(
        "select member.shopper, value from (select distinct shopper from ("
            + query.sql()
            + ") sets) member"
            + " left join shopper_record account on account.shopper = member.shopper and kind = 'account'"
            + " order by 1",
        row ->
            new AudienceMember(
                row.getString(1), SqlColumns.readOptionalJson(row, "value", Account.class)),
        member -> printMember(member, printer),
        query.arguments().toArray());
  }

  private static void printMember(AudienceMember member, CSVPrinter printer) {
    ShopperIds.Origin origin = ShopperIds.getOrigin(member.shopperId());
    if (origin == ShopperIds.Origin.ERASED) {
      return;
    }
    Account account = member.account();
    try {
      printer.printRecord(
          CsvExportFormat.escapeText(ShopperIds.toDisplayId(member.shopperId())),
          origin.toText(),
          account == null ? "" : CsvExportFormat.escapeText(account.email()),
          account == null ? "" : account.confirmed());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
