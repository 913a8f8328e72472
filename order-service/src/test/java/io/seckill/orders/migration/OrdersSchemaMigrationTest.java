package io.seckill.orders.migration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.orders.OrderServiceGoldenFiles;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Migrates a schema of version 1 that has rows in every table. */
class OrdersSchemaMigrationTest {
  private EmbeddedPostgres postgres;
  private Connection connection;

  @BeforeEach
  void createVersion1Schema() throws IOException, SQLException {
    postgres = EmbeddedPostgres.start();
    migrateTo("1");
    connection = postgres.getPostgresDatabase().getConnection();
    connection.setSchema("orders");
    executeSql(OrderServiceGoldenFiles.readText("rows.sql"));
  }

  @AfterEach
  void stopPostgres() throws IOException, SQLException {
    connection.close();
    postgres.close();
  }

  @Test
  void preservesEveryRowAndThePublicView() throws SQLException {
    Map<String, List<String>> rowsBefore = readRowsByTableOid();
    List<String> viewBefore =
        queryColumn("select row_to_json(order_line) from order_line order by order_id");
    assertThat(rowsBefore.values()).isNotEmpty().noneMatch(List::isEmpty);

    migrateTo("2");

    assertThat(readRowsByTableOid()).isEqualTo(rowsBefore);
    assertThat(queryColumn("select row_to_json(order_line) from order_line order by order_id"))
        .isEqualTo(viewBefore);
    assertThat(queryColumn("select id || ' ' || batch_count from shopper_outbox"))
        .containsExactly("1 5");
    assertThat(
            queryColumn(
"""
select relname from pg_class where relnamespace = 'orders'::regnamespace
union select conname from pg_constraint where connamespace = 'orders'::regnamespace
"""))
        .noneMatch(
            name ->
                name.matches(
                    "(set_aside|taken_|untold|bulletin|waiting|sale_step|tallied|endpoint|delivery).*"));
  }

  @Test
  void keepsCountingUnitsAndRejectingAnOversell() throws SQLException {
    migrateTo("2");

    executeSql("update sale_order set allocation = 'sold' where id = 'ord_drop_1_3'");
    assertThat(queryColumn("select held || ' held, ' || sold || ' sold' from item"))
        .containsExactly("0 held, 3 sold");
    assertThatThrownBy(
            () -> executeSql("update sale_order set quantities = '{3}' where id = 'ord_drop_1_3'"))
        .hasMessageContaining("never_oversold");
  }

  private void migrateTo(String version) {
    Flyway.configure()
        .dataSource(postgres.getPostgresDatabase())
        .schemas("orders")
        .target(version)
        .load()
        .migrate();
  }

  /** An OID is unchanged by a rename. It omits shopper_outbox, which gains a column. */
  private Map<String, List<String>> readRowsByTableOid() throws SQLException {
    Map<String, List<String>> rowsByOid = new HashMap<>();
    for (String oidAndName :
        queryColumn(
"""
select oid || ' ' || relname from pg_class
where relnamespace = 'orders'::regnamespace and relkind = 'r'
  and relname not in ('flyway_schema_history', 'shopper_outbox')
""")) {
      String[] parts = oidAndName.split(" ", 2);
      rowsByOid.put(parts[0], queryColumn("select t::text from " + parts[1] + " t order by 1"));
    }
    return rowsByOid;
  }

  private List<String> queryColumn(String query) throws SQLException {
    List<String> values = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      while (rows.next()) {
        values.add(rows.getString(1));
      }
    }
    return values;
  }

  private void executeSql(String script) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(script);
    }
  }
}
