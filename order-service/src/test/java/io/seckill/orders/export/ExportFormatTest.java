package io.seckill.orders.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.orders.OrderServiceGoldenFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ExportFormatTest {
  @Test
  void writesOrdersAsVersion1() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    OrderCsvWriter writer = new OrderCsvWriter(out, CsvExportFormat::escapeText);
    writer.writeOrder(OrderServiceGoldenFiles.readOrder());
    writer.flush();
    assertThat(out.toString(UTF_8)).isEqualTo(OrderServiceGoldenFiles.readText("orders.csv"));
  }

  @Test
  void keepsTheVersion1AudienceHeader() {
    assertThat(AudienceExporter.HEADER)
        .isEqualTo(OrderServiceGoldenFiles.readLines("audience-header.txt"));
  }
}
