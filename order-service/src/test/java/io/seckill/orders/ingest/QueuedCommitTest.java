package io.seckill.orders.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.orders.OrderServiceGoldenFiles;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An outbox entry and the value of a Kafka record are the same bytes. */
class QueuedCommitTest {
  private final List<String[]> idsAndEntries =
      OrderServiceGoldenFiles.readLines("queue-entry-ids.txt").stream()
          .map(line -> line.split("\t", 2))
          .toList();

  @Test
  void computesTheVersion1DeduplicationIds() {
    assertThat(idsAndEntries)
        .isNotEmpty()
        .allSatisfy(
            idAndEntry ->
                assertThat(QueuedCommit.parse("drop", idAndEntry[1].getBytes(UTF_8)).getId())
                    .isEqualTo(idAndEntry[0]));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
"""
"sale":"drop","head" | "sale":"other","head"
"head":              | "unknown":
"commit":"b2"        | "commit":null
"commit":"b2"        | "commit":"\\u0000"
"stock":{}           | "stock":null
"events":            | "unknown":
"epoch":2,"sequence":40 | "epoch":1,"sequence":40
"sequence":41        | "sequence":42
""")
  void treatsAnInconsistentCommitAsUnreadable(String original, String replacement) {
    String json = idsAndEntries.getLast()[1];
    assertThat(
            QueuedCommit.parse("drop", json.replace(original, replacement).getBytes(UTF_8))
                .commit())
        .isNull();
  }
}
