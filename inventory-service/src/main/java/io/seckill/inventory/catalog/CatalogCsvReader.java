package io.seckill.inventory.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.RejectionException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Detects the separator and header of a catalog CSV file, and reads its rows as text. */
final class CatalogCsvReader {
  /**
   * {@code number} is the spreadsheet row number; {@code offset} is the row's index in the parsed
   * text.
   */
  record Row(long number, int offset, List<String> cells) {
    boolean isEmpty() {
      return cells.stream().allMatch(String::isEmpty);
    }
  }

  /** The decoder substitutes this for bytes that are not UTF-8. */
  static final char REPLACEMENT_CHARACTER = '\uFFFD';

  static final String NOT_UTF_8_MESSAGE = "is not UTF-8 text; save the file as \"CSV UTF-8\"";

  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
  private static final int MAX_HEADER_ROW = 100;
  private static final int MAX_CELLS = 2000;
  private static final int MAX_LINE_LENGTH = 1_000_000;
  private static final Pattern PADDING =
      Pattern.compile("^[\\s\\h\\uFEFF]++|(?<![\\s\\h])[\\s\\h]++$");

  private final String text;
  private final char separator;
  private final Row header;
  private final Map<CatalogColumn, Integer> columnIndexes = new EnumMap<>(CatalogColumn.class);
  private final List<String> ignoredColumns = new ArrayList<>();

  private CatalogCsvReader(String text, char separator, Row header) {
    this.text = text;
    this.separator = separator;
    this.header = header;
    for (int index = 0; index < header.cells().size(); index++) {
      String title = header.cells().get(index);
      CatalogColumn column = CatalogColumn.findByTitle(title);
      if (column == null && !title.isEmpty()) {
        ignoredColumns.add(title);
      } else if (column != null && columnIndexes.put(column, index) != null) {
        throw createRowException(header.number(), "has two columns named " + column.getTitle());
      }
    }
    for (CatalogColumn column : CatalogColumn.values()) {
      if (column.required && !columnIndexes.containsKey(column)) {
        throw createRowException(
            header.number(), "is the header, and has no column " + column.getTitle());
      }
    }
  }

  /** The header is the row with the most known column titles, under any separator. */
  static CatalogCsvReader of(byte[] file) {
    String text = new String(file, UTF_8).replaceFirst("^\\uFEFF", "");
    // Checked before parsing, since each parsed cell takes far more memory than its separator.
    if (text.lines().anyMatch(line -> line.length() > MAX_LINE_LENGTH)) {
      throw ErrorCode.INVALID
          .withDetail("The file has a line of more than " + MAX_LINE_LENGTH + " characters")
          .toException();
    }
    Row bestHeader = null;
    char bestSeparator = ',';
    for (char separator : SEPARATORS) {
      for (Row row : readLeadingRows(text, separator)) {
        if (countKnownTitles(row) > (bestHeader == null ? 1 : countKnownTitles(bestHeader))) {
          bestHeader = row;
          bestSeparator = separator;
        }
      }
    }
    if (bestHeader == null) {
      throw createRowException(
          1,
          text.indexOf(REPLACEMENT_CHARACTER) >= 0 || text.indexOf('\0') >= 0
              ? NOT_UTF_8_MESSAGE
              : "and those below it have no header with sku, name, list_price and currency");
    }
    return new CatalogCsvReader(text, bestSeparator, bestHeader);
  }

  Set<CatalogColumn> getColumns() {
    return columnIndexes.keySet();
  }

  /** Returns the header titles that match no column. */
  List<String> getIgnoredColumns() {
    return ignoredColumns;
  }

  /** Empty if the file has no such column. */
  String getCell(Row row, CatalogColumn column) {
    Integer index = columnIndexes.get(column);
    return index == null || index >= row.cells().size() ? "" : row.cells().get(index);
  }

  /** True if an unquoted value contains the separator, which shifts all following cells. */
  boolean hasExtraCells(Row row) {
    int columnCount = header.cells().size();
    while (header.cells().get(columnCount - 1).isEmpty()) {
      columnCount--;
    }
    return row.cells().stream().skip(columnCount).anyMatch(cell -> !cell.isEmpty());
  }

  /** Passes each non-empty row below the header to {@code rowConsumer}. */
  void forEachRow(Consumer<Row> rowConsumer) {
    readRows(
        text.substring(header.offset()),
        createFormat(separator).get(),
        header.number(),
        Long.MAX_VALUE,
        row -> {
          if (row.number() > header.number() && !row.isEmpty()) {
            rowConsumer.accept(row);
          }
        });
  }

  static RejectionException createRowException(long rowNumber, String errorMessage) {
    return ErrorCode.INVALID.withDetail("Row " + rowNumber + " " + errorMessage).toException();
  }

  private static List<Row> readLeadingRows(String text, char separator) {
    List<Row> rows = new ArrayList<>();
    try {
      // A title may have quotes anywhere.
      readRows(
          text, createFormat(separator).setTrailingData(true).get(), 1, MAX_HEADER_ROW, rows::add);
      return rows;
    } catch (RejectionException e) {
      return rows; // Probably the wrong separator; otherwise forEachRow reports the error.
    }
  }

  private static long countKnownTitles(Row row) {
    return row.cells().stream()
        .map(CatalogColumn::findByTitle)
        .filter(Objects::nonNull)
        .distinct()
        .count();
  }

  private static CSVFormat.Builder createFormat(char separator) {
    return CSVFormat.DEFAULT
        .builder()
        .setDelimiter(separator)
        .setIgnoreEmptyLines(false)
        .setIgnoreSurroundingSpaces(true);
  }

  private static void readRows(
      String text,
      CSVFormat format,
      long firstRowNumber,
      long maxRowNumber,
      Consumer<Row> rowConsumer) {
    long rowNumber = firstRowNumber;
    try (CSVParser parser = CSVParser.parse(text, format)) {
      for (Iterator<CSVRecord> records = parser.iterator();
          rowNumber <= maxRowNumber && records.hasNext();
          rowNumber++) {
        CSVRecord record = records.next();
        if (record.size() > MAX_CELLS) {
          throw createRowException(rowNumber, "has more than " + MAX_CELLS + " cells");
        }
        rowConsumer.accept(
            new Row(
                rowNumber,
                (int) record.getCharacterPosition(),
                record.stream().map(cell -> PADDING.matcher(cell).replaceAll("")).toList()));
      }
    } catch (IOException | UncheckedIOException e) {
      throw createRowException(
          rowNumber, "has a quote that is not closed, or text after a closing quote");
    }
  }
}
