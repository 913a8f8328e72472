package io.seckill.gateway.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.domain.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Golden files written by the release that defines format version 1. They are never edited. */
class TrafficFormatTest {
  private static final Path VERSION_1 = Path.of("src/test/resources/formats/v1");

  @Test
  void roundTripsAStoredReportAndYieldsTheSameSample() throws IOException {
    String reportJson = Files.readString(VERSION_1.resolve("traffic-report.jsonl")).strip();
    var report = Json.read(reportJson.getBytes(UTF_8), ResponseCounter.Report.class);

    assertThat(Json.toText(report)).isEqualTo(reportJson);
    assertThat(Json.toText(TrafficSample.of(List.of(report))))
        .isEqualTo(Files.readString(VERSION_1.resolve("traffic-sample.jsonl")).strip());
  }
}
