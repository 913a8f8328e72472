package io.seckill.orders.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/**
 * The CSV format of all exports: UTF-8 with a byte order mark, and escaped against formula
 * injection.
 */
final class CsvExportFormat {
  static final String MEDIA_TYPE = "text/csv; charset=utf-8";

  /** Without it Excel reads UTF-8 as the local code page. */
  private static final char BYTE_ORDER_MARK = '\uFEFF';

  /**
   * Matches where a formula could begin. In many locales Excel starts a new cell at a semicolon.
   */
  private static final Pattern FORMULA_START =
      Pattern.compile("(?:^|(?<=[;\\t\\r\\n]))(?=[\\s\\p{Z}\"]*+[=+\\-@＝＋－＠])");

  /** Matches text that Excel would round, strip of leading zeros, or parse as a date. */
  private static final Pattern NUMERIC_TEXT = Pattern.compile("\\+?\\d[\\d .,/eE-]*");

  private CsvExportFormat() {}

  static CSVPrinter createPrinter(OutputStream out, List<String> header) throws IOException {
    Writer writer = new BufferedWriter(new OutputStreamWriter(out, UTF_8), 1 << 16);
    writer.write(BYTE_ORDER_MARK);
    CSVPrinter printer = new CSVPrinter(writer, CSVFormat.RFC4180);
    printer.printRecord(header);
    return printer;
  }

  /** Prefixes each possible formula with an apostrophe, which marks it as text. */
  static String escapeText(@Nullable String value) {
    return value == null ? "" : FORMULA_START.matcher(value).replaceAll("'");
  }

  /**
   * Also wraps a numeric {@code value} in a string formula, the only form in which Excel preserves
   * its digits.
   */
  static String escapeTextForExcel(@Nullable String value) {
    return value != null && NUMERIC_TEXT.matcher(value).matches()
        ? "=\"" + value + "\""
        : escapeText(value);
  }

  static <T> RestResponse<T> createDownloadResponse(String baseName, T body) {
    return RestResponse.ResponseBuilder.ok(body, MEDIA_TYPE)
        .header("Content-Disposition", "attachment; filename=\"" + baseName + ".csv\"")
        .build();
  }
}
