package io.seckill.systemtest.upgrade;

import io.seckill.harness.StackDeployment;
import io.seckill.launcher.postgres.PostgresUrl;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * Blocks writes to every table of order-service, so that events stay in the outbox or in Kafka.
 * Unlike a suspended process, it lets the stack shut down normally.
 */
final class PostgresWriteLock implements AutoCloseable {
  /** Retries with a short lock timeout, to avoid a deadlock with order-service's transactions. */
  private static final String LOCK_TABLES =
      """
      do $$ begin
        set local lock_timeout = '200ms';
        for attempt in 1..300 loop
          begin
            execute (select 'lock ' || string_agg(format('%I.%I', schemaname, tablename), ', ')
                       || ' in exclusive mode'
                     from pg_tables where schemaname = 'orders');
            return;
          exception when lock_not_available or deadlock_detected then null;
          end;
        end loop;
        raise 'could not lock the tables of schema orders in 300 attempts';
      end $$
      """;

  private final Connection connection;

  PostgresWriteLock(StackDeployment stack) throws IOException, SQLException {
    connection = PostgresUrl.parse(stack.readStatus().path("postgres").asText()).connect();
    connection.setAutoCommit(false);
    try (Statement statement = connection.createStatement()) {
      statement.execute(LOCK_TABLES);
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
