package io.seckill.inventory.processor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.domain.command.CommandBatch;
import io.seckill.domain.event.SaleEvent;
import io.seckill.domain.json.Json;
import io.seckill.inventory.decision.RecordType;
import io.seckill.inventory.decision.SaleSimulator;
import io.seckill.inventory.decision.ShopperQuota;
import io.seckill.redis.keys.SaleKeys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * Compares Redis writes with a golden file that release 0.1.0 wrote, and that is never edited. Each
 * {@code BATCH} line has a time and commands, and is followed by the resulting writes.
 */
class RedisWriteFormatTest {
  private static final Path VERSION_1 = Path.of("src/test/resources/formats/v1/redis-writes.txt");
  private static final SaleKeys KEYS = new SaleKeys("noon");

  @Test
  void producesTheVersion1Writes() throws IOException {
    List<String> expectedLines = Files.readAllLines(VERSION_1);
    List<String> actualLines = new ArrayList<>();
    SaleSimulator simulator =
        new SaleSimulator(
            (input, decision) ->
                RedisWriteBuilder.buildCommitWrites(KEYS, input, decision)
                    .forEach(write -> actualLines.add(formatWrite(write))));
    for (String line : expectedLines) {
      if (line.startsWith("BATCH ")) {
        String[] fields = line.split(" ", 3);
        actualLines.add(line);
        simulator.executeBatchAt(
            Long.parseLong(fields[1]),
            Json.read(fields[2].getBytes(UTF_8), CommandBatch.class).commands());
      }
    }
    assertThat(actualLines).isNotEmpty().containsExactlyElementsOf(expectedLines);
  }

  @Test
  void readsVersion1QuotasAndStockMoves() {
    assertThat(
            Json.read(
                "{\"units\":{\"A\":2},\"givenUp\":1,\"undone\":3}".getBytes(UTF_8),
                ShopperQuota.class))
        .isEqualTo(new ShopperQuota(Map.of("A", 2L), 1, 3));
    assertThat(
            Json.read(
                "{\"type\":\"stock\",\"id\":\"add:1\",\"sku\":\"B\",\"units\":2}".getBytes(UTF_8),
                RecordType.STOCK_MOVES.valueClass()))
        .isEqualTo(new SaleEvent.StockMoved("add:1", "B", 2));
  }

  private static String formatWrite(RedisWriteBuilder.Write write) {
    StringBuilder line = new StringBuilder(write.command() + " " + write.key());
    for (Object argument : write.arguments()) {
      line.append(' ');
      if (argument instanceof byte[] bytes) {
        line.append(
            write.key().equals(KEYS.buyerHashes())
                ? HexFormat.of().formatHex(bytes)
                : new String(bytes, UTF_8));
      } else {
        line.append(argument);
      }
    }
    return line.toString();
  }
}
