package io.seckill.orders.jdbc;

import java.sql.SQLException;

/** A statement of {@link BulkSql} failed. */
public final class UncheckedSqlException extends RuntimeException {
  private static final long serialVersionUID = 1;

  UncheckedSqlException(SQLException cause) {
    super(cause.getMessage(), cause);
  }
}
