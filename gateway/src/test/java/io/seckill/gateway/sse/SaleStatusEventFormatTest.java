package io.seckill.gateway.sse;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.domain.json.Json;
import io.seckill.domain.sale.Raffle;
import io.seckill.domain.sale.SalePhase;
import io.seckill.gateway.waitingroom.WaitingRoomRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The golden file was written by the release that defines format version 1. It is never edited. */
class SaleStatusEventFormatTest {
  @Test
  void serializesEventsUnchanged() throws IOException {
    var event =
        new SaleStatusEvent(
            SalePhase.OPEN,
            false,
            3,
            Map.of("A", new SaleStatusEvent.ItemStock(5, 2)),
            new WaitingRoomRegistry.AdmissionProgress(9, 4),
            Raffle.Stage.DRAWN);

    assertThat(Files.readAllLines(Path.of("src/test/resources/formats/v1/sale-status-event.jsonl")))
        .containsExactly(Json.toText(event), Json.toText(SaleStatusEvent.SETTLED));
  }
}
