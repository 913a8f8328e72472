package io.seckill.bench.statistics;

import java.util.Arrays;
import java.util.stream.Collectors;

/** Prints a Markdown table, a row at a time. */
public final class MarkdownTable {
  public MarkdownTable(String title, String... columns) {
    System.out.println("\n" + title + "\n");
    printRow((Object[]) columns);
    System.out.println("|" + "---|".repeat(columns.length));
  }

  public void printRow(Object... cells) {
    System.out.println(
        Arrays.stream(cells)
            .map(
                cell ->
                    cell instanceof Double number
                        ? MetricSamples.formatRoundedValue(number)
                        : String.valueOf(cell))
            .collect(Collectors.joining(" | ", "| ", " |")));
  }
}
