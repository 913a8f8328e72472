package io.seckill.gateway.waitingroom;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.domain.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Golden files written by the release that defines format version 1. They are never edited. */
class WaitingRoomFormatTest {
  private static final Path VERSION_1 = Path.of("src/test/resources/formats/v1");
  private static final long PASS_EXPIRY_MILLIS = 1_750_000_060_000L;

  @Test
  void roundTripsLogEntriesUnchanged() throws IOException {
    assertThat(readLines("waiting-room-log.txt"))
        .hasSize(WaitingRoomLogEntry.AdmissionState.values().length)
        .allSatisfy(
            line ->
                assertThat(WaitingRoomLogEntry.parse(line).formatWithoutShopper(0))
                    .isEqualTo(line));
  }

  @Test
  void derivesTheSameHashesTicketsAndPasses() throws IOException {
    var key = new WaitingRoomKey("seed");
    var state = new WaitingRoomState(60);
    readLines("waiting-room-log.txt")
        .forEach(line -> state.applyEntry(WaitingRoomLogEntry.parse(line)));

    assertThat(
            Stream.of("ann", "bob", "cat", "dan", "eve")
                .map(
                    shopperId -> {
                      long shopperHash = key.hashShopperId(shopperId);
                      return "%s,%d,%d,%s"
                          .formatted(
                              shopperId,
                              shopperHash,
                              state.getTicket(shopperHash),
                              key.issuePass(shopperId, PASS_EXPIRY_MILLIS));
                    }))
        .containsExactlyElementsOf(readLines("waiting-room-shoppers.csv"));
  }

  @Test
  void serializesEachStatusUnchanged() throws IOException {
    assertThat(
            Stream.of(
                    WaitingRoomStatus.ofNotStarted(8),
                    WaitingRoomStatus.ofWaiting(7, 4, 2, 20L),
                    WaitingRoomStatus.ofWaiting(7, 4, 2, null),
                    WaitingRoomStatus.ofAdmitted(3, "1750000060000.signature", PASS_EXPIRY_MILLIS),
                    WaitingRoomStatus.ofClosed(WaitingRoomStatus.Reason.SOLD_OUT),
                    WaitingRoomStatus.ofClosed(WaitingRoomStatus.Reason.ENDED),
                    WaitingRoomStatus.ofClosed(WaitingRoomStatus.Reason.EXPIRED))
                .map(Json::toText))
        .containsExactlyElementsOf(readLines("waiting-room-status.jsonl"));
  }

  private static List<String> readLines(String fileName) throws IOException {
    return Files.readAllLines(VERSION_1.resolve(fileName));
  }
}
