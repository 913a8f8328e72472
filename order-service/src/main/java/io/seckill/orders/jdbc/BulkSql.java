package io.seckill.orders.jdbc;

import io.seckill.runtime.http.ProblemExceptionMapper;
import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.hibernate.Session;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/**
 * Plain SQL on the current JTA transaction's connection, for {@code COPY}, array upserts, streaming
 * queries and aggregates. Pending entity changes are flushed before each statement, and the
 * persistence context is cleared after each write, so Panache never returns a stale entity.
 */
@Singleton
public final class BulkSql {
  /** Maps the current row of a result set. */
  public interface RowMapper<T> {
    T mapRow(ResultSet row) throws SQLException;
  }

  private static final int FETCH_SIZE = 5000;

  private final DataSource dataSource;
  private final Session session;

  BulkSql(DataSource dataSource, Session session) {
    this.dataSource = dataSource;
    this.session = session;
  }

  /** Returns the number of affected rows. */
  public int update(String statement, @Nullable Object... arguments) {
    session.flush();
    return executeUpdate(statement, arguments);
  }

  /**
   * Inserts {@code rows} with {@code COPY}. {@code target} is a table name with its column list.
   */
  public <T> void copyRows(
      String target, Collection<T> rows, Function<T, List<@Nullable Object>> toColumns) {
    session.flush();
    try (Connection connection = dataSource.getConnection();
        CopyWriter writer =
            new CopyWriter(
                connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn("copy " + target + " from stdin"))) {
      for (T row : rows) {
        writer.writeRow(toColumns.apply(row));
      }
      writer.finishCopy();
    } catch (SQLException e) {
      throw new UncheckedSqlException(e);
    } finally {
      session.clear();
    }
  }

  /** Streams the result to {@code consumer} through a cursor, in constant memory. */
  public <T> void forEachRow(
      String query, RowMapper<T> mapper, Consumer<T> consumer, @Nullable Object... arguments) {
    session.flush();
    try (Connection connection = dataSource.getConnection();
        PreparedStatement preparedStatement = connection.prepareStatement(query)) {
      bindArguments(preparedStatement, arguments);
      preparedStatement.setFetchSize(FETCH_SIZE);
      try (ResultSet resultSet = preparedStatement.executeQuery()) {
        while (resultSet.next()) {
          consumer.accept(mapper.mapRow(resultSet));
        }
      }
    } catch (SQLException e) {
      throw new UncheckedSqlException(e);
    }
  }

  public <T> List<T> queryList(String query, RowMapper<T> mapper, @Nullable Object... arguments) {
    List<T> rows = new ArrayList<>();
    forEachRow(query, mapper, rows::add, arguments);
    return rows;
  }

  /** Returns the rows keyed by their first column. */
  public <T> Map<String, T> queryMap(
      String query, RowMapper<T> valueMapper, @Nullable Object... arguments) {
    Map<String, T> rows = new HashMap<>();
    forEachRow(
        query,
        row -> Map.entry(row.getString(1), valueMapper.mapRow(row)),
        entry -> rows.put(entry.getKey(), entry.getValue()),
        arguments);
    return rows;
  }

  /** Blocks until the lock {@code lockName} is free, and holds it until the transaction ends. */
  public void acquireAdvisoryLock(String lockName) {
    queryList(
        "select pg_advisory_xact_lock(hashtextextended(?, 0))",
        row -> true,
        "seckill.orders " + lockName);
  }

  /**
   * Runs {@code action} in a savepoint, and rolls back to it after a permanent failure. A transient
   * failure is thrown. {@code action} must write only through this class, because Hibernate marks
   * the whole transaction for rollback when one of its statements fails.
   *
   * @return the permanent failure, or null if {@code action} succeeded
   */
  public @Nullable RuntimeException runInSavepoint(Runnable action) {
    update("savepoint attempt");
    try {
      action.run();
      return null;
    } catch (RuntimeException e) {
      if (isTransient(e)) {
        throw e;
      }
      executeUpdate("rollback to savepoint attempt");
      return e;
    }
  }

  private int executeUpdate(String statement, @Nullable Object... arguments) {
    try (Connection connection = dataSource.getConnection();
        PreparedStatement preparedStatement = connection.prepareStatement(statement)) {
      bindArguments(preparedStatement, arguments);
      return preparedStatement.executeUpdate();
    } catch (SQLException e) {
      throw new UncheckedSqlException(e);
    } finally {
      session.clear();
    }
  }

  private static boolean isTransient(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .anyMatch(
            cause ->
                cause instanceof SQLException sqlFailure
                    && ProblemExceptionMapper.isTransient(sqlFailure));
  }

  private static void bindArguments(
      PreparedStatement preparedStatement, @Nullable Object[] arguments) throws SQLException {
    for (int i = 0; i < arguments.length; i++) {
      preparedStatement.setObject(i + 1, arguments[i]);
    }
  }
}
