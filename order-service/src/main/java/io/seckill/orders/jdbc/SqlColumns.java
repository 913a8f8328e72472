package io.seckill.orders.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.seckill.domain.json.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Converts values to and from JDBC columns. A bulk statement takes one array parameter for each
 * column.
 */
public final class SqlColumns {
  private SqlColumns() {}

  public static <T> String[] toTextArray(
      Collection<T> rows, Function<T, @Nullable Object> extractor) {
    return rows.stream()
        .map(extractor)
        .map(value -> Objects.toString(value, null))
        .toArray(String[]::new);
  }

  public static <T> long[] toLongArray(Collection<T> rows, ToLongFunction<T> extractor) {
    return rows.stream().mapToLong(extractor).toArray();
  }

  /** Returns a Postgres array literal. No element may contain a quote or a backslash. */
  public static <T> String toArrayLiteral(Collection<T> values, Function<T, Object> extractor) {
    StringJoiner literal = new StringJoiner("\",\"", "{\"", "\"}").setEmptyValue("{}");
    values.forEach(value -> literal.add(extractor.apply(value).toString()));
    return literal.toString();
  }

  public static List<String> readStrings(ResultSet row, String column) throws SQLException {
    return List.of((String[]) row.getArray(column).getArray());
  }

  public static List<Long> readLongs(ResultSet row, String column) throws SQLException {
    return List.of((Long[]) row.getArray(column).getArray());
  }

  public static Instant readInstant(ResultSet row, String column) throws SQLException {
    return requireNonNull(readOptionalInstant(row, column), column);
  }

  public static @Nullable Instant readOptionalInstant(ResultSet row, String column)
      throws SQLException {
    OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
    return time == null ? null : time.toInstant();
  }

  public static <T> T parseJson(String json, Class<T> type) {
    return Json.read(json.getBytes(UTF_8), type);
  }

  public static <T> @Nullable T readOptionalJson(ResultSet row, String column, Class<T> type)
      throws SQLException {
    String json = row.getString(column);
    return json == null ? null : parseJson(json, type);
  }
}
