package io.seckill.bench.deployment;

import io.seckill.launcher.LauncherException;
import io.seckill.launcher.postgres.PostgresUrl;
import io.seckill.runtime.concurrent.Deadline;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The Postgres table that stores a design's orders. Each query takes the sale id. */
public record OrderTable(PostgresUrl database, String countQuery, String idsQuery) {
  private static final Duration DRAIN_TIMEOUT = Duration.ofMinutes(5);
  private static final Duration POLL_INTERVAL = Duration.ofMillis(20);

  static OrderTable ofOrderService(PostgresUrl database) {
    return new OrderTable(
        database,
        "select sum(held + sold) from orders.item where sale = ?",
        "select id from orders.sale_order where sale = ?");
  }

  /** Waits until Postgres has {@code expectedCount} orders of the sale. */
  public void awaitOrderCount(String saleId, int expectedCount) throws SQLException {

    try (Connection connection = database.connect();
        PreparedStatement countStatement = connection.prepareStatement(countQuery)) {
      countStatement.setString(1, saleId);
      Deadline.Condition<SQLException> hasAllOrders =
          () -> {
            try (ResultSet row = countStatement.executeQuery()) {
              return row.next() && row.getLong(1) >= expectedCount;
            }
          };
      if (!Deadline.after(DRAIN_TIMEOUT).waitUntil(POLL_INTERVAL, hasAllOrders)) {
        throw new LauncherException(
            "Postgres did not have the "
                + expectedCount
                + " orders of "
                + saleId
                + " within "
                + DRAIN_TIMEOUT);
      }
    }
  }

  /** Fails unless Postgres holds exactly the acknowledged orders. */
  public void verifyOrderIds(String saleId, List<String> acknowledgedIds) throws SQLException {
    Set<String> storedIds = new HashSet<>();
    try (Connection connection = database.connect();
        PreparedStatement idsStatement = connection.prepareStatement(idsQuery)) {
      idsStatement.setString(1, saleId);
      for (ResultSet row = idsStatement.executeQuery(); row.next(); ) {
        storedIds.add(row.getString(1));
      }
    }
    if (storedIds.size() != acknowledgedIds.size()
        || !storedIds.equals(new HashSet<>(acknowledgedIds))) {
      throw new LauncherException(
          acknowledgedIds.size()
              + " orders of "
              + saleId
              + " were acknowledged, but Postgres holds "
              + storedIds.size()
              + ", or different ids");
    }
  }
}
