package io.seckill.domain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.domain.command.CommandResult;
import io.seckill.domain.error.Rejection;
import io.seckill.domain.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Golden files of the JSON in Redis, the queue, Postgres and calls between services. Each line was
 * written by the release that defines its format version, and is never edited.
 */
final class StoredFormatTest {
  private static final Path VERSION_1 = Path.of("src/test/resources/formats/v1");

  /**
   * Bytes are compared, since set members are removed by value and scripts depend on field order.
   */
  @ParameterizedTest
  @CsvSource({
    "account, shopper.Account",
    "account-view, shopper.AccountView",
    "address, shopper.Address",
    "audit, sale.AuditReport",
    "audit-log-entry, admin.AuditLogEntry",
    "batch-result, command.CommandBatch$Result",
    "best-seller, shopper.BestSeller",
    "command, command.SaleCommand",
    "command-batch, command.CommandBatch",
    "commit, event.SaleCommit",
    "draw-page, sale.DrawPage",
    "event, event.SaleEvent",
    "feed-entry, shopper.FeedEntry",
    "ingest-position, sale.IngestPosition",
    "operator-key-index, admin.OperatorKeyIndex",
    "order, order.Order",
    "order-view, order.OrderView",
    "payment, payment.Payment",
    "raffle-entrant, sale.RaffleEntrant",
    "sale-definition, sale.SaleDefinition",
    "sale-page, sale.SalePage",
    "sale-state, sale.SaleState",
    "sale-status, sale.SaleStatus",
    "shopper-change, shopper.ShopperChange",
    "stock-returns, sale.StockReturns",
    "waitlist-entry, order.WaitlistEntry"
  })
  void version1RoundTripsUnchanged(String fileName, String className) throws Exception {
    Class<?> type = Class.forName("io.seckill.domain." + className);
    List<String> lines = Files.readAllLines(VERSION_1.resolve(fileName + ".jsonl"));

    assertThat(lines)
        .isNotEmpty()
        .allSatisfy(
            line -> assertThat(Json.toText(Json.read(line.getBytes(UTF_8), type))).isEqualTo(line));
  }

  @Test
  void readsAVersion1Rejection() throws IOException {
    byte[] json = Files.readAllBytes(VERSION_1.resolve("rejected-result.jsonl"));

    assertThat(Json.read(json, CommandResult.class))
        .isEqualTo(new CommandResult.Rejected(Rejection.ofInvalidField("lines", "is required")));
  }
}
