package io.seckill.faultinjection.verification;

import io.seckill.harness.SaleClient;
import io.seckill.launcher.postgres.PostgresUrl;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The orders of a settled sale, read directly from Postgres.
 *
 * @param returnedUnits the units returned to product stock, by SKU
 */
public record PersistedOrders(List<Row> rows, Map<String, Long> returnedUnits) {
  /** An order of one unit. */
  public record Row(String id, String key, String sku, boolean sold) {}

  public static PersistedOrders readFromPostgres(PostgresUrl database, SaleClient sale)
      throws SQLException {
    List<Row> rows = new ArrayList<>();
    Map<String, Long> returnedUnits = new HashMap<>();
    try (Connection connection = database.connect();
        PreparedStatement orders =
            connection.prepareStatement(
                "select id, key, skus[1], state = 'confirmed' from orders.sale_order where sale = ?");
        PreparedStatement products =
            connection.prepareStatement(
                "select sku, stock from inventory.product where sku = any (?)")) {
      orders.setString(1, sale.id());
      for (ResultSet row = orders.executeQuery(); row.next(); ) {
        rows.add(new Row(row.getString(1), row.getString(2), row.getString(3), row.getBoolean(4)));
      }
      products.setObject(1, sale.skus().toArray(String[]::new));
      for (ResultSet row = products.executeQuery(); row.next(); ) {
        returnedUnits.put(row.getString(1), row.getLong(2));
      }
    }
    return new PersistedOrders(rows, returnedUnits);
  }
}
