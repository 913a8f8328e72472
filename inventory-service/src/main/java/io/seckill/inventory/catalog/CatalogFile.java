package io.seckill.inventory.catalog;

import static java.util.Objects.requireNonNull;

import io.seckill.domain.error.ErrorCode;
import io.seckill.domain.error.Rejection;
import io.seckill.domain.error.RejectionException;
import io.seckill.domain.error.Validation;
import io.seckill.runtime.validation.ConstraintViolations;
import jakarta.validation.Validator;
import java.util.ArrayList;
import java.util.Currency;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A validated catalog file.
 *
 * @param products by SKU; an empty stock cell gives a stock of {@link #KEEP_STOCK}
 * @param columns the columns in the file; an import leaves a product's other fields unchanged
 */
record CatalogFile(
    SortedMap<String, ProductEntity> products,
    Set<CatalogColumn> columns,
    List<String> ignoredColumns) {
  static final long KEEP_STOCK = -1;

  private static final int MAX_ROWS = 250_000;
  private static final int MAX_ERRORS = 20;
  private static final Pattern LINE_BREAKS = Pattern.compile("[\\r\\n\\t]+");

  /** Throws {@code INVALID} with the row, column and cause of up to {@link #MAX_ERRORS} errors. */
  static CatalogFile parse(byte[] file, Validator validator) {
    CatalogCsvReader csv = CatalogCsvReader.of(file);
    LocalizedNumber.DecimalMark decimalMark = detectDecimalMark(csv);
    SortedMap<String, ProductEntity> products = new TreeMap<>();
    Map<String, Long> rowNumbersBySku = new HashMap<>();
    List<Rejection> errors = new ArrayList<>();
    csv.forEachRow(
        row -> {
          try {
            ProductEntity product = parseProduct(csv, row, decimalMark, validator);
            Long firstRowNumber = rowNumbersBySku.putIfAbsent(product.sku, row.number());
            Validation.require(
                firstRowNumber == null, "sku", product.sku + " repeats row " + firstRowNumber);
            products.put(product.sku, product);
          } catch (RejectionException e) {
            errors.add(addCellLocation(e.getRejection(), row));
            if (errors.size() == MAX_ERRORS) {
              throw combineErrors(errors);
            }
          }
        });
    if (!errors.isEmpty()) {
      throw combineErrors(errors);
    }
    return new CatalogFile(products, csv.getColumns(), csv.getIgnoredColumns());
  }

  private static LocalizedNumber.DecimalMark detectDecimalMark(CatalogCsvReader csv) {
    Set<LocalizedNumber.DecimalMark> marks = EnumSet.noneOf(LocalizedNumber.DecimalMark.class);
    AtomicInteger rowCount = new AtomicInteger();
    csv.forEachRow(
        row -> {
          if (rowCount.incrementAndGet() > MAX_ROWS) {
            throw ErrorCode.TOO_LARGE
                .withDetail("A file may have up to " + MAX_ROWS + " products")
                .toException();
          }
          LocalizedNumber price = LocalizedNumber.parse(csv.getCell(row, CatalogColumn.LIST_PRICE));
          marks.add(price == null ? LocalizedNumber.DecimalMark.UNKNOWN : price.inferDecimalMark());
        });
    return marks.stream()
        .reduce(LocalizedNumber.DecimalMark.UNKNOWN, LocalizedNumber.DecimalMark::combine);
  }

  private static ProductEntity parseProduct(
      CatalogCsvReader csv,
      CatalogCsvReader.Row row,
      LocalizedNumber.DecimalMark decimalMark,
      Validator validator) {
    if (csv.hasExtraCells(row)) {
      throw CatalogCsvReader.createRowException(
          row.number(),
          "has more cells than the header; put quotes around a value that contains the separator");
    }
    for (CatalogColumn column : csv.getColumns()) {
      String cell = csv.getCell(row, column);
      Validation.require(
          cell.indexOf(CatalogCsvReader.REPLACEMENT_CHARACTER) < 0,
          column.getTitle(),
          CatalogCsvReader.NOT_UTF_8_MESSAGE);
      Validation.require(!column.required || !cell.isEmpty(), column.getTitle(), "is empty");
    }
    ProductEntity product = new ProductEntity();
    product.sku = Validation.requireId("sku", csv.getCell(row, CatalogColumn.SKU));
    product.stock = KEEP_STOCK;
    Currency currency =
        Currency.getInstance(
            Validation.requireCurrency("currency", csv.getCell(row, CatalogColumn.CURRENCY)));
    ProductRequest request =
        new ProductRequest(
            joinLines(csv.getCell(row, CatalogColumn.NAME)),
            csv.getCell(row, CatalogColumn.DESCRIPTION).replace("\r\n", "\n"),
            joinLines(csv.getCell(row, CatalogColumn.BRAND)),
            csv.getCell(row, CatalogColumn.IMAGE_URL),
            parsePrice(csv.getCell(row, CatalogColumn.LIST_PRICE), currency, decimalMark),
            currency.getCurrencyCode(),
            parseStock(csv.getCell(row, CatalogColumn.STOCK), decimalMark));
    ConstraintViolations.requireValid(validator, request).applyTo(product);
    return product;
  }

  /** Spreadsheet cells may contain line breaks. */
  private static String joinLines(String cell) {
    return LINE_BREAKS.matcher(cell).replaceAll(" ");
  }

  private static long parsePrice(
      String cell, Currency currency, LocalizedNumber.DecimalMark decimalMark) {
    LocalizedNumber number = parseNumber("listPrice", cell);
    Validation.require(
        CurrencySymbols.matchesCurrency(number.currencySymbol(), currency),
        "listPrice",
        "\"" + cell + "\" is not a price in " + currency);
    long price = number.toScaledLong("listPrice", currency.getDefaultFractionDigits(), decimalMark);
    Validation.require(
        price <= Validation.MAX_PRICE,
        "listPrice",
        "\"" + cell + "\" exceeds the maximum of " + Validation.MAX_PRICE + " minor units");
    return price;
  }

  private static @Nullable Long parseStock(String cell, LocalizedNumber.DecimalMark decimalMark) {
    if (cell.isEmpty()) {
      return null;
    }
    LocalizedNumber number = parseNumber("stock", cell);
    Validation.require(
        number.currencySymbol().isEmpty(),
        "stock",
        "\"" + cell + "\" must not have a currency symbol");
    return number.toScaledLong("stock", 0, decimalMark);
  }

  private static LocalizedNumber parseNumber(String field, String cell) {
    LocalizedNumber number = LocalizedNumber.parse(Validation.requireText(field, cell, 60));
    if (number == null) {
      throw Rejection.ofInvalidField(field, "\"" + cell + "\" is not a number of zero or more")
          .toException();
    }
    return number;
  }

  /** Replaces the field name in {@code rejection} with its row number and column title. */
  private static Rejection addCellLocation(Rejection rejection, CatalogCsvReader.Row row) {
    String field = rejection.field();
    if (field == null) {
      return rejection;
    }
    String title = requireNonNull(CatalogColumn.findByTitle(field)).getTitle();
    String errorMessage = requireNonNull(rejection.detail()).substring(field.length());
    return new Rejection(
        ErrorCode.INVALID, "Row " + row.number() + ", column " + title + ":" + errorMessage, title);
  }

  private static RejectionException combineErrors(List<Rejection> errors) {
    String details = errors.stream().map(Rejection::detail).collect(Collectors.joining("\n"));
    return new Rejection(ErrorCode.INVALID, details, errors.getFirst().field()).toException();
  }
}
