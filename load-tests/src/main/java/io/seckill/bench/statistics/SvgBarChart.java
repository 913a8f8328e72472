package io.seckill.bench.statistics;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;

/** Draws a bar for each median, with a line from the minimum to the maximum. */
public final class SvgBarChart {
  private static final int LABEL_WIDTH = 230;
  private static final int BAR_WIDTH = 400;
  private static final int ROW_HEIGHT = 32;

  private SvgBarChart() {}

  /** The bars whose name starts with "Seckill" are in colour. */
  public static void writeChart(Path file, String title, Map<String, MetricSamples> bars)
      throws IOException {
    double scale =
        BAR_WIDTH
            / bars.values().stream().mapToDouble(bar -> bar.values().getLast()).max().orElseThrow();
    StringBuilder rows = new StringBuilder();
    int top = 48;
    for (Map.Entry<String, MetricSamples> bar : bars.entrySet()) {
      MetricSamples samples = bar.getValue();
      long maxWidth = Math.round(samples.values().getLast() * scale);
      rows.append(
          String.format(
              Locale.ROOT,
              """
          <g transform="translate(%d %d)">
            <text x="-10" y="16" text-anchor="end">%s</text>
            <rect width="%.0f" height="22" fill="%s"/>
            <path d="M%.0f 11H%d" stroke="#222"/>
            <text x="%d" y="16">%s</text>
          </g>
          """,
              LABEL_WIDTH,
              top,
              bar.getKey(),
              samples.getMedian() * scale,
              bar.getKey().startsWith("Seckill") ? "#e0532f" : "#aab2bb",
              samples.values().getFirst() * scale,
              maxWidth,
              maxWidth + 8,
              MetricSamples.formatRoundedValue(samples.getMedian())));
      top += ROW_HEIGHT;
    }
    Files.writeString(
        file,
        String.format(
            Locale.ROOT,
            """
        <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="14" role="img">
        <title>%3$s</title>
        <rect width="100%%" height="100%%" fill="#fff"/>
        <text x="16" y="28" font-weight="bold">%3$s</text>
        %4$s</svg>
        """,
            LABEL_WIDTH + BAR_WIDTH + 80,
            top + 8,
            title,
            rows));
  }
}
